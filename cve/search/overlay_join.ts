import type { KevEntry } from "../record/types.ts";
import { Bitset } from "./bitset.ts";
import { Column } from "./column.ts";
import { KevIndex } from "./kev_index.ts";

/** What KEV, the PoC index and EPSS say of an id, given as a number. */
export interface Overlay {
  kevEntries: ReadonlyMap<number, KevEntry>;
  /** When each entry was added, changed or withdrawn. */
  kevChanges: ReadonlyMap<number, number>;
  hasPoc(id: number): boolean;
  epssScore(id: number): number | undefined;
}

/** The same by slot, for one state of the overlay. What takes a look at every slot waits for a search that needs it. */
export class OverlayJoin {
  readonly kev = new Bitset();
  readonly ransomware = new Bitset();
  #overlay: Overlay;
  #ids: Column;
  #kevIndex?: KevIndex;
  #poc = { slots: new Bitset(), joined: 0 };
  #epss = { scores: new Column(), joined: 0 };

  constructor(overlay: Overlay, ids: Column) {
    this.#overlay = overlay;
    this.#ids = ids;
  }

  get kevIndex(): KevIndex {
    return this.#kevIndex ??= new KevIndex(this.#overlay.kevEntries);
  }

  poc(slotCount: number): Bitset {
    const { slots, joined } = this.#poc, ids = this.#ids.values;
    for (let slot = slotCount - 1; slot >= joined; slot--) if (this.#overlay.hasPoc(ids[slot])) slots.set(slot);
    this.#poc.joined = slotCount;
    return slots;
  }

  epss(slotCount: number): Column {
    const { scores, joined } = this.#epss, ids = this.#ids.values;
    for (let slot = slotCount - 1; slot >= joined; slot--) {
      // Shifted, so that a record with no score comes after one that scores 0.
      const score = this.#overlay.epssScore(ids[slot]);
      scores.set(slot, score === undefined ? 0 : score + 1);
    }
    this.#epss.joined = slotCount;
    return scores;
  }

  addKev(slot: number, id: number): void {
    const entry = this.#overlay.kevEntries.get(id);
    if (entry) this.kev.set(slot);
    if (entry?.ransomware) this.ransomware.set(slot);
  }
}
