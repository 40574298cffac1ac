/** Weighs what each record says of one version of one product. */
import type { Candidate } from "./identify.ts";
import type { ProductIndex } from "./product_index.ts";
import { COVER, type Cover, orderOf, SERIES } from "./range_lists.ts";

/** Where one record speaks of a product several times, the highest of these stands. 0 is silence. */
const VERDICT = {
  fallbackVague: 1,
  fallbackClears: 2,
  vague: 3,
  fallbackCovers: 4,
  clears: 5,
  covers: 6,
  confirms: 7,
} as const;

/** By `Cover`. */
const OWN_VERDICTS = [VERDICT.vague, VERDICT.clears, VERDICT.covers, VERDICT.covers];
const FALLBACK_VERDICTS = [
  VERDICT.fallbackVague,
  VERDICT.fallbackClears,
  VERDICT.fallbackCovers,
  VERDICT.fallbackCovers,
];

/** The records that may affect a component. Its memory is used again, so it is valid until the next `find`. */
export class Findings {
  #index: ProductIndex;
  /** By slot. */
  #verdicts = new Uint8Array(0);
  #fixes = new Uint32Array(0);
  #witnesses = new Uint32Array(0);
  #heard: number[] = [];
  /** By list of ranges: the search that last read it, and what it said. */
  #readIn = new Uint32Array(0);
  #covers = new Uint8Array(0);
  #listFixes = new Uint32Array(0);
  #search = 0;

  constructor(index: ProductIndex) {
    this.#index = index;
  }

  /** Returns their slots. */
  find(candidates: readonly Candidate[], version: string | null): number[] {
    this.#reset();
    // A series is no version, and no pattern either.
    const order = SERIES.test(version ?? "") ? "" : orderOf(version);
    const verdicts = this.#verdicts, fixes = this.#fixes;
    for (const [witness, candidate] of candidates.entries()) {
      const verdictOf = verdictsFor(candidate, order ? version : null);
      if (!verdictOf.some(Boolean)) continue;
      const rows = this.#index.rowsOf(candidate.name.number);
      for (let at = 0; at < rows.length; at += 2) {
        const slot = rows[at], list = rows[at + 1];
        const verdict = verdictOf[order ? this.#cover(list, order) : COVER.unknown];
        if (!verdict || verdict < verdicts[slot]) continue;
        if (!verdicts[slot]) this.#heard.push(slot);
        if (verdict > verdicts[slot] || !fixes[slot]) fixes[slot] = order ? this.#listFixes[list] : 0;
        if (verdict > verdicts[slot]) this.#witnesses[slot] = witness;
        verdicts[slot] = verdict;
      }
    }
    return this.#heard.filter((slot) => verdicts[slot] !== VERDICT.clears && verdicts[slot] !== VERDICT.fallbackClears);
  }

  isConfirmed(slot: number): boolean {
    return this.#verdicts[slot] === VERDICT.confirms;
  }

  /** The place among the candidates of the one that found it. */
  witnessAt(slot: number): number {
    return this.#witnesses[slot];
  }

  fixAt(slot: number): number {
    return this.#fixes[slot];
  }

  #cover(list: number, order: string): Cover {
    if (this.#readIn[list] !== this.#search) {
      ({ cover: this.#covers[list], fix: this.#listFixes[list] } = this.#index.ranges.read(list, order));
      this.#readIn[list] = this.#search;
    }
    return this.#covers[list] as Cover;
  }

  #reset(): void {
    for (const slot of this.#heard) this.#verdicts[slot] = 0;
    this.#heard = [];
    this.#search++;
    const { slotCount, ranges } = this.#index;
    if (this.#verdicts.length < slotCount) {
      this.#verdicts = new Uint8Array(slotCount * 2);
      this.#witnesses = new Uint32Array(slotCount * 2);
      this.#fixes = new Uint32Array(slotCount * 2);
    }
    if (this.#readIn.length < ranges.size) {
      this.#readIn = new Uint32Array(ranges.size * 2);
      this.#covers = new Uint8Array(ranges.size * 2);
      this.#listFixes = new Uint32Array(ranges.size * 2);
    }
  }
}

/** By `Cover`. `version` is usable, or null. */
function verdictsFor({ isSure, isFallback, edition }: Candidate, version: string | null): number[] {
  const verdicts: number[] = [...isFallback ? FALLBACK_VERDICTS : OWN_VERDICTS];
  if (isSure) verdicts[COVER.inside] = VERDICT.confirms;
  if (edition === undefined || version === null) return verdicts;
  const isDotted = version.includes(".");
  if (version.toLowerCase() === edition || /\d+/.exec(version)?.[0] === edition) {
    // The ranges of "Exchange Server 2019" are of builds, which neither "2019" nor "2019 CU8" tells.
    return isDotted ? verdicts : verdicts.fill(verdicts[COVER.perhaps]);
  }
  // Any other version is another release, or a build that only a range can place.
  return isDotted ? verdicts.fill(0, COVER.unknown, COVER.perhaps) : verdicts.fill(0);
}
