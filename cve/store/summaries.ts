import { readAll } from "../../storage/mod.ts";
import { mergeOrigins } from "../record/merge.ts";
import type { CveSummaryFacts, StoredCve } from "../record/types.ts";
import { KEYS } from "./keys.ts";
import type { Overlays } from "./overlays.ts";

/** About 25 MB. */
const MAX_CACHED_SUMMARIES = 10_000;

/**
 * Reads records without their ranges, and KEV's stubs, joined with the overlays. Those shown last are kept: most searches
 * show the same ones, and a KV read is slow and billed.
 */
export class Summaries {
  #kv: Deno.Kv;
  #overlays: Overlays;
  /** Least recently used first. */
  #cached = new Map<string, CveSummaryFacts>();
  #changes = 0;

  constructor(kv: Deno.Kv, overlays: Overlays) {
    this.#kv = kv;
    this.#overlays = overlays;
  }

  /** Those that exist, in the order given. */
  async read(ids: readonly string[]): Promise<CveSummaryFacts[]> {
    const changesBefore = this.#changes;
    const cached = ids.map((id) => this.#cached.get(id));
    const fetched = await this.#fetch(ids.filter((_, at) => !cached[at]));
    const found = ids.map((id, at) => cached[at] ?? fetched.get(id)).filter((facts) => facts !== undefined);
    // What was read while a change came in may already be old.
    if (this.#changes === changesBefore) { for (const facts of found) this.#keep(facts); }
    return found;
  }

  /** Forgets these ids, or all. */
  forget(ids: Iterable<string> = this.#cached.keys()): void {
    this.#changes++;
    for (const id of ids) this.#cached.delete(id);
  }

  async #fetch(ids: string[]): Promise<Map<string, CveSummaryFacts>> {
    const fetched = new Map<string, CveSummaryFacts>();
    if (!ids.length) return fetched;
    for (const [at, stored] of (await readAll<StoredCve>(this.#kv, ids.map(KEYS.record))).entries()) {
      const record = stored ? mergeOrigins(stored) : this.#overlays.stubFor(ids[at]);
      if (record) fetched.set(ids[at], this.#overlays.join(record));
    }
    return fetched;
  }

  #keep(facts: CveSummaryFacts): void {
    this.#cached.delete(facts.id);
    this.#cached.set(facts.id, facts);
    if (this.#cached.size > MAX_CACHED_SUMMARIES) this.#cached.delete(this.#cached.keys().next().value!);
  }
}
