import { buildTable, entryOf, HashTable, keyOf, packEntries } from "./hash_table.ts";

/** Coarse, so that a week's drift changes few entries. An entry's tag is its place here. */
const RANKS = [1000, 10_000, 50_000, 200_000];
export const MAX_ESTABLISHED_RANK = RANKS[RANKS.length - 1];

/** The domains that much of the web already knows. Reads its table in place, so making one costs nothing. */
export class EstablishedDomains {
  readonly #table: HashTable | null;

  constructor(table: ArrayBufferLike | null) {
    this.#table = table && new HashTable(table);
  }

  /** The smallest of 1,000, 10,000, 50,000 and 200,000 that holds this very lower-case registrable domain. */
  rankOf(domain: string): number | null {
    const tag = this.#table?.tagOf(domain) ?? null;
    return tag === null ? null : RANKS[tag];
  }

  /** Whether a host is an established domain as a whole: the domain itself, or its `www.` host. */
  holdsSite(host: string): boolean {
    return this.rankOf(host.replace(/^www\.(?=.+\.)/, "")) !== null;
  }
}

/** The entry of a domain whose rank is at most `MAX_ESTABLISHED_RANK`. */
export function establishedEntry(domain: string, rank: number): bigint {
  return entryOf(keyOf(domain), RANKS.findIndex((limit) => rank <= limit));
}

/** A table of registrable domains, best known first. */
export function buildEstablishedTable(domains: readonly string[], date: Date = new Date(0)): ArrayBufferLike {
  const top = domains.slice(0, MAX_ESTABLISHED_RANK);
  return buildTable(packEntries(BigUint64Array.from(top, (domain, at) => establishedEntry(domain, at + 1))), date);
}
