/** Who the sender claims to be, against the domain that the message really uses. */
import { baseDomain, isAligned } from "../../common/mod.ts";
import type { Facts } from "../../facts.ts";
import { SENDING_PLATFORMS } from "../../policy/mod.ts";
import type { Wording } from "../../language/mod.ts";
import { type Brand, brandsOwning, findBrands } from "./brands.ts";
import { labelOf } from "./lookalikes.ts";
import { type Delivery, isFreeMail, isListed } from "./parties.ts";
import { isGenericWord, joinedRuns, ROLE_WORDS, wordsOf } from "./words.ts";

const SIGNATURE_SEARCH_LENGTH = 1500;
const MIN_OWN_LINKS = 3;
const ADDRESS_OR_LINK = /(?<![^ ])[^ ]*?(?:@|:\/\/|www\.)[^ ]*/g;
const RESERVED_MAILBOX =
  /^(?:no-?reply|ne-?pas-?repondre|support|postmaster|mailer-daemon|abuse|security|billing|contact)@/i;

export interface Sender {
  nameWords: string[];
  isFreeMail: boolean;
  /** The receiver's checks contradict the From address. */
  isSpoofed: boolean;
  usesBrandDomain: boolean;
  /** The brands whose domain it really sends from. */
  brands: readonly Brand[];
  /** A service that honestly writes in its customers' names. */
  isPlatform: boolean;
  /** In the recipient's organisation, as far as the receiver could tell. */
  isColleague: boolean;
  /** The brand that the display name is, when the domain is not that brand's. */
  claimedBrand: { brand: Brand; isAmbiguous: boolean } | null;
  /** The display name is only a department or a system, such as "Mail Administrator". */
  isRoleOnly: boolean;
  /**
   * `named`: it writes under the name of its own domain, as honest organisations do. `person`: the name matches the
   * mailbox. `masked`: the name says nothing about the address, or is false.
   */
  standing: "named" | "person" | "masked";
}

/** Whether these words spell out a domain's label, or the distinctive part of it. */
export function namesLabel(words: readonly string[], label: string): boolean {
  const whole = label.replaceAll("-", "");
  const parts = label.split("-").filter((part) => part.length > 3 && !isGenericWord(part));
  if (!parts.length && label.split("-").every(isGenericWord)) return false;
  for (const { text } of joinedRuns(words, 4, (run) => whole.includes(run))) {
    if (text === whole || parts.includes(text)) return true;
    // "Acme" sends from acmemail or getacme.
    const isAffix = text.length > 2 && text.length * 2 >= whole.length &&
      (whole.startsWith(text) || whole.endsWith(text));
    if (isAffix && !isGenericWord(text)) return true;
  }
  return false;
}

/** The start of the sender's own text, without the addresses and links in it. */
export function plainProse({ own }: Wording): string {
  return own.slice(0, SIGNATURE_SEARCH_LENGTH).replace(ADDRESS_OR_LINK, "");
}

export function readSender(facts: Facts, { delivery, wording }: { delivery: Delivery; wording: Wording }): Sender {
  const { message: { from, subject }, auth, fromDomain } = facts;
  const name = from.name?.toLowerCase() === from.address?.toLowerCase() ? "" : from.name ?? "";
  const nameWords = wordsOf(name);
  const { spf, dmarc } = auth.summary;
  const hasFailed = dmarc.result === "fail" || auth.compauth?.result === "fail" || /fail$/.test(spf.result ?? "");
  const owners = brandsOwning(fromDomain);
  // A large brand always authenticates its mail, so silence speaks against it too.
  const isSpoofed = delivery.isUnproven && !delivery.isRelayed && (hasFailed || owners.length > 0);
  // A mailbox provider keeps addresses such as support@ for itself.
  const isProvider = isFreeMail(fromDomain) && !delivery.isUnproven && RESERVED_MAILBOX.test(from.address ?? "");
  const free = isFreeMail(fromDomain) && !isProvider;
  const brands = isSpoofed || free ? [] : owners;
  const isPlatform = !isSpoofed && !free && isListed(fromDomain, SENDING_PLATFORMS);
  // To is the sender's to write: a message addressed to its own author shows no shared organisation.
  const writesToOthers = delivery.recipients.some((address) => address !== from.address?.toLowerCase());
  const isProtected = facts.organisation.protectedDomains.some((domain) => isAligned(domain, fromDomain));
  const isColleague = delivery.isInternal || (!delivery.isUnproven && (isProtected || writesToOthers) &&
    delivery.ownDomains.includes(baseDomain(fromDomain ?? "")));

  const address = wordsOf(from.address ?? "").join("");
  const claimedBrand = findBrands(name).find(({ brand, isAmbiguous, rest }) => {
    if (owners.includes(brand) || isProvider || !rest().every(isGenericWord)) return false;
    // "Orange" at orange-bakery.example is what it says; "Orange Support" is not.
    const isOwnName = isAmbiguous && nameWords.some((word) => !isGenericWord(word) && address.includes(word));
    return !isOwnName || rest().some((word) => ROLE_WORDS.has(word)) || !!wording.readings.credentials;
  }) ?? null;
  const isRoleOnly = !claimedBrand && nameWords.every(isGenericWord) && nameWords.some((word) => ROLE_WORDS.has(word));
  const label = fromDomain && !free ? wordsOf(labelOf(fromDomain)).join("-") : "";
  const isNamed = () =>
    label !== "" &&
    (namesLabel(nameWords, label) || nameWords.map((word) => word[0]).join("") === label ||
      namesLabel(wordsOf(`${subject.slice(0, 200)}\n${plainProse(wording)}`), label));
  const mailbox = wordsOf(from.address?.split("@", 1)[0] ?? "").join("");
  const isPerson = nameWords.length
    ? nameWords.some((word) => word.length > 2 && !isGenericWord(word) && mailbox.includes(word)) ||
      (nameWords.length > 1 && !nameWords.some(isGenericWord))
    : !isGenericWord(mailbox);

  const isKnown = brands.length > 0 || isProvider || isPlatform || isColleague;
  // Whoever forges an ordinary firm's domain has no reason to link to it: that is a firm whose records are wrong.
  const isMisconfigured = () =>
    !owners.length && !delivery.ownDomains.includes(baseDomain(fromDomain ?? "")) &&
    facts.links.filter(({ landingHost }) => isAligned(landingHost, fromDomain)).length >= MIN_OWN_LINKS;
  const isFalse = !!claimedBrand || (isSpoofed && !isMisconfigured());
  const standing = isKnown || (!isFalse && isNamed()) ? "named" : !isFalse && isPerson ? "person" : "masked";
  return {
    nameWords,
    isFreeMail: free,
    isSpoofed,
    usesBrandDomain: owners.length > 0 && !free,
    brands,
    isPlatform,
    isColleague,
    claimedBrand,
    isRoleOnly,
    standing,
  };
}
