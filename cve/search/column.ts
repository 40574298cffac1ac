import { Bitset } from "./bitset.ts";

/** A number of at least 0 for each slot. Each run of 32 slots has a floor and a ceiling, which let a scan skip it whole. */
export class Column {
  values: Float64Array = new Float64Array(0);
  /** Never lowered: a ceiling that is too high only costs a look. */
  ceilings: Float64Array = new Float64Array(0);
  /** Never raised, and only of the slots that were set. */
  #floors = new Float64Array(0);

  constructor(values: Float64Array = new Float64Array(0)) {
    if (!values.length) return;
    this.#grow((values.length >>> 5) + 64);
    this.values.set(values);
    const { ceilings } = this, floors = this.#floors;
    for (let slot = 0; slot < values.length; slot++) {
      if (values[slot] > ceilings[slot >>> 5]) ceilings[slot >>> 5] = values[slot];
      if (values[slot] < floors[slot >>> 5]) floors[slot >>> 5] = values[slot];
    }
  }

  set(slot: number, value: number): void {
    const run = slot >>> 5;
    if (run >= this.ceilings.length) this.#grow(Math.ceil((run + 64) * 1.1));
    this.values[slot] = value;
    if (value > this.ceilings[run]) this.ceilings[run] = value;
    if (value < this.#floors[run]) this.#floors[run] = value;
  }

  raise(slot: number, value: number): void {
    this.set(slot, Math.max(value, this.values[slot] ?? 0));
  }

  /** The slots whose value is in `[from, to)`. */
  between(from: number, to = Infinity): Bitset {
    const { values, ceilings } = this;
    const words = new Uint32Array(ceilings.length);
    for (let run = 0; run < ceilings.length; run++) {
      if (ceilings[run] < from || this.#floors[run] >= to) continue;
      for (let slot = run * 32; slot < run * 32 + 32; slot++) {
        if (values[slot] >= from && values[slot] < to) words[run] |= 1 << slot;
      }
    }
    return new Bitset(words);
  }

  #grow(runs: number): void {
    const { values, ceilings } = this, floors = this.#floors;
    (this.values = new Float64Array(runs * 32)).set(values);
    (this.ceilings = new Float64Array(runs)).set(ceilings);
    (this.#floors = new Float64Array(runs).fill(Infinity)).set(floors);
  }
}
