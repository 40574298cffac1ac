/**
 * KEV, EPSS and the PoC index. They name ids that have no record yet and can withdraw an entry, so each is a table of its
 * own, replaced whole and joined by id.
 */
import { setImmediate } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { idToNumber, isStorableId, numberToId } from "../record/id.ts";
import type { Epss, KevEntry, Poc } from "../record/types.ts";
import type { Overlay } from "../search/search_index.ts";
import { hashText } from "../search/words.ts";
import { chunksOf, commit } from "./batches.ts";
import { type Manifest, readBlob, writeBlob } from "./blobs.ts";
import { KEYS } from "./keys.ts";

export const OVERLAY_NAMES = ["kev", "poc", "epss"] as const;
type OverlayName = typeof OVERLAY_NAMES[number];

/** EPSS is published with five decimals; whole numbers keep nine and compress well. */
const EPSS_SCALE = 1e9;
const ROWS_PER_TURN = 5000;
/** Ten values of the largest size fit one commit. */
const POCS_PER_COMMIT = 10;

interface Tables {
  kev: Map<number, KevEntry>;
  /** A hash of each id's entries, which are stored under keys of their own. */
  poc: Map<number, number>;
  /** In order of id. */
  epss: { ids: Float64Array; scores: Uint32Array; percentiles: Uint32Array };
}

export interface Replaced {
  total: number;
  changed: number;
}

export class Overlays implements Overlay {
  #kv: Deno.Kv;
  #versions: Partial<Record<OverlayName, string>> = {};
  #tables: Tables = {
    kev: new Map(),
    poc: new Map(),
    epss: { ids: new Float64Array(0), scores: new Uint32Array(0), percentiles: new Uint32Array(0) },
  };

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
  }

  kev(id: number): KevEntry | undefined {
    return this.#tables.kev.get(id);
  }

  hasPoc(id: number): boolean {
    return this.#tables.poc.has(id);
  }

  epssScore(id: number): number | undefined {
    return this.epss(id)?.score;
  }

  epss(id: number): Epss | null {
    const { ids, scores, percentiles } = this.#tables.epss;
    const row = findSorted(ids, id);
    return row < 0 ? null : { score: scores[row] / EPSS_SCALE, percentile: percentiles[row] / EPSS_SCALE };
  }

  /** Loads the tables whose manifest is new. `manifests` follows `OVERLAY_NAMES`. Returns whether any was. */
  async follow(manifests: Deno.KvEntryMaybe<Manifest>[]): Promise<boolean> {
    const loaded = await Promise.all(OVERLAY_NAMES.map(async (name, index) => {
      const { value, versionstamp } = manifests[index];
      if (!value || versionstamp === this.#versions[name]) return null;
      const table = await readBlob(this.#kv, name, value);
      return table ? { name, table, versionstamp } : null;
    }));
    for (const { name, table, versionstamp } of loaded.filter((found) => found !== null)) {
      Object.assign(this.#tables, { [name]: table });
      this.#versions[name] = versionstamp;
    }
    return loaded.some(Boolean);
  }

  async replaceKev(entries: readonly KevEntry[]): Promise<Replaced> {
    const table = new Map(entries.filter(({ id }) => isStorableId(id)).map((entry) => [idToNumber(entry.id), entry]));
    const changed = differingIds(this.#tables.kev, table).length;
    if (changed) await writeBlob(this.#kv, { name: "kev", value: table });
    return { total: table.size, changed };
  }

  async replacePocs(index: ReadonlyMap<string, Poc[]>): Promise<Replaced> {
    const table = new Map<number, number>();
    for (const [id, pocs] of index) {
      if (isStorableId(id) && pocs.length) table.set(idToNumber(id), hashText(JSON.stringify(pocs)));
    }
    const changed = differingIds(this.#tables.poc, table);
    for (const numbers of chunksOf(changed, POCS_PER_COMMIT)) {
      await commit(() =>
        numbers.reduce((operation, number) => {
          const id = numberToId(number);
          return table.has(number) ? operation.set(KEYS.pocs(id), index.get(id)) : operation.delete(KEYS.pocs(id));
        }, this.#kv.atomic())
      );
    }
    // Last, so that a killed run writes its entries again.
    if (changed.length) await writeBlob(this.#kv, { name: "poc", value: table });
    return { total: table.size, changed: changed.length };
  }

  async replaceEpss(rows: Iterable<Epss & { id: string }>): Promise<Replaced> {
    const ids: number[] = [], scores: number[] = [], percentiles: number[] = [];
    let changed = 0, kept = 0;
    for (const row of rows) {
      if (!isStorableId(row.id)) continue;
      const id = idToNumber(row.id), before = this.epss(id);
      const score = Math.round(row.score * EPSS_SCALE), percentile = Math.round(row.percentile * EPSS_SCALE);
      if (before) kept++;
      if (before?.score !== score / EPSS_SCALE || before.percentile !== percentile / EPSS_SCALE) changed++;
      scores.push(score);
      percentiles.push(percentile);
      if (ids.push(id) % ROWS_PER_TURN === 0) await setImmediate();
    }
    changed += Math.max(0, this.#tables.epss.ids.length - kept);
    if (changed) {
      const order = ids.map((_, row) => row).sort((a, b) => ids[a] - ids[b]);
      const value: Tables["epss"] = {
        ids: new Float64Array(order.map((row) => ids[row])),
        scores: new Uint32Array(order.map((row) => scores[row])),
        percentiles: new Uint32Array(order.map((row) => percentiles[row])),
      };
      await writeBlob(this.#kv, { name: "epss", value });
    }
    return { total: ids.length, changed };
  }
}

function differingIds<T>(before: Map<number, T>, after: Map<number, T>): number[] {
  return [...new Set([...before.keys(), ...after.keys()])].filter((id) =>
    !isDeepStrictEqual(before.get(id), after.get(id))
  );
}

function findSorted(values: Float64Array, wanted: number): number {
  let low = 0, high = values.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (values[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return values[low] === wanted ? low : -1;
}
