import { withRetries } from "../../storage/mod.ts";
import { STATE_KEY, type SyncState } from "./state.ts";

const LEASE_KEY = ["cve", "sync", "lease"];
/** How long a killed holder keeps the others waiting. */
const LEASE_MS = 15_000;
const RENEW_MS = 3000;

interface Held {
  owner: string;
  expiresAt: number;
}

export async function isLeased(kv: Deno.Kv, now: Date): Promise<boolean> {
  return isLive((await withRetries(() => kv.get<Held>(LEASE_KEY))).value, now);
}

/** An expiry far ahead comes from a clock that was wrong, and must not block the sync until then. */
function isLive(held: Held | null, now: Date): boolean {
  const leftMs = (held?.expiresAt ?? 0) - now.getTime();
  return leftMs > 0 && leftMs < 10 * LEASE_MS;
}

/** The right to sync, held by one process of a database at a time. It renews itself until it is disposed of. */
export class Lease {
  #kv: Deno.Kv;
  #now: () => Date;
  #owner = crypto.randomUUID();
  #loss = new AbortController();
  #turn: Promise<unknown> = Promise.resolve();
  #timer?: ReturnType<typeof setInterval>;

  private constructor(kv: Deno.Kv, now: () => Date) {
    this.#kv = kv;
    this.#now = now;
  }

  /** Null when another holds it. */
  static async take(kv: Deno.Kv, now: () => Date): Promise<Lease | null> {
    const lease = new Lease(kv, now);
    if (!await lease.#commit((held) => isLive(held, now()) ? null : lease.#renewal())) return null;
    // A renewal that fails is made up for by the next one, or noticed as a loss.
    lease.#timer = setInterval(() => lease.save().catch(() => {}), RENEW_MS);
    return lease;
  }

  /** Aborts when another process has taken over. */
  get lost(): AbortSignal {
    return this.#loss.signal;
  }

  /** Renews the lease and writes the state in one commit, so that a former holder cannot move a cursor. */
  async save(state?: SyncState): Promise<void> {
    const isSaved = await this.#commit((held) => {
      if (held?.owner !== this.#owner) return null;
      return state ? this.#renewal().set(STATE_KEY, state) : this.#renewal();
    });
    if (!isSaved) this.#loss.abort(new Error("Another process took over the sync."));
    this.lost.throwIfAborted();
  }

  async [Symbol.asyncDispose](): Promise<void> {
    clearInterval(this.#timer);
    // If this fails, the lease expires.
    await this.#commit((held) => held?.owner === this.#owner ? this.#kv.atomic().delete(LEASE_KEY) : null)
      .catch(() => {});
  }

  #renewal(): Deno.AtomicOperation {
    return this.#kv.atomic().set(LEASE_KEY, { owner: this.#owner, expiresAt: this.#now().getTime() + LEASE_MS });
  }

  #commit(plan: (held: Held | null) => Deno.AtomicOperation | null): Promise<boolean> {
    const attempt = async () => {
      const entry = await this.#kv.get<Held>(LEASE_KEY);
      return (await plan(entry.value)?.check(entry).commit())?.ok ?? false;
    };
    const result = this.#turn.then(() => withRetries(attempt, LEASE_MS));
    this.#turn = result.catch(() => {});
    return result;
  }
}
