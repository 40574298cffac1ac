import { timingSafeEqual } from "node:crypto";
import { isLocked, KV_DEADLINE_MS, pauseForLock, withDeadline } from "../storage/mod.ts";
import { keyState } from "./keys.ts";
import { type Counters, currentCounters, spend } from "./limits.ts";
import { type KeyRecord, TABLES } from "./records.ts";
import { parseToken } from "./token.ts";
import type { Account, Admission, Clock } from "./types.ts";

const INVALID: Admission = { kind: "refused", reason: "invalid_api_key" };
const LINGER_MS = 4;

interface WaitingCall {
  secretSha256: Uint8Array;
  /** On the `performance.now()` scale. */
  deadline: number;
  resolve(admission: Admission): void;
  reject(error: unknown): void;
}

/** The key, its account and its counters, as of some moment. */
type Standing = [Deno.KvEntry<KeyRecord>, Deno.KvEntryMaybe<Account>, Deno.KvEntryMaybe<Counters>];

/**
 * Admits calls, with limits that are exact across processes.
 *
 * A check-and-set for each call collapses under contention, so all the waiting calls of one key share one commit. It is
 * first tried on what the last batch left, and checks that none of that has changed; any other answer needs a fresh
 * read. A batch is closed before either begins, so a revocation holds from the next call.
 */
export class Gate {
  readonly #kv: Deno.Kv;
  readonly #now: Clock;
  /** By prefix, only while a batch of that key is under way. */
  readonly #queues = new Map<string, WaitingCall[]>();
  /** By prefix, for stored keys only. */
  readonly #lastSeen = new Map<string, Standing>();

  constructor(kv: Deno.Kv, now: Clock) {
    this.#kv = kv;
    this.#now = now;
  }

  /** A call that `isInNoHurry` lingers a moment, so that later ones share its commit. */
  admit(token: string, { isInNoHurry = false } = {}): Promise<Admission> {
    const credential = parseToken(token);
    if (credential === null) return Promise.resolve(INVALID);
    const { prefix, secretSha256 } = credential;
    return new Promise((resolve, reject) => {
      const call = { secretSha256, deadline: performance.now() + KV_DEADLINE_MS, resolve, reject };
      const queue = this.#queues.get(prefix);
      if (queue) queue.push(call);
      else this.#drain(prefix, { queue: [call], isInNoHurry });
    });
  }

  async #drain(prefix: string, { queue, isInNoHurry }: { queue: WaitingCall[]; isInNoHurry: boolean }): Promise<void> {
    this.#queues.set(prefix, queue);
    if (isInNoHurry) await new Promise((resolve) => setTimeout(resolve, LINGER_MS));
    let batch: WaitingCall[] = [];
    while (batch.length + queue.length > 0) {
      batch = batch.concat(queue.splice(0));
      try {
        const remainingMs = batch[0].deadline - performance.now();
        if (remainingMs <= 0) throw new Error("The database was too busy to count the call in time");
        const admissions = await withDeadline(this.#judge(prefix, batch), remainingMs);
        // Another process counted first: the batch goes again, with the calls that arrived meanwhile.
        if (admissions === null) continue;
        batch.forEach((call, index) => call.resolve(admissions[index]));
      } catch (error) {
        if (isLocked(error)) {
          await pauseForLock();
          continue;
        }
        for (const call of batch) call.reject(error);
      }
      batch = [];
    }
    this.#queues.delete(prefix);
  }

  /** One admission for each call, or null when the key's standing changed between the read and the commit. */
  async #judge(prefix: string, batch: readonly WaitingCall[]): Promise<Admission[] | null> {
    const remembered = this.#lastSeen.get(prefix);
    const admissions = remembered && await this.#count(batch, { standing: remembered, isFresh: false });
    if (admissions) return admissions;
    const standing = await this.#read(prefix);
    return standing ? await this.#count(batch, { standing, isFresh: true }) : batch.map(() => INVALID);
  }

  async #count(
    batch: readonly WaitingCall[],
    { standing, isFresh }: { standing: Standing; isFresh: boolean },
  ): Promise<Admission[] | null> {
    const [record, , stored] = standing;
    const { key, secretSha256 } = record.value;
    const now = this.#now();
    const refusal = refusalOf(standing, now);
    const counters = currentCounters(stored.value, now);
    const admissions = batch.map((call) =>
      timingSafeEqual(call.secretSha256, secretSha256) ? refusal ?? spend(counters, { key, now }) : INVALID
    );
    if (!admissions.some(({ kind }) => kind === "admitted")) return isFresh ? admissions : null;
    const result = await this.#kv.atomic().check(...standing).set(stored.key, counters).commit();
    if (!result.ok) return null;
    standing[2] = { key: stored.key, value: counters, versionstamp: result.versionstamp };
    return admissions;
  }

  async #read(prefix: string): Promise<Standing | null> {
    // A key never changes account, and knowing it lets one read fetch everything.
    const known = this.#lastSeen.get(prefix)?.[0] ?? await this.#kv.get<KeyRecord>([TABLES.keys, prefix]);
    if (known.value === null) return null;
    const [record, account, counters] = await this.#kv.getMany<[KeyRecord, Account, Counters]>([
      [TABLES.keys, prefix],
      [TABLES.accounts, known.value.key.account],
      [TABLES.counters, prefix],
    ]);
    if (record.value === null) return null;
    const standing: Standing = [record, account, counters];
    this.#lastSeen.set(prefix, standing);
    return standing;
  }
}

function refusalOf([record, account]: Standing, now: Date): Admission | null {
  const state = keyState(record.value.key, now);
  if (state !== "active") return { kind: "refused", reason: `${state}_api_key` };
  return account.value?.disabledAt === null ? null : { kind: "refused", reason: "account_disabled" };
}
