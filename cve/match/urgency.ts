import { YEAR_SPAN } from "../record/id.ts";
import type { Epss } from "../record/types.ts";
import type { ProductIndex } from "./product_index.ts";

/** What KEV and EPSS say of an id. `revision` changes when they do. */
export interface Threats {
  readonly revision: number;
  kev(id: number): unknown;
  epss(id: number): Epss | null;
}

/** Orders the slots of an index by how soon to deal with them. */
export class Urgencies {
  #index: ProductIndex;
  #threats: Threats;
  /** By slot, worked out when first needed. */
  #values = new Float64Array(0);
  #revision = -1;

  constructor(index: ProductIndex, threats: Threats) {
    this.#index = index;
    this.#threats = threats;
  }

  /** The `limit` most urgent, in no order. */
  pick(slots: number[], limit: number): number[] {
    if (slots.length <= limit) return slots;
    const values = this.#valuesFor(slots), bar = barOf(slots, { values, limit });
    return slots.filter((slot) => values[slot] >= bar);
  }

  /** The places in `slots` of the `limit` most urgent, in order. */
  rank(slots: Uint32Array, limit: number): number[] {
    const values = this.#valuesFor(slots), places = [];
    const bar = barOf(slots, { values, limit });
    for (let place = 0; place < slots.length; place++) if (values[slots[place]] >= bar) places.push(place);
    return places.sort((a, b) => values[slots[b]] - values[slots[a]]).slice(0, limit);
  }

  #valuesFor(slots: ArrayLike<number>): Float64Array {
    if (this.#revision !== this.#threats.revision || this.#values.length < this.#index.slotCount) {
      this.#values = new Float64Array(Math.ceil(this.#index.slotCount * 1.1));
      this.#revision = this.#threats.revision;
    }
    const values = this.#values;
    for (let i = 0; i < slots.length; i++) values[slots[i]] ||= urgencyOf(this.#index.idAt(slots[i]), this.#threats);
    return values;
  }
}

/** Exploited first, then by EPSS at its five decimals, then the later id: 18, 8 and 26 bits of one exact number. */
function urgencyOf(id: number, threats: Threats): number {
  const epss = threats.epss(id);
  const threat = (threats.kev(id) === undefined ? 0 : 2 ** 17) + (epss ? Math.round(epss.score * 1e5) + 2 : 1);
  const year = Math.min(Math.max(Math.floor(id / YEAR_SPAN) - 1999, 0), 2 ** 8 - 1);
  return (threat * 2 ** 8 + year) * 2 ** 26 + Math.min(id % YEAR_SPAN, 2 ** 26 - 1);
}

/** The least urgency among the `limit` highest. Bare numbers sort several times faster than slots do by them. */
function barOf(slots: ArrayLike<number>, { values, limit }: { values: Float64Array; limit: number }): number {
  if (slots.length <= limit) return 0;
  const sorted = new Float64Array(slots.length);
  for (let i = 0; i < slots.length; i++) sorted[i] = values[slots[i]];
  return sorted.sort()[slots.length - limit];
}
