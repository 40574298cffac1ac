/** Who the sender claims to be, against the address that the message really uses. */
import { baseDomain, domainOf, isAligned } from "../../common/mod.ts";
import { findEmails } from "../../links/mod.ts";
import { DISPOSABLE_MAIL } from "../../policy/mod.ts";
import { bySender, type Sighting, type Sightings } from "../observation.ts";
import type { Mention } from "../scene/brand_index.ts";
import type { Brand } from "../scene/brands.ts";
import { hasAbusedSuffix, isListed } from "../scene/hosts.ts";
import { isOneEdit, labelOf, type Likeness, skeleton } from "../scene/lookalikes.ts";
import type { Scene } from "../scene/scene.ts";
import {
  BAIT_WORDS,
  isGenericWord,
  joinedRuns,
  namesLabel,
  openingProse,
  ROLE_WORDS,
  signatureWords,
  TITLE_WORDS,
  withoutUmlauts,
  wordsOf,
} from "../scene/name_words.ts";
import { addressSuspects, senderDomainSuspects, senderSuspects } from "./suspects.ts";

/** A brand's own mail names it early. */
const CLAIM_LENGTH = 600;
const MAX_SIGNATURE_LINE = 80;
/** A shorter word inside a label is there by chance. */
const MIN_GLUED_LENGTH = 6;

function ofSender(scene: Scene, evidence: string = scene.sender.shown): Sighting {
  return { evidence, suspects: senderSuspects(scene) };
}

function ofDomain(scene: Scene, evidence: string): Sighting {
  return { evidence, suspects: senderDomainSuspects(scene) };
}

function isOfficial(word: string): boolean {
  return ROLE_WORDS.has(word) || TITLE_WORDS.has(word);
}

/** The brands in the display name that do not own the domain. An established domain may use the brand that it bears. */
function borrowedBrands({ sender, team }: Scene): Mention[] {
  return team.brands.find(sender.name).filter(({ brand }) =>
    !sender.owners.includes(brand) &&
    !(sender.hasEstablishedDomain && brand.labels.some((label) => sender.label.includes(label)))
  );
}

/** "Orange" at orange-bakery.example is what it says; "Orange Support" is not. */
function isWholeName({ isAmbiguous, rest }: Mention, { sender }: Scene): boolean {
  const isOwnName = isAmbiguous && sender.properWords.some((word) => sender.address.includes(word));
  return rest().every(isGenericWord) && (!isOwnName || rest().some((word) => ROLE_WORDS.has(word)));
}

function imitates(scene: Scene, ...likenesses: Likeness[]): Sightings {
  const { sender: { domain }, hosts } = scene, found = hosts.imitation(domain);
  return [found && likenesses.includes(found.likeness) && ofDomain(scene, `${domain} ≈ ${found.of.name}`)];
}

/** The organisation's name in the signature, when the domain spells it slightly wrong. */
function misspeltName(scene: Scene): string | null {
  const label = scene.sender.label.replaceAll("-", "");
  if (scene.sender.hasEstablishedDomain || label.length < 8) return null;
  const words = [...scene.sender.nameWords, ...signatureWords(scene)];
  const runs = [...joinedRuns(words, 4, (run) => run.length <= label.length + 1)]
    .filter(({ text }) => text.length >= label.length - 1);
  // A plural or a dropped article is how honest firms shorten their names.
  const isInner = (text: string) => text[0] === label[0] && text.at(-1) === label.at(-1);
  if (runs.some(({ text }) => text === withoutUmlauts(label))) return null;
  const found = runs.find(({ text, start, end }) =>
    text !== label && (skeleton(text) === skeleton(label) ||
      (isInner(text) && isOneEdit(text, label) && words.slice(start, end).every((word) => word.length > 1)))
  );
  return found ? words.slice(found.start, found.end).join(" ") : null;
}

/** The labels of the recipients' domains that the sender's domain does not bear. */
function othersLabels({ recipient, sender }: Scene): string[] {
  return recipient.domains.map(labelOf).filter((label) => label !== labelOf(sender.domain));
}

function unknownLabelParts({ sender }: Scene): string[] {
  return sender.hasEstablishedDomain || !sender.label ? [] : sender.label.split("-");
}

