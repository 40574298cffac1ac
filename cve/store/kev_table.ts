import { isDeepStrictEqual } from "node:util";
import { idToNumber, isStorableId } from "../record/id.ts";
import type { KevEntry } from "../record/types.ts";

/** Format 1 stored the list of entries alone. */
export type SavedKev = [number, KevEntry][] | { entries: [number, KevEntry][]; changedAt: [number, number][] };

/** The catalogue, and when each entry was last added, changed or withdrawn here. Ids are numbers. */
export class KevTable {
  readonly entries: Map<number, KevEntry>;
  /** Epoch milliseconds. It outlives a withdrawn entry. */
  readonly changedAt: Map<number, number>;

  constructor(saved: SavedKev = []) {
    const { entries, changedAt } = Array.isArray(saved) ? { entries: saved, changedAt: [] } : saved;
    this.entries = new Map(entries);
    this.changedAt = new Map(changedAt);
  }

  /** What to store for a new catalogue, and how many entries differ from this one's. */
  replacedBy(catalogue: readonly KevEntry[], now: Date): { saved: SavedKev; total: number; changed: number } {
    const entries = new Map(catalogue.filter(({ id }) => isStorableId(id)).map((kev) => [idToNumber(kev.id), kev]));
    const changedAt = new Map(this.changedAt);
    let changed = 0;
    for (const id of new Set([...this.entries.keys(), ...entries.keys()])) {
      // As JSON, like the stored one, so that an undefined field is no difference.
      const before = this.entries.get(id),
        after = entries.has(id) ? JSON.parse(JSON.stringify(entries.get(id))) : undefined;
      if (isDeepStrictEqual(before, after)) continue;
      changed++;
      if (!before || !after || !onlyGainsFields(before, after)) changedAt.set(id, now.getTime());
    }
    return { saved: { entries: [...entries], changedAt: [...changedAt] }, total: entries.size, changed };
  }
}

/** Fields that an older format did not keep are no news. */
function onlyGainsFields(before: KevEntry, after: KevEntry): boolean {
  return isDeepStrictEqual({ ...after, ...before }, after);
}
