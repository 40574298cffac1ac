/** What the lists say of a host: who is known there, whether anyone can publish there, and whom it imitates. */
import { baseDomain, domainOf, findParent, isPublicIp, isTenant } from "../../common/mod.ts";
import {
  ABUSED_TLDS,
  type EstablishedDomains,
  FILE_SHARING,
  FORM_BUILDERS,
  FREE_HOSTING,
  FREE_MAIL,
  IPFS_GATEWAYS,
  MEETING_SITES,
  OBJECT_STORAGE,
  PAYMENT_PROVIDERS,
  SENDING_PLATFORMS,
  SHORTENERS,
  SURVEY_PROVIDERS,
  TENANT_HOSTS,
  TUNNELS,
} from "../../policy/mod.ts";
import type { BrandIndex } from "./brand_index.ts";
import { brandsOwning } from "./brands.ts";
import { type Imitable, type Imitation, Imitations, labelOf } from "./lookalikes.ts";
import { isGenericWord } from "./name_words.ts";

const SERVICES = [MEETING_SITES, PAYMENT_PROVIDERS, SENDING_PLATFORMS, SURVEY_PROVIDERS, TENANT_HOSTS, FILE_SHARING]
  .reduce((all, list) => all.union(list), new Set<string>());
/** Where a name's own site is looked for: the suffixes of the seven languages' largest countries. */
const SUFFIXES = ["com", "fr", "de", "es", "it", "nl", "pt", "com.br", "co.uk", "be", "ch"];
/** Below this rank, sites have names that many small firms share. */
const MAX_FAMOUS_RANK = 50_000;
const MIN_FAMOUS_LENGTH = 5;

export type Hosting = "page" | "form" | "tunnel" | "ipfs" | "storage";

export function isListed(host: string | null, domains: ReadonlySet<string>): boolean {
  return host !== null && findParent(host, domains) !== null;
}

export function isFreeMail(domain: string | null): boolean {
  return domain !== null && FREE_MAIL.has(domain);
}

export function isPublicHost(host: string): boolean {
  if (/^[\d.]+$|:/.test(host)) return isPublicIp(host);
  return host.includes(".") && !/\.(?:local|lan|corp|internal|intranet|localhost|home)$/.test(host);
}

export function hasAbusedSuffix(host: string): boolean {
  return host.includes(".") && ABUSED_TLDS.has(host.slice(host.lastIndexOf(".") + 1));
}

export function isShortener(host: string): boolean {
  return SHORTENERS.has(host.replace(/^www\./, ""));
}

/** The kind of place, when anyone can publish a page there. */
export function hostingOf({ pathname }: URL, host: string): Hosting | null {
  if (isListed(host, IPFS_GATEWAYS) || /^\/ip[fn]s\/\w{30}/.test(pathname) || host.includes(".ipfs.")) return "ipfs";
  if (isListed(host, TUNNELS)) return "tunnel";
  if (isListed(host, OBJECT_STORAGE)) return /\.(?:[sx]?html?|svg)$|\/$/i.test(pathname) ? "storage" : null;
  if (isListed(host, FORM_BUILDERS)) return "form";
  if (host === "docs.google.com" && /^\/(?:forms|drawings)\/|\/pub$/.test(pathname)) return "form";
  if (isListed(host, FREE_HOSTING)) return "page";
  return isTenant(host) && !brandsOwning(host).length && !isListed(host, SERVICES) ? "page" : null;
}

interface Acquaintances {
  /** The domains or addresses, beside the brands', that a look-alike could imitate. */
  correspondents: string[];
  brands: BrandIndex;
  /** Count as established in this message. */
  vendors: ReadonlySet<string>;
}

export class Hosts {
  readonly #established: EstablishedDomains;
  readonly #correspondents: string[];
  readonly #brands: BrandIndex;
  readonly #vendors: ReadonlySet<string>;
  readonly #ranks = new Map<string, number | null>();
  readonly #imitations = new Map<string, Imitation | null>();

  constructor(established: EstablishedDomains, { correspondents, brands, vendors }: Acquaintances) {
    this.#established = established;
    this.#brands = brands;
    this.#vendors = vendors;
    const domains = correspondents.map((each) => baseDomain(domainOf(each) ?? each));
    this.#correspondents = [...new Set(domains.filter((domain) => !isFreeMail(domain)))];
  }

  /** Whether the established list or a built-in table knows its domain. */
  isEstablished(host: string): boolean {
    if (brandsOwning(host).length > 0 || isListed(host, SERVICES) || isListed(host, this.#vendors)) return true;
    const domain = baseDomain(host);
    return isFreeMail(domain) || this.#rankOf(domain) !== null;
  }

  /** The well-known site that bears this name, written as one label. */
  siteNamed(name: string): string | null {
    if (name.length < MIN_FAMOUS_LENGTH) return null;
    return SUFFIXES.map((suffix) => `${name}.${suffix}`)
      .find((domain) => (this.#rankOf(domain) ?? Infinity) <= MAX_FAMOUS_RANK) ?? null;
  }

  /** The name that an unknown host's domain imitates: a correspondent's, a brand's or a well-known site's. */
  imitation(host: string): Imitation | null {
    const domain = baseDomain(host);
    if (!this.#imitations.has(domain)) {
      const isJudged = /[a-z]$|xn--/.test(domain) && !this.isEstablished(host) && !this.#brands.owning(host).length;
      this.#imitations.set(domain, isJudged ? this.#findImitation(domain) : null);
    }
    return this.#imitations.get(domain)!;
  }

  #findImitation(domain: string): Imitation | null {
    // Naming the look-alike among the recipients must not excuse it.
    const others = this.#correspondents.filter((name) => name !== domain).map(toImitable), label = labelOf(domain);
    const parts = label.split("-"), name = parts.filter((part) => !isGenericWord(part));
    const site = name.length < parts.length && this.siteNamed(name.join(""));
    return new Imitations(others).find(label) ?? this.#brands.imitations.find(label) ??
      (site ? { of: toImitable(site), likeness: "combined" } : null);
  }

  #rankOf(domain: string): number | null {
    if (!this.#ranks.has(domain)) this.#ranks.set(domain, this.#established.rankOf(domain));
    return this.#ranks.get(domain)!;
  }
}

function toImitable(name: string): Imitable {
  return { name, label: labelOf(name), isCommonWord: labelOf(name).length < 5 };
}
