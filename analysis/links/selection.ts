/** Which links stay when there are too many. */
import { Buffer } from "node:buffer";
import { RISKS } from "../vocabulary.ts";
import type { Entry } from "./entry.ts";
import type { LinkFacts } from "./types.ts";

export const MAX_LINKS = 1000;
export const MAX_LINK_BYTES = 3_000_000;

/** Places held for each mix of flags and sources, so that a flood of one kind cannot push out another. */
const RESERVED_PER_KIND = 10;

/** Field names and contexts of a link's observables. */
const OBSERVABLE_OVERHEAD_BYTES = 400;

/** The best `MAX_LINKS` entries, best first: rare kinds, then new domains, then new hosts, each by risk. */
export function rankEntries(entries: Iterable<Entry>): Entry[] {
  const kinds = new Map<string, { count: number; seen: Set<string> }>();
  const ranks: Entry[][] = Array.from({ length: 4 * RISKS.length }, () => []);
  for (const entry of entries) {
    const { kind, risk } = entry;
    let group = kinds.get(kind);
    if (!group) kinds.set(kind, group = { count: 0, seen: new Set() });
    const { host, domain } = entry.route.landing;
    const tier = !group.seen.has(domain) ? (group.count++ < RESERVED_PER_KIND ? 0 : 1) : group.seen.has(host) ? 3 : 2;
    if (tier < 3) group.seen.add(domain).add(host);
    const safety = entry.dangerousScheme ? 0 : RISKS.length - 1 - RISKS.indexOf(risk);
    ranks[tier * RISKS.length + safety].push(entry);
  }
  return ranks.reduce((best, rank) => best.concat(rank.slice(0, MAX_LINKS - best.length)), []);
}

/** A quick upper bound of `responseBytes`, which spares ordinary mail the exact count. */
export function mayExceedBudget(links: LinkFacts[]): boolean {
  let bytes = 0;
  for (const { link } of links) {
    const texts = link.displayed_texts.reduce((sum, text) => sum + text.length, 0);
    bytes += 3 * OBSERVABLE_OVERHEAD_BYTES + 12 * (link.url.length + (link.hidden_destination?.length ?? 0) + texts);
  }
  return bytes > MAX_LINK_BYTES;
}

/** What a link adds to the response: itself, then its URL, destination and hosts again as observables. */
export function responseBytes({ link }: LinkFacts): number {
  const destination = JSON.stringify(link.hidden_destination).length;
  return 2 * (Buffer.byteLength(JSON.stringify(link)) + destination) + OBSERVABLE_OVERHEAD_BYTES;
}
