import { withRetries } from "../storage/mod.ts";
import type { Patience } from "./timing.ts";

/** How long a killed holder keeps the others waiting. */
const LEASE_MS = 15_000;
const RENEW_MS = 3000;
const POLL_MS = 1000;

interface Terms {
  /** Where the lease is kept. Each kind of sync has its own. */
  key: Deno.KvKey;
  now(): Date;
}

interface Held {
  owner: string;
  expiresAt: number;
}

export async function isLeased(kv: Deno.Kv, { key, now }: { key: Deno.KvKey; now: Date }): Promise<boolean> {
  return isLive((await withRetries(() => kv.get<Held>(key))).value, now);
}

/** An expiry far ahead comes from a clock that was wrong, and must not block the sync until then. */
function isLive(held: Held | null, now: Date): boolean {
  const leftMs = (held?.expiresAt ?? 0) - now.getTime();
  return leftMs > 0 && leftMs < 10 * LEASE_MS;
}

/** The right to sync, held by one process of a database at a time. It renews itself until it is disposed of. */
export class Lease {
  #kv: Deno.Kv;
  #key: Deno.KvKey;
  #now: () => Date;
  #owner = crypto.randomUUID();
  #loss = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();
  #timer?: ReturnType<typeof setInterval>;

  private constructor(kv: Deno.Kv, { key, now }: Terms) {
    this.#key = key;
    this.#kv = kv;
    this.#now = now;
  }

  /** Null when another holds it. */
  static async take(kv: Deno.Kv, { key, now }: Terms): Promise<Lease | null> {
    const lease = new Lease(kv, { key, now });
    if (!await lease.#commit((held) => isLive(held, now()) ? null : lease.#renewal())) return null;
    // A renewal that fails is made up for by the next one, or noticed as a loss.
    lease.#timer = setInterval(() => lease.save().catch(() => {}), RENEW_MS);
    return lease;
  }

  static async waitFor(kv: Deno.Kv, { key, now, wait, report, signal }: Terms & Patience): Promise<Lease> {
    for (let tries = 0;; tries++) {
      signal?.throwIfAborted();
      const lease = await Lease.take(kv, { key, now });
      if (lease) return lease;
      if (tries === 0) report("Waiting for another sync of this database to end.");
      await wait(POLL_MS, signal);
    }
  }

  /** Aborts when another process has taken over. */
  get lost(): AbortSignal {
    return this.#loss.signal;
  }

  /** Renews the lease and writes in one commit, so that a former holder can change nothing. */
  save(entries: readonly (readonly [Deno.KvKey, unknown])[] = []): Promise<void> {
    return this.#write((renewal) => entries.reduce((operation, [key, value]) => operation.set(key, value), renewal));
  }

  delete(keys: readonly Deno.KvKey[]): Promise<void> {
    return this.#write((renewal) => keys.reduce((operation, key) => operation.delete(key), renewal));
  }

  async #write(extend: (renewal: Deno.AtomicOperation) => Deno.AtomicOperation): Promise<void> {
    const isSaved = await this.#commit((held) => held?.owner === this.#owner ? extend(this.#renewal()) : null);
    if (!isSaved) this.#loss.abort(new Error("Another process took over the sync."));
    this.lost.throwIfAborted();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#timer);
    // If this fails, the lease expires.
    await this.#commit((held) => held?.owner === this.#owner ? this.#kv.atomic().delete(this.#key) : null)
      .catch(() => {});
  }

  #renewal(): Deno.AtomicOperation {
    return this.#kv.atomic().set(this.#key, { owner: this.#owner, expiresAt: this.#now().getTime() + LEASE_MS });
  }

  #commit(plan: (held: Held | null) => Deno.AtomicOperation | null): Promise<boolean> {
    const attempt = async () => {
      const entry = await this.#kv.get<Held>(this.#key);
      return (await plan(entry.value)?.check(entry).commit())?.ok ?? false;
    };
    const result = this.#turn.then(() => withRetries(attempt, LEASE_MS));
    this.#turn = result.catch(() => {});
    return result;
  }
}
