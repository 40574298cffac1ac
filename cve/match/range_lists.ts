import type { VersionRange } from "../record/affected.ts";
import { NumberList, TextTable } from "./tables.ts";
import { parseVersion } from "./versions.ts";

/** What a list of ranges says of one version. */
export const COVER = { unknown: 0, outside: 1, perhaps: 2, inside: 3 } as const;
export type Cover = typeof COVER[keyof typeof COVER];

export interface Reading {
  cover: Cover;
  /** The first version past the ranges that cover it, as a number for `versionText`. 0 when none is known. */
  fix: number;
}

export interface SavedRanges {
  versions: string[];
  cells: Uint32Array;
  starts: Uint32Array;
  hashes: Uint32Array;
}

/** A range is three cells: these flags, then its two ends. One version is a range that starts and ends with it. */
const FROM_INCLUSIVE = 1, TO_INCLUSIVE = 2, CONDITIONAL = 4, SINGLE = 8;
const CELLS_PER_RANGE = 3;

/** As in `2.x` and `2.4.*`. */
export const SERIES = /^(v?\d[\d.]*)\.[x*]$/i;

/** Its order among versions, or the empty text when it is unusable. */
export function orderOf(text: string | null | undefined): string {
  return parseVersion(text ?? "") ?? "";
}

/** `2.x` names a series, but not which of its releases, so they are only possibly affected. */
function spanOfSeries(range: VersionRange): VersionRange {
  const from = SERIES.exec(range.version ?? "")?.[1];
  return from ? { from, fromInclusive: true, to: range.version, toInclusive: true, isConditional: true } : range;
}

/** Every distinct list of ranges, once: the flaws that one release fixes share theirs. */
export class RangeLists {
  #versions: TextTable;
  #cells: NumberList;
  /** One more than there are lists: each ends where the next starts. */
  #starts: NumberList;
  #hashes: NumberList;
  #byHash = new Map<number, number>();
  #hashed = 0;
  /** By version, worked out when first compared. */
  #orders: (string | undefined)[] = [];
  #releaseOrders = new Map<number, string>();

  constructor(saved?: SavedRanges) {
    this.#versions = new TextTable(saved?.versions);
    this.#cells = new NumberList(saved?.cells);
    this.#starts = new NumberList(saved?.starts ?? Uint32Array.of(0));
    this.#hashes = new NumberList(saved?.hashes);
  }

  get size(): number {
    return this.#hashes.length;
  }

  intern(ranges: readonly VersionRange[]): number {
    const cells: number[] = [];
    for (const { version, from, fromInclusive, to, toInclusive, isConditional } of ranges.map(spanOfSeries)) {
      const ends = version
        ? SINGLE | FROM_INCLUSIVE | TO_INCLUSIVE
        : (fromInclusive ? FROM_INCLUSIVE : 0) | (toInclusive ? TO_INCLUSIVE : 0);
      const [low, high] = [version ?? from, version ?? to].map((text) => this.#versions.intern(text ?? ""));
      cells.push(ends | (isConditional ? CONDITIONAL : 0), low, high);
    }
    const hash = cells.reduce((sum, cell) => Math.imul(sum ^ (sum >>> 15) ^ cell, 0x01000193), 0x811c9dc5) >>> 2;
    while (this.#hashed < this.size) this.#byHash.set(this.#hashes.values[this.#hashed], this.#hashed++);
    const known = this.#byHash.get(hash);
    if (known !== undefined && this.#holds(known, cells)) return known;
    for (const cell of cells) this.#cells.push(cell);
    this.#starts.push(this.#cells.length);
    return this.#hashes.push(hash);
  }

  /** `order` is that of a usable version. A range that rules it out counts for more than one that says nothing. */
  read(list: number, order: string): Reading {
    const cells = this.#cells.values, end = this.#starts.values[list + 1];
    let cover: Cover = COVER.unknown, fix = 0, lastKnownAffected = "";
    for (let at = this.#starts.values[list]; at < end; at += CELLS_PER_RANGE) {
      const found = this.#cover(at, order);
      if (found > cover) cover = found;
      if (found < COVER.perhaps) continue;
      const to = cells[at + 2], toOrder = this.#order(to);
      if (!(cells[at] & TO_INCLUSIVE)) fix = toOrder > this.#order(fix) ? to : fix;
      else if (toOrder > lastKnownAffected) lastKnownAffected = toOrder;
    }
    return { cover, fix: this.#order(fix) > lastKnownAffected ? fix : 0 };
  }

  versionText(version: number): string | null {
    return this.#versions.texts[version] || null;
  }

  save(): SavedRanges {
    return {
      versions: this.#versions.texts,
      cells: this.#cells.save(),
      starts: this.#starts.save(),
      hashes: this.#hashes.save(),
    };
  }

  #cover(at: number, order: string): Cover {
    const cells = this.#cells.values, flags = cells[at], from = cells[at + 1], to = cells[at + 2];
    const low = this.#order(from), high = this.#order(to);
    if (!low && !high) return COVER.unknown;
    if (high && (flags & TO_INCLUSIVE ? order > high : order >= high)) return COVER.outside;
    if (low && (flags & FROM_INCLUSIVE ? order < low : order <= low)) {
      // Who says "2019" may run any of its updates.
      return flags & SINGLE && this.#releaseOrder(from) === order ? COVER.perhaps : COVER.outside;
    }
    const hasUnusableEnd = (from && !low) || (to && !high);
    return hasUnusableEnd || flags & CONDITIONAL ? COVER.perhaps : COVER.inside;
  }

  #order(version: number): string {
    while (this.#orders.length <= version) this.#orders.push(undefined);
    return this.#orders[version] ??= orderOf(this.#versions.texts[version]);
  }

  /** Of `2019` in `2019-cumulative_update_8`. */
  #releaseOrder(version: number): string {
    let order = this.#releaseOrders.get(version);
    if (order === undefined) {
      order = orderOf(/^([^-]+)-[a-z]/i.exec(this.#versions.texts[version])?.[1]);
      this.#releaseOrders.set(version, order);
    }
    return order;
  }

  #holds(list: number, cells: readonly number[]): boolean {
    const start = this.#starts.values[list];
    return this.#starts.values[list + 1] - start === cells.length &&
      cells.every((cell, i) => this.#cells.values[start + i] === cell);
  }
}
