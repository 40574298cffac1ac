import { readAll } from "../../storage/mod.ts";
import { mergeOrigins } from "../record/merge.ts";
import type { CveRecord, StoredCve } from "../record/types.ts";
import { KEYS } from "./keys.ts";

/** About 25 MB. */
const MAX_CACHED_RECORDS = 10_000;

/** The records that searches showed last, without their ranges. Most searches show the same recent ones, and a KV read is slow and billed. */
export class RecordCache {
  #kv: Deno.Kv;
  /** Least recently used first. */
  #records = new Map<string, CveRecord>();
  #changes = 0;

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
  }

  async read(ids: readonly string[]): Promise<CveRecord[]> {
    const found = new Map(ids.map((id) => [id, this.#records.get(id)]));
    const changesBefore = this.#changes;
    const missing = ids.filter((id) => !found.get(id));
    for (const stored of await readAll<StoredCve>(this.#kv, missing.map(KEYS.record))) {
      if (stored) found.set(stored.id, mergeOrigins(stored));
    }
    const records = [...found.values()].filter((record) => record !== undefined);
    // What was read while a change came in may already be old.
    if (this.#changes === changesBefore) { for (const record of records) this.#keep(record); }
    return records;
  }

  /** Forgets these ids, or all. */
  forget(ids: Iterable<string> = this.#records.keys()): void {
    this.#changes++;
    for (const id of ids) this.#records.delete(id);
  }

  #keep(record: CveRecord): void {
    this.#records.delete(record.id);
    this.#records.set(record.id, record);
    if (this.#records.size > MAX_CACHED_RECORDS) this.#records.delete(this.#records.keys().next().value!);
  }
}
