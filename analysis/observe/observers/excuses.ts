/** What speaks for a message. A rule that names one of these is removed by it, or only lowered if the sender wrote it. */
import { baseDomain } from "../../common/mod.ts";
import { isFooterText } from "../../language/mod.ts";
import { PRIVACY_RELAYS } from "../../policy/mod.ts";
import { byReceiver, bySender, quoted } from "../observation.ts";
import { BUILT_IN_BRANDS } from "../scene/brands.ts";
import { isListed } from "../scene/hosts.ts";
import { namesLabel, signatureWords } from "../scene/name_words.ts";
import { proofOfColleague } from "../scene/recipient.ts";
import type { Scene } from "../scene/scene.ts";

/** A lure is short. Past this, a passage that reads like one is more likely part of an article. */
const MIN_ARTICLE_LENGTH = 2500;
const MIN_MAILING_LINKS = 12;

function isProven({ auth }: Scene): boolean {
  return auth.authenticated || auth.earlierPass !== null;
}

/**
 * A forward of a known sender's mail, or of a colleague's, shows no checks. A forger gives himself away all the same
 * when his request leads somewhere else.
 */
function couldBeGenuine({ sender, recipient, lureLinks: { links: [link] } }: Scene): boolean {
  const isKnown = sender.hasEstablishedDomain || recipient.organisation.includes(baseDomain(sender.domain));
  return isKnown && link?.owner !== "stranger" && link?.owner !== "open";
}

export const EXCUSES = {
  sender_colleague: byReceiver((scene) => [proofOfColleague(scene, scene.recipient)]),
  /** Authenticated, at an established domain that is no free mailbox or tenant. */
  sender_established: byReceiver((
    scene,
  ) => [isProven(scene) && scene.sender.hasEstablishedDomain && scene.sender.domain]),
  /** Authenticated, at a domain of a built-in brand. */
  sender_brand: byReceiver((scene) => [isProven(scene) && scene.sender.brands[0]?.name]),
  /** Authenticated, at a service that writes in its customers' names, or that gives them aliases. */
  sender_platform: byReceiver((scene) => {
    const { hasPlatformDomain, domain } = scene.sender;
    return [isProven(scene) && (hasPlatformDomain || isListed(domain, PRIVACY_RELAYS)) && domain];
  }),
  /** From is at an established domain, and no receiver recorded whether that is true. */
  sender_established_unchecked: bySender((scene) => {
    const { auth, sender, message } = scene;
    return [
      (message.isRebuilt ? couldBeGenuine(scene) : !auth.recorded && sender.hasEstablishedDomain) && sender.domain,
    ];
  }),
  /** The name, the subject or the signature spells out the sender's own domain. */
  sender_names_itself: bySender((scene) => {
    const { label, nameWords, domain } = scene.sender;
    return [label !== "" && (namesLabel(nameWords, label) || namesLabel(signatureWords(scene), label)) && domain];
  }),
  /** The domain starts with the brand in the name, as a brand's unlisted country or mailing domain does. */
  domain_bears_brand: bySender(({ sender: { name, label, domain } }) => [
    BUILT_IN_BRANDS.find(name).some(({ brand }) => brand.labels.some((own) => label.startsWith(own))) && domain,
  ]),
  /** It is that brand's very name, under a suffix that no list knows. */
  domain_is_brand: bySender(({ sender: { name, label, domain } }) => [
    BUILT_IN_BRANDS.find(name).some(({ brand }) => brand.labels.includes(label)) && domain,
  ]),
  mailing: bySender(({ message: { headers }, delivery, links }) => [
    delivery.list,
    headers.has("list-unsubscribe") && "List-Unsubscribe",
    /^(?:bulk|list)/i.test(headers.first("precedence") ?? "") && "Precedence: bulk",
    links.length >= MIN_MAILING_LINKS && { en: `${links.length} links`, fr: `${links.length} liens` },
    links.length > 5 && links.flatMap(({ link }) => link.displayed_texts).find(isFooterText),
  ]),
  /** A list or a forwarder passed it on, or a server in front of the mailbox says that it saw a pass. */
  relayed: bySender(({ delivery, message: { headers } }) => [
    delivery.isRelayed && (delivery.list ?? delivery.forwardedBy),
    /\b(?:spf|dkim|dmarc)=pass\b/i.test(headers.first("authentication-results-original") ?? "") &&
    "Authentication-Results-Original",
  ]),
  in_thread: bySender(({ message: { headers } }) => [headers.first("in-reply-to") ?? headers.first("references")]),
  /** A reply quotes other people's requests. */
  request_quoted: bySender(({ wording }) =>
    Object.values(wording.readings).map(({ source, quote }) =>
      wording.isReplySubject && source === "quoted" && quoted(quote)
    )
  ),
  /** It tells the reader to check by a way that they already know, or that there is time to. */
  invites_check: bySender((
    { wording: { readings: { invites_check: reading } } },
  ) => [reading && quoted(reading.quote)]),
  long_text: bySender(({ wording: { own } }) => [
    own.length >= MIN_ARTICLE_LENGTH &&
    { en: `${own.length} characters of text`, fr: `${own.length} caractères de texte` },
  ]),
  bounce: bySender(({ delivery, sender }) => [delivery.isReport && (sender.shown || "Return-Path: <>")]),
};
