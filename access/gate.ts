import { timingSafeEqual } from "node:crypto";
import { isLocked, KV_DEADLINE_MS, pauseForLock, withDeadline } from "../storage/mod.ts";
import { keyState } from "./key_state.ts";
import { currentCounters, spend, spendWithReserve, type StoredCounters, usageOf } from "./limits.ts";
import { type KeyRecord, TABLES } from "./records.ts";
import { parseToken } from "./token.ts";
import type { Account, Admission, Clock, Waiver } from "./types.ts";

const INVALID: Admission = { kind: "refused", reason: "invalid_api_key" };

interface WaitingCall {
  secretSha256: Uint8Array;
  waiver?: Waiver;
  /** On the `performance.now()` scale. */
  deadline: number;
  resolve(admission: Admission): void;
  reject(error: unknown): void;
}

/** A key's account, then the records and counters of the key and of each of its makers, as of some moment. */
interface Standing {
  account: Deno.KvEntryMaybe<Account>;
  records: Deno.KvEntry<KeyRecord>[];
  counters: Deno.KvEntryMaybe<StoredCounters>[];
}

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
  /** By the prefix of a family's first maker, only while a key that descends from it is being counted. */
  readonly #turns = new Map<string, Promise<unknown>>();

  constructor(kv: Deno.Kv, now: Clock) {
    this.#kv = kv;
    this.#now = now;
  }

  admit(token: string, waiver?: Waiver): Promise<Admission> {
    const credential = parseToken(token);
    if (credential === null) return Promise.resolve(INVALID);
    const { prefix, secretSha256 } = credential;
    return new Promise((resolve, reject) => {
      const call = { secretSha256, waiver, deadline: performance.now() + KV_DEADLINE_MS, resolve, reject };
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
        const admissions = await withDeadline(this.#judgeInTurn(prefix, batch), remainingMs);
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

  /** Keys that share counters take turns, or a busy one would make the commits of the others fail again and again. */
  #judgeInTurn(prefix: string, batch: readonly WaitingCall[]): Promise<Admission[] | null> {
    const family = this.#lastSeen.get(prefix)?.records[0].value.key.makers?.at(-1) ?? prefix;
    const previous = this.#turns.get(family);
    if (family === prefix && !previous) return this.#judge(prefix, batch);
    const judged = Promise.resolve(previous).then(() => this.#judge(prefix, batch));
    const turn: Promise<unknown> = withDeadline(judged, KV_DEADLINE_MS).catch(() => {}).then(() => {
      if (this.#turns.get(family) === turn) this.#turns.delete(family);
    });
    this.#turns.set(family, turn);
    return judged;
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
    const { account, records, counters: stored } = standing;
    const { key, secretSha256, replaced } = records[0].value;
    const now = this.#now();
    const refusal = refusalOf(standing, now);
    const meters = records.map(({ value }, at) => ({
      key: value.key,
      counters: currentCounters(stored[at].value, now),
    }));
    let hasCounted = false;
    const admissions = batch.map((call): Admission => {
      const isCurrent = timingSafeEqual(call.secretSha256, secretSha256);
      if (
        !isCurrent && !(replaced && now < replaced.until && timingSafeEqual(call.secretSha256, replaced.secretSha256))
      ) return INVALID;
      if (refusal) return refusal;
      const waiver = call.waiver && key.scopes.includes(call.waiver.scope) ? call.waiver.kind : null;
      let admission: Admission;
      if (waiver === "uncounted") admission = { kind: "admitted", key, usage: usageOf(meters) };
      else {
        // A replaced secret may have leaked, and must not use up the reserve of the new one.
        admission = waiver === "reserve" && isCurrent ? spendWithReserve(meters, now) : spend(meters, now);
        hasCounted ||= admission.kind === "admitted";
      }
      return isCurrent || admission.kind !== "admitted" ? admission : { ...admission, hasOldSecret: true };
    });
    if (!hasCounted) return isFresh ? admissions : null;
    const operation = this.#kv.atomic().check(account, ...records, ...stored);
    stored.forEach(({ key }, at) => operation.set(key, meters[at].counters));
    const result = await operation.commit();
    if (!result.ok) return null;
    standing.counters = stored.map(({ key }, at) => ({
      key,
      value: meters[at].counters,
      versionstamp: result.versionstamp,
    }));
    // The commit has checked the account, so this is its policy as of now.
    const policy = account.value?.policy;
    return policy ? admissions.map((one) => one.kind === "admitted" ? { ...one, policy } : one) : admissions;
  }

  async #read(prefix: string): Promise<Standing | null> {
    // A key never changes account or makers, and knowing them lets one read fetch everything.
    const known = this.#lastSeen.get(prefix)?.records[0] ?? await this.#kv.get<KeyRecord>([TABLES.keys, prefix]);
    if (known.value === null) return null;
    const line = [prefix, ...known.value.key.makers ?? []];
    const [account, ...entries] = await this.#kv.getMany([
      [TABLES.accounts, known.value.key.account],
      ...line.map((member) => [TABLES.keys, member]),
      ...line.map((member) => [TABLES.counters, member]),
    ]);
    const records = entries.splice(0, line.length);
    if (records.some(({ value }) => value === null)) {
      this.#lastSeen.delete(prefix);
      return null;
    }
    const standing = { account, records, counters: entries } as Standing;
    this.#lastSeen.set(prefix, standing);
    return standing;
  }
}

function refusalOf({ account, records }: Standing, now: Date): Admission | null {
  for (const { value } of records) {
    const state = keyState(value.key, now);
    if (state !== "active") return { kind: "refused", reason: `${state}_api_key` };
  }
  return account.value?.disabledAt === null ? null : { kind: "refused", reason: "account_disabled" };
}
