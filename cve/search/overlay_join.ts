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

/** The same by slot, for one state of the overlay. */
export class OverlayJoin {
  readonly kev = new Bitset();
  readonly ransomware = new Bitset();
  readonly poc = new Bitset();
  readonly epss = new Column();
  #overlay: Overlay;
  #kevIndex?: KevIndex;

  constructor(overlay: Overlay) {
    this.#overlay = overlay;
  }

  get kevIndex(): KevIndex {
    return this.#kevIndex ??= new KevIndex(this.#overlay.kevEntries);
  }

  addScores(slot: number, id: number): void {
    if (this.#overlay.hasPoc(id)) this.poc.set(slot);
    // Shifted, so that a record with no score comes after one that scores 0.
    const score = this.#overlay.epssScore(id);
    this.epss.set(slot, score === undefined ? 0 : score + 1);
  }

  addKev(slot: number, id: number): void {
    const entry = this.#overlay.kevEntries.get(id);
    if (entry) this.kev.set(slot);
    if (entry?.ransomware) this.ransomware.set(slot);
  }
}
