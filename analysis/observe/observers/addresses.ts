/** Where replies go, who the message says that it is from and for, and the thread that it claims. */
import { baseDomain, domainOf, isAligned } from "../../common/mod.ts";
import { bySender, type Sightings } from "../observation.ts";
import { isFreeMail } from "../scene/hosts.ts";
import { isOneEdit, labelOf, skeleton } from "../scene/lookalikes.ts";
import type { Scene } from "../scene/scene.ts";
import { addressSuspects } from "./suspects.ts";

const MAX_REPLY_ADDRESSES = 5;
/** An Outlook Thread-Index of one message is 22 bytes; each reply adds 5. */
const FIRST_THREAD_INDEX_LENGTH = 32;
const TICKET_NUMBER = /\[?#\d|\[[\w -]*\d{3}/;

/** Reply addresses that are neither the author's nor the organisation's. */
export function divertedReplies({ message, sender, recipient }: Scene): string[] {
  return message.replyTo.flatMap(({ address }) => address?.toLowerCase() ?? [])
    .filter((address) =>
      address !== sender.address && !recipient.organisation.includes(baseDomain(domainOf(address) ?? ""))
    ).slice(0, MAX_REPLY_ADDRESSES);
}

/** `describe` gives the evidence for a reply domain, or nothing. */
function replies(scene: Scene, describe: (domain: string, address: string) => string | false | null): Sightings {
  return divertedReplies(scene).map((address) => {
    const evidence = describe(domainOf(address) ?? "", address);
    return evidence && { evidence, suspects: addressSuspects(address, scene) };
  });
}

function isUnthreaded({ message: { headers, subject, isRebuilt } }: Scene): boolean {
  return !isRebuilt && !headers.has("in-reply-to") && !headers.has("references") &&
    !TICKET_NUMBER.test(subject.slice(0, 200)) &&
    (headers.first("thread-index") ?? "").length <= FIRST_THREAD_INDEX_LENGTH;
}

export const ADDRESSES = {
  reply_to_free_mailbox: bySender((scene) => replies(scene, (domain, address) => isFreeMail(domain) && address)),
  /** At an unknown domain that has neither the sender's name nor a recipient's. */
  reply_to_stranger: bySender((scene) =>
    replies(
      scene,
      (domain, address) =>
        domain !== "" && labelOf(domain) !== labelOf(scene.sender.domain) && !scene.hosts.isEstablished(domain) &&
        !(scene.delivery.list && scene.recipient.addresses.includes(address)) && address,
    )
  ),
  /** At a domain that reads like the From domain, a brand's or a correspondent's. */
  reply_to_lookalike: bySender((scene) =>
    replies(scene, (domain) => {
      if (!domain || isAligned(domain, scene.sender.domain)) return null;
      const [label, own] = [labelOf(domain), scene.sender.label], found = scene.hosts.imitation(domain);
      const isTwin = own.length > 5 && label !== own && (skeleton(label) === skeleton(own) || isOneEdit(label, own));
      if (isTwin) return `${domain} ≈ ${scene.sender.domain}`;
      return found && /homoglyph|confusable/.test(found.likeness) && `${domain} ≈ ${found.of.name}`;
    })
  ),
  from_several: bySender(({ message: { authors, headers, sender }, fromDomain }) => {
    const addresses = [...new Set(authors.flatMap(({ address }) => address?.toLowerCase() ?? []))];
    const isAmbiguous = headers.all("from").length > 1 ||
      (!sender.address && addresses.some((address) => !isAligned(domainOf(address), fromDomain)));
    return addresses.length > 1 && isAmbiguous ? addresses : [];
  }),
  /** Mail from outside, with no usable From address. */
  from_unusable: bySender(({ message, fromDomain, route }) => [
    !fromDomain?.includes(".") && route.entry !== null && `From: ${message.headers.first("from") ?? "∅"}`,
  ]),
  to_nobody: bySender(({ message: { to, from, headers, isRebuilt } }) => [
    (!isRebuilt || headers.has("to")) && to.every(({ address }) => !address || address === from.address) &&
    `To: ${headers.first("to") ?? "∅"}`,
  ]),
  subject_names_recipient: bySender(({ message: { subject }, recipient }) => {
    const start = subject.slice(0, 300).toLowerCase();
    return [[...recipient.addresses, ...recipient.domains].some((own) => start.includes(own)) && subject];
  }),
  /** The subject says "Re:", and no header ties it to a thread. */
  reply_unthreaded: bySender((scene) => [scene.wording.isReplySubject && isUnthreaded(scene) && scene.message.subject]),
  /** With no thread, it quotes a message from somebody in the recipient's organisation. */
  quotes_colleague_unthreaded: bySender((scene) => {
    const { wording, recipient, message } = scene;
    const colleague = wording.quotedFrom.find((address) =>
      recipient.domains.includes(baseDomain(domainOf(address) ?? ""))
    );
    const claimsThread = wording.isReplySubject || wording.isForwardSubject;
    return [colleague && claimsThread && isUnthreaded(scene) && `${message.subject} (${colleague})`];
  }),
};
