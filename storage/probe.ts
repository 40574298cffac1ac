import { withRetries } from "./deadline.ts";

const PROBE_KEY = ["readiness_probe"];
/** A full disk still takes a small write in the room that a failed one left. This is more than a call's commit needs. */
const PROBE_BYTES = 32 * 1024;
/** Anyone can ask, so the database is tried at most this often. */
export const PROBE_KEPT_MS = 10_000;

export type DatabasePart = "database_read" | "database_write";

interface ProbeOptions {
  onFailure?: (part: DatabasePart, error: unknown) => void;
  /** For a database that bills by size and has no disk of ours to fill. */
  isMetered?: boolean;
  /** On the `performance.now()` scale. */
  nowMs?: () => number;
}

/** Tries a read, then a write, each under the deadline of a call. */
export class DatabaseProbe {
  readonly #kv: Deno.Kv;
  readonly #options: Required<ProbeOptions>;
  #result: Promise<DatabasePart | null> = Promise.resolve(null);
  #keptUntilMs = -Infinity;

  constructor(kv: Deno.Kv, options: ProbeOptions = {}) {
    this.#kv = kv;
    this.#options = { onFailure() {}, isMetered: false, nowMs: () => performance.now(), ...options };
  }

  /** The part that fails, or null. Never rejects. Callers share a check that is under way, and then its result. */
  check(): Promise<DatabasePart | null> {
    const { nowMs } = this.#options;
    if (nowMs() >= this.#keptUntilMs) {
      this.#keptUntilMs = Infinity;
      this.#result = this.#run().finally(() => this.#keptUntilMs = nowMs() + PROBE_KEPT_MS);
    }
    return this.#result;
  }

  async #run(): Promise<DatabasePart | null> {
    let part: DatabasePart = "database_read";
    try {
      await withRetries(() => this.#kv.get(PROBE_KEY));
      part = "database_write";
      // Random, because SQLite does not write a page that stays the same.
      const filler = crypto.getRandomValues(new Uint8Array(this.#options.isMetered ? 1 : PROBE_BYTES));
      await withRetries(() => this.#kv.set(PROBE_KEY, filler));
      return null;
    } catch (error) {
      this.#options.onFailure(part, error);
      return part;
    }
  }
}
