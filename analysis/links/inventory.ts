import { Allowance, baseDomain, type Ledger, mapKey, type Omissions } from "../common/mod.ts";
import { Entry, MAX_DISPLAYED_TEXTS, MAX_URL_LENGTH } from "./entry.ts";
import { MENTIONS, URL_CHARACTERS, URLS } from "./limits.ts";
import { MAX_PARSED_LENGTH, Resolver } from "./resolver.ts";
import { MAX_LINK_BYTES, MAX_LINKS, mayExceedBudget, rankEntries, responseBytes } from "./selection.ts";
import { isDisguisedIp } from "./target.ts";
import type { FoundLink, LinkFacts } from "./types.ts";
import { MAX_WRAPPER_DEPTH } from "./unwrap.ts";

/** A long digest has a few hundred. */
const MAX_HONEST_LINKS = 5 * MAX_LINKS;

/** The links of one message: a judged entry for each distinct URL, in order of first appearance. */
export class LinkInventory {
  /** Every mention that was read, `mailto:` included. */
  readonly mentions: FoundLink[] = [];
  #ledger: Ledger;
  #senderBase: string | null;
  #resolver = new Resolver();
  #entries = new Map<string, Entry>();
  #bySpelling = new Map<string, Entry>();
  #lastBase: string | undefined;

  constructor(senderDomain: string | null, ledger: Ledger) {
    this.#senderBase = senderDomain && baseDomain(senderDomain);
    this.#ledger = ledger;
  }

  /** How many more mentions it will read. */
  get room(): number {
    return this.#ledger.budget.left(MENTIONS);
  }

  /** A link that is not judged may be the dangerous one, so running out always scores. */
  add(found: readonly FoundLink[]): void {
    if (!found.length) return;
    const { budget } = this.#ledger;
    const [mentions, urls, characters] = [MENTIONS, URLS, URL_CHARACTERS].map((limit) => new Allowance(limit, budget));
    for (const link of found) {
      if (!mentions.spend() || !urls.spend(0) || !characters.spend(0)) break;
      this.mentions.push(link);
      characters.spend(this.#entryOf(link, { urls, characters })?.add(link) ?? 0);
    }
    for (const allowance of [mentions, urls, characters]) allowance.settle();
  }

  /** The riskiest, when they do not all fit in a response. */
  list(): LinkFacts[] {
    const { omissions } = this.#ledger;
    const all = [...this.#entries.values()];
    const links = fitLimits(all);
    if (links.length < all.length) omissions.add({ what: TOO_MANY_LINKS, excessive: all.length > MAX_HONEST_LINKS });
    if (this.#resolver.hasShortened) omissions.add({ what: URLS_SHORTENED, excessive: true });
    noteCuts(all, omissions);
    return links;
  }

  #entryOf(link: FoundLink, { urls, characters }: Record<"urls" | "characters", Allowance>): Entry | null {
    if (link.base !== this.#lastBase) this.#bySpelling = new Map();
    this.#lastBase = link.base;
    const isShort = link.raw.length <= MAX_URL_LENGTH;
    let entry = isShort ? this.#bySpelling.get(link.raw) : undefined;
    if (entry) return entry;
    const target = this.#resolver.resolve(link);
    characters.spend(this.#resolver.cost);
    if (!target) return null;
    const key = mapKey(target.url.href);
    entry = this.#entries.get(key);
    if (entry) entry.disguisedIp ||= isDisguisedIp(target);
    else {
      this.#entries.set(key, entry = new Entry(target, this.#senderBase));
      urls.spend(1 + entry.route.chain.length);
      characters.spend(entry.route.length);
    }
    if (isShort) this.#bySpelling.set(link.raw, entry);
    return entry;
  }
}

function fitLimits(entries: Entry[]): LinkFacts[] {
  if (entries.length <= MAX_LINKS) {
    const links = entries.map((entry) => entry.toFacts());
    if (!mayExceedBudget(links)) return links;
  }
  const kept = new Map<Entry, LinkFacts>();
  let room = MAX_LINK_BYTES;
  for (const entry of rankEntries(entries)) {
    const facts = entry.toFacts();
    const bytes = responseBytes(facts);
    if (bytes > room) continue;
    room -= bytes;
    kept.set(entry, facts);
  }
  return entries.flatMap((entry) => kept.get(entry) ?? []);
}

const URLS_SHORTENED = {
  en: `The middle of URLs longer than ${MAX_PARSED_LENGTH} characters`,
  fr: `Le milieu des URL de plus de ${MAX_PARSED_LENGTH} caractères`,
};

const TOO_MANY_LINKS = {
  en: `Links beyond the limit of ${MAX_LINKS} links or ${MAX_LINK_BYTES / 1e6} MB; the riskiest were kept`,
  fr: `Liens au-delà de la limite de ${MAX_LINKS} liens ou ${
    MAX_LINK_BYTES / 1e6
  } Mo ; les plus risqués sont conservés`,
};

function noteCuts(entries: Entry[], omissions: Omissions): void {
  if (entries.some(({ target }) => target.url.href.length > MAX_URL_LENGTH)) {
    omissions.add({
      what: {
        en: `The end of URLs longer than ${MAX_URL_LENGTH} characters`,
        fr: `La fin des URL de plus de ${MAX_URL_LENGTH} caractères`,
      },
    });
  }
  if (entries.some(({ textsCut }) => textsCut)) {
    omissions.add({
      what: {
        en: `Displayed texts beyond ${MAX_DISPLAYED_TEXTS} for one link`,
        fr: `Textes affichés au-delà de ${MAX_DISPLAYED_TEXTS} pour un même lien`,
      },
    });
  }
  if (entries.some(({ route }) => route.tooDeep)) {
    omissions.add({
      what: {
        en: `Redirects nested more than ${MAX_WRAPPER_DEPTH} deep`,
        fr: `Redirections imbriquées sur plus de ${MAX_WRAPPER_DEPTH} niveaux`,
      },
      excessive: true,
    });
  }
}
