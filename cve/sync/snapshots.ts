import type { CveStore } from "../store/mod.ts";

/** The store saves no snapshot for fewer changes. */
const MIN_CHANGES = 5000;
const PERIOD_MS = 120_000;

/**
 * Says when a run saves the indexes: every two minutes, and whenever it has written as many records as the last
 * snapshot holds. An instance that is killed early thus leaves one, and the early ones together cost a single full one.
 */
export class Snapshots {
  #store: CveStore;
  #now: () => Date;
  #changesLeft = MIN_CHANGES;
  #dueAtMs = Infinity;

  constructor({ store, now }: { store: CveStore; now(): Date }) {
    this.#store = store;
    this.#now = now;
  }

  async save(): Promise<void> {
    await this.#store.checkpoint();
    this.#changesLeft = Math.max(MIN_CHANGES, (await this.#store.counts()).total);
    this.#dueAtMs = this.#now().getTime() + PERIOD_MS;
  }

  async noteChanges(count: number): Promise<void> {
    this.#changesLeft -= count;
    if (this.#changesLeft <= 0 || this.#now().getTime() >= this.#dueAtMs) await this.save();
  }
}
