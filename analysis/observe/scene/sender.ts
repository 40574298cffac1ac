/** The From address taken apart: its name, its mailbox and what is known of its domain. */
import type { HeaderFacts } from "../../facts.ts";
import { SENDING_PLATFORMS, TENANT_HOSTS } from "../../policy/mod.ts";
import { baseDomain } from "../../common/mod.ts";
import { type Brand, brandsOwning } from "./brands.ts";
import type { Delivery } from "./delivery.ts";
import { type Hosts, isFreeMail, isListed } from "./hosts.ts";
import { labelOf } from "./lookalikes.ts";
import { isGenericWord, TITLE_WORDS, wordsOf } from "./name_words.ts";
import type { Team } from "./team.ts";

/** A mailbox provider keeps these for itself, and a platform sends from them. */
const RESERVED_MAILBOX =
  /^(?:no-?reply|ne-?pas-?repondre|support|postmaster|mailer-daemon|abuse|security|billing|contact)@/i;

export interface Sender {
  /** As a reader sees it: `Name <address>`. */
  shown: string;
  address: string;
  domain: string;
  /** The part of the domain that its owner chose, folded. Empty for a free mailbox. */
  label: string;
  name: string;
  nameWords: string[];
  /** Those that are no role, title or filler. */
  properWords: string[];
  mailboxWords: string[];
  /** The mailbox repeats a word of the name, as a person's does. */
  isPerson: boolean;
  isFreeMail: boolean;
  /** The receiver's checks contradict the From address. */
  isForged: boolean;
  /** It names a well-known domain, in a forward that has lost the means to check that. */
  isUncheckedClaim: boolean;
  /** The brands that own its domain, whether or not it really sends from there. */
  brands: readonly Brand[];
  /** Those, and the partners that do. It may use their names. */
  owners: readonly Brand[];
  /** The lists know its domain, and that domain is not let to users or tenants. */
  hasEstablishedDomain: boolean;
  /** Its domain is that of a service which honestly writes in its customers' names. */
  hasPlatformDomain: boolean;
}

export function readSender(
  { message: { from, isRebuilt }, auth, fromDomain }: HeaderFacts,
  { delivery, hosts, team }: { delivery: Delivery; hosts: Hosts; team: Team },
): Sender {
  const address = from.address?.toLowerCase() ?? "", domain = fromDomain ?? "";
  const written = from.name?.toLowerCase() === address ? "" : from.name ?? "";
  // A forward may give the name alone, which then contradicts no address.
  const name = isRebuilt && !address ? "" : written;
  const nameWords = wordsOf(name), mailboxWords = wordsOf(address.split("@", 1)[0].replace(/\d+/g, "."));
  const properWords = nameWords.filter((word) => !isGenericWord(word) && !TITLE_WORDS.has(word));
  const isProvider = isFreeMail(domain) && auth.authenticated && RESERVED_MAILBOX.test(address);
  const isFree = isFreeMail(domain) && !isProvider, brands = isFree ? [] : brandsOwning(domain);
  const { spf, dmarc } = auth.summary;
  const hasFailed = dmarc.result === "fail" || auth.compauth?.result === "fail" || /fail$/.test(spf.result ?? "");
  const isLet = isFree || /\.onmicrosoft\.com$/.test(domain) ||
    (isListed(domain, TENANT_HOSTS) && domain !== baseDomain(domain) && !brands.length);
  const hasEstablishedDomain = domain !== "" && !isLet && hosts.isEstablished(domain);
  return {
    shown: name ? `${name} <${from.address ?? ""}>` : from.address ?? written,
    address,
    domain,
    label: isFree ? "" : wordsOf(labelOf(domain)).join("-"),
    name,
    nameWords,
    properWords,
    mailboxWords,
    isPerson: properWords.some((word) => word.length > 2 && mailboxWords.join("").includes(word)),
    isFreeMail: isFree,
    // A large brand always authenticates its mail, so silence speaks against it too.
    isForged: delivery.isUnproven && (hasFailed || brands.length > 0),
    brands,
    owners: isFree ? [] : team.brands.owning(domain),
    hasEstablishedDomain,
    isUncheckedClaim: !!isRebuilt && hasEstablishedDomain,
    hasPlatformDomain: !isFree && isListed(domain, SENDING_PLATFORMS),
  };
}
