import { idToNumber, isStorableId } from "./id.ts";
import type { Epss } from "./types.ts";

/** EPSS is published with five decimals; whole numbers keep nine and compress well. */
const SCALE = 1e9;

/** Every EPSS row, in order of id. As objects, its 400,000 rows would take ten times the memory. */
export interface EpssTable {
  ids: Float64Array;
  scores: Uint32Array;
  percentiles: Uint32Array;
}

export class EpssTableBuilder {
  #ids: number[] = [];
  #scores: number[] = [];
  #percentiles: number[] = [];

  get size(): number {
    return this.#ids.length;
  }

  add({ id, score, percentile }: Epss & { id: string }): this {
    if (!isStorableId(id)) return this;
    this.#ids.push(idToNumber(id));
    this.#scores.push(Math.round(score * SCALE));
    this.#percentiles.push(Math.round(percentile * SCALE));
    return this;
  }

  build(): EpssTable {
    const ids = new Float64Array(this.#ids).sort();
    const table = { ids, scores: new Uint32Array(ids.length), percentiles: new Uint32Array(ids.length) };
    this.#ids.forEach((id, index) => {
      const row = findRow(table, id);
      table.scores[row] = this.#scores[index];
      table.percentiles[row] = this.#percentiles[index];
    });
    return table;
  }
}

export function findEpss(table: EpssTable, id: number): Epss | null {
  const row = findRow(table, id);
  return row < 0 ? null : { score: table.scores[row] / SCALE, percentile: table.percentiles[row] / SCALE };
}

/** How many ids were added, removed or scored anew. */
export function countChanges(before: EpssTable, after: EpssTable): number {
  let changed = 0, kept = 0;
  after.ids.forEach((id, row) => {
    if (id === after.ids[row - 1]) return;
    const old = findRow(before, id);
    if (old >= 0) kept++;
    if (before.scores[old] !== after.scores[row] || before.percentiles[old] !== after.percentiles[row]) changed++;
  });
  return changed + before.ids.filter((id, row) => id !== before.ids[row - 1]).length - kept;
}

/** The first row of an id, or -1. */
function findRow({ ids }: EpssTable, id: number): number {
  let low = 0, high = ids.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ids[middle] < id) low = middle + 1;
    else high = middle;
  }
  return ids[low] === id ? low : -1;
}
