import { timingSafeEqual } from "node:crypto";
import { isLocked, KV_DEADLINE_MS, pauseForLock, withDeadline } from "../storage/mod.ts";
import { keyState } from "./keys.ts";
import { type Counters, currentCounters, spend } from "./limits.ts";
import { type KeyRecord, TABLES } from "./records.ts";
import { parseToken } from "./token.ts";
import type { Account, Admission, Clock } from "./types.ts";

const INVALID: Admission = { kind: "refused", reason: "invalid_api_key" };

interface WaitingCall {
  secretSha256: Uint8Array;
  /** On the `performance.now()` scale. */
  deadline: number;
  resolve(admission: Admission): void;
  reject(error: unknown): void;
}

interface Standing {
  record: KeyRecord;
  account: Account | null;
  counters: Deno.KvEntryMaybe<Counters>;
}

/**
 * Admits calls, with limits that are exact across processes.
 *
 * A check-and-set for each call collapses under contention, so all the waiting calls of one key share one read and one
 * commit. A batch is closed before its read begins: no call is judged on what was read before it arrived.
 */
export class Gate {
  readonly #kv: Deno.Kv;
  readonly #now: Clock;
  /** By prefix, only while a batch of that key is under way. */
  readonly #queues = new Map<string, WaitingCall[]>();
  /** A key never changes account, and knowing it lets one read fetch everything. Holds stored keys only. */
  readonly #accountNames = new Map<string, string>();

  constructor(kv: Deno.Kv, now: Clock) {
    this.#kv = kv;
    this.#now = now;
  }

  admit(token: string): Promise<Admission> {
    const credential = parseToken(token);
    if (credential === null) return Promise.resolve(INVALID);
    const { prefix, secretSha256 } = credential;
    return new Promise((resolve, reject) => {
      const call = { secretSha256, deadline: performance.now() + KV_DEADLINE_MS, resolve, reject };
      const queue = this.#queues.get(prefix);
      if (queue) queue.push(call);
      else this.#drain(prefix, [call]);
    });
  }

  async #drain(prefix: string, queue: WaitingCall[]): Promise<void> {
    this.#queues.set(prefix, queue);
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

  /** One admission for each call, or null when the counters changed between the read and the commit. */
  async #judge(prefix: string, batch: readonly WaitingCall[]): Promise<Admission[] | null> {
    const standing = await this.#read(prefix);
    if (standing === null) return batch.map(() => INVALID);
    const { key, secretSha256 } = standing.record;
    const now = this.#now();
    const refusal = refusalOf(standing, now);
    const counters = currentCounters(standing.counters.value, now);
    const admissions = batch.map((call) =>
      timingSafeEqual(call.secretSha256, secretSha256) ? refusal ?? spend(counters, { key, now }) : INVALID
    );
    if (!admissions.some(({ kind }) => kind === "admitted")) return admissions;
    const { ok } = await this.#kv.atomic().check(standing.counters).set(standing.counters.key, counters).commit();
    return ok ? admissions : null;
  }

  async #read(prefix: string): Promise<Standing | null> {
    const accountName = this.#accountNames.get(prefix) ?? await this.#learnAccountName(prefix);
    if (accountName === null) return null;
    const [{ value: record }, { value: account }, counters] = await this.#kv.getMany<[KeyRecord, Account, Counters]>([
      [TABLES.keys, prefix],
      [TABLES.accounts, accountName],
      [TABLES.counters, prefix],
    ]);
    return record && { record, account, counters };
  }

  async #learnAccountName(prefix: string): Promise<string | null> {
    const { value: record } = await this.#kv.get<KeyRecord>([TABLES.keys, prefix]);
    if (record === null) return null;
    this.#accountNames.set(prefix, record.key.account);
    return record.key.account;
  }
}

function refusalOf({ record, account }: Standing, now: Date): Admission | null {
  const state = keyState(record.key, now);
  if (state !== "active") return { kind: "refused", reason: `${state}_api_key` };
  return account?.disabledAt === null ? null : { kind: "refused", reason: "account_disabled" };
}