export const SENDER = {
  sender_free_mailbox: bySender((scene) => [scene.sender.isFreeMail && ofSender(scene)]),
  /** A free mailbox whose name or address is that of a department or a manager. */
  sender_free_official: bySender((scene) => {
    const { isFreeMail, nameWords, mailboxWords } = scene.sender;
    return [isFreeMail && [...nameWords, ...mailboxWords].some(isOfficial) && ofSender(scene)];
  }),
  sender_disposable: bySender((scene) =>
    [scene.message.from, ...scene.message.replyTo].map(({ address }) =>
      address && isListed(domainOf(address), DISPOSABLE_MAIL) &&
      { evidence: address, suspects: addressSuspects(address.toLowerCase(), scene) }
    )
  ),
  sender_has_title: bySender((scene) => [
    [...scene.sender.nameWords, ...scene.sender.mailboxWords, ...signatureWords(scene)].find((word) =>
      TITLE_WORDS.has(word)
    ),
  ]),

  /** The display name is a brand's, alone or with words such as Support. */
  name_is_brand: bySender((scene) =>
    borrowedBrands(scene).filter((mention) => isWholeName(mention, scene))
      .map(({ brand }) => ofSender(scene, `${brand.name} ≠ ${scene.sender.shown}`))
  ),
  /** It holds a brand among other words, as a partner's name also does. */
  name_holds_brand: bySender((scene) =>
    borrowedBrands(scene).filter(({ isAmbiguous }) => !isAmbiguous)
      .map(({ brand }) => ofSender(scene, `${brand.name} ≠ ${scene.sender.shown}`))
  ),
  /** It is the name of a well-known site, and the domain is an unknown one that does not bear that name. */
  name_is_site: bySender((scene) => {
    const { sender, hosts } = scene, name = sender.properWords.join("");
    const isClaim = !sender.hasEstablishedDomain && !sender.label.replaceAll("-", "").includes(name) &&
      !sender.isPerson;
    const site = isClaim && hosts.siteNamed(name);
    return [site && ofSender(scene, `${site} ≠ ${sender.shown}`)];
  }),
  /** It is only a department or a system, such as "Mail Administrator". */
  name_is_role: bySender((scene) => {
    const { properWords, nameWords } = scene.sender;
    return [!properWords.length && nameWords.length > 0 && ofSender(scene)];
  }),
  /** It names somebody of whom neither the mailbox nor the domain bears any trace. */
  name_unrelated: bySender((scene) => {
    const { properWords, nameWords, label, isPerson, domain, mailboxWords } = scene.sender;
    const initials = [nameWords, properWords].map((words) => words.map((word) => word[0]).join(""));
    const isRelated = isPerson || properWords.some((word) => word.length > 2 && domain.includes(word)) ||
      initials.some((letters) => [...label.split("-"), ...mailboxWords].includes(letters));
    return [properWords.length > 0 && !isRelated && ofSender(scene)];
  }),
  name_other_address: bySender((scene) => {
    const { name, domain } = scene.sender;
    return name.includes("@")
      ? findEmails(name).map((shown) => !isAligned(domainOf(shown), domain) && ofSender(scene))
      : [];
  }),
  /** It puts an outside sender in the recipient's organisation. */
  name_claims_recipient: bySender((scene) => {
    const { nameWords, mailboxWords, properWords, isFreeMail } = scene.sender;
    const words = isFreeMail ? [...nameWords, "", ...mailboxWords] : nameWords;
    // A firm often bears the name of its head, which a free mailbox can take.
    const isNamesake = (label: string) =>
      isFreeMail && properWords.some((word) => word.length > 4 && label.includes(word));
    return [othersLabels(scene).some((label) => namesLabel(words, label) || isNamesake(label)) && ofSender(scene)];
  }),
  /** So does a line such as "Finance Director, Harbour Works". */
  signature_claims_recipient: bySender((scene) => {
    const labels = othersLabels(scene);
    const lines = openingProse(scene.wording).split("\n").filter((line) => line.trim()).slice(1)
      .map((line) => line.length > MAX_SIGNATURE_LINE ? "" : line);
    const claim = labels.length > 0 &&
      lines.find((line, at) =>
        labels.some((label) => namesLabel(wordsOf(line), label)) &&
        (wordsOf(line).some(isOfficial) || wordsOf(lines[at - 1] ?? "").some((word) => TITLE_WORDS.has(word)))
      );
    return [claim && ofSender(scene, `${claim} ≠ ${baseDomain(scene.sender.domain)}`)];
  }),
  /** The opening of the text names a brand that neither sent it nor is linked. */
  text_names_brand: bySender(({ message, wording, sender, links, team }) => {
    const isLinked = (brand: Brand) => links.some(({ landingHost }) => team.brands.owning(landingHost).includes(brand));
    return team.brands.inProse(`${message.subject.slice(0, 200)}\n${openingProse(wording).slice(0, CLAIM_LENGTH)}`)
      .filter((brand) => !sender.owners.includes(brand) && !brand.labels.includes(sender.label) && !isLinked(brand))
      .map(({ name }) => name);
  }),

  domain_homoglyph: bySender((scene) => imitates(scene, "homoglyph")),
  domain_confusable: bySender((scene) => imitates(scene, "confusable")),
  domain_misspelt: bySender((scene) => imitates(scene, "misspelt")),
  domain_combined: bySender((scene) => imitates(scene, "combined")),
  domain_other_suffix: bySender((scene) => imitates(scene, "other_suffix")),
  domain_misspells_signature: bySender((scene) => {
    const name = misspeltName(scene);
    return [name && ofDomain(scene, `${scene.sender.domain} ≈ ${name}`)];
  }),
  /** An unknown domain with a word such as `secure`, `verify` or `billing` beside another. */
  domain_baited: bySender((scene) => {
    const parts = unknownLabelParts(scene);
    const isGlued = (part: string) =>
      [...BAIT_WORDS].some((word) => word.length >= MIN_GLUED_LENGTH && part !== word && part.endsWith(word));
    const isBaited = parts.length > 1 && parts.some((part) => BAIT_WORDS.has(part) || isGlued(part));
    return [isBaited && ofDomain(scene, scene.sender.domain)];
  }),
  /** An unknown domain that is a firm's name plus a word which that name lacks: `alder-orders` for "Alder Timber". */
  domain_extends_name: bySender((scene) => {
    const parts = unknownLabelParts(scene).map(withoutUmlauts),
      { nameWords, properWords, isPerson, shown } = scene.sender;
    const name = withoutUmlauts(nameWords.join("")), own = properWords.map(withoutUmlauts);
    const hasName = parts.some((part) => own.some((word) => word.length > 2 && part.includes(word)));
    const hasWord = parts.some((part) => !name.includes(part) && !own.some((word) => part.includes(word)));
    return [!isPerson && hasName && hasWord && ofDomain(scene, shown)];
  }),
  /** An unknown domain of several words, as nearly all that can still be registered are. So are many small firms'. */
  domain_compound: bySender((scene) => [unknownLabelParts(scene).length > 1 && ofDomain(scene, scene.sender.domain)]),
  domain_abused_suffix: bySender((
    { sender: { domain, hasEstablishedDomain } },
  ) => [!hasEstablishedDomain && hasAbusedSuffix(domain) && domain]),
};
