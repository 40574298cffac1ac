import { withRetries } from "../storage/mod.ts";
import { checkRoom, draftGrant, type Grant } from "./grant.ts";
import { draftKey, type IssuedKey, type NewKey } from "./key_request.ts";
import { endedBy, keyState } from "./key_state.ts";
import { type StoredCounters, useOf } from "./limits.ts";
import { type KeyRecord, listRecords, readRecords, TABLES, updateRecord } from "./records.ts";
import { MAX_ROSTER_KEYS, readKeys, readRoster, readStoredKeys, type Roster, settle } from "./roster.ts";
import {
  checkSecretIsCurrent,
  readLiveLine,
  type RotatedKey,
  rotateKey,
  type Rotation,
  SecretError,
} from "./rotation.ts";
import { generateToken, readPrefix } from "./token.ts";
import type { Account, ApiKey, Clock, UsedKey } from "./types.ts";

export class Keys {
  readonly #kv: Deno.Kv;
  readonly #now: Clock;

  constructor(kv: Deno.Kv, now: Clock) {
    this.#kv = kv;
    this.#now = now;
  }

  /** Also creates the account on its first use. Throws a RangeError for an unusable request. */
  async create(request: NewKey): Promise<IssuedKey> {
    const draft = draftKey(request, this.#now());
    while (true) {
      const account = await withRetries(() => this.#kv.get([TABLES.accounts, draft.account]));
      const roster = account.value === null ? null : await readRoster(this.#kv, draft.account);
      if (roster && roster.prefixes.length >= MAX_ROSTER_KEYS) {
        throw new RangeError(`An account holds at most ${MAX_ROSTER_KEYS} keys. Use another account.`);
      }
      const issued = await this.#insert(draft, { roster });
      if (issued) return issued;
    }
  }

  /**
   * Creates a key on behalf of another, in its account. Throws a GrantError for what `maker` may not give, and a
   * SecretError when it has ended or been rotated since it was admitted.
   */
  async grant(maker: ApiKey, request: Grant): Promise<IssuedKey> {
    const now = this.#now();
    const draft = draftGrant(request, { maker, now });
    while (true) {
      const makers = await readLiveLine(this.#kv, maker, this.#now());
      if (!makers) throw new SecretError("caller_ended");
      checkSecretIsCurrent(maker, makers);
      const roster = await readRoster(this.#kv, maker.account);
      const keys = await readKeys(this.#kv, roster.prefixes);
      const evicted = checkRoom(keys, (key) => keyState(key, now) !== "active");
      const issued = await this.#insert(draft, { roster, evicted, makers });
      if (issued) return issued;
    }
  }

  /** Creates a key only if there never was one. Of several processes that start together, one gets it. */
  async createFirst(request: NewKey): Promise<IssuedKey | null> {
    const found = await withRetries(() => Array.fromAsync(this.#kv.list({ prefix: [TABLES.keys] }, { limit: 1 })));
    return found.length > 0 ? null : await this.#insert(draftKey(request, this.#now()), { roster: null });
  }

  /** Of one account or of all. Oldest first, revoked and expired ones included. */
  async list(account?: string): Promise<ApiKey[]> {
    if (account !== undefined) return await readKeys(this.#kv, (await readRoster(this.#kv, account)).prefixes);
    return settle((await listRecords<KeyRecord>(this.#kv, TABLES.keys)).map(({ key }) => key));
  }

  async withUse(keys: readonly ApiKey[]): Promise<UsedKey[]> {
    const counters = await readRecords<StoredCounters>(this.#kv, TABLES.counters, keys.map(({ prefix }) => prefix));
    const now = this.#now();
    return keys.map((key, at) => ({ ...key, ...useOf(counters[at], now) }));
  }

  /** Returns null when there is no such key. Throws a SecretError for one that cannot be rotated. */
  async rotate(prefixOrToken: string, rotation: Rotation = {}): Promise<RotatedKey | null> {
    const prefix = readPrefix(prefixOrToken);
    return prefix === null ? null : await rotateKey(this.#kv, prefix, { ...rotation, now: this.#now() });
  }

  /** The keys that the revocation of this one ended, oldest first. */
  async revokedWith({ prefix, account }: ApiKey): Promise<ApiKey[]> {
    const { prefixes } = await readRoster(this.#kv, account);
    return settle(endedBy(prefix, await readStoredKeys(this.#kv, prefixes)));
  }

  /** Returns null when there is no such key. Revoking again keeps the first date. */
  async revoke(prefixOrToken: string): Promise<ApiKey | null> {
    const prefix = readPrefix(prefixOrToken);
    if (prefix === null) return null;
    const revoked = await updateRecord<KeyRecord>(this.#kv, {
      at: [TABLES.keys, prefix],
      change: (record) => ({ ...record, key: { ...record.key, revokedAt: record.key.revokedAt ?? this.#now() } }),
    });
    return revoked?.key ?? null;
  }

  /** Without a roster it creates the account. Returns null when the prefix is taken or what was read has changed. */
  async #insert(
    draft: Omit<ApiKey, "prefix">,
    { roster, evicted, makers = [] }: { roster: Roster | null; evicted?: ApiKey; makers?: Deno.AtomicCheck[] },
  ): Promise<IssuedKey | null> {
    const { token, prefix, secretSha256 } = generateToken();
    const key = { prefix, ...draft };
    const inserts: [Deno.KvKey, KeyRecord | Account][] = [[[TABLES.keys, prefix], { key, secretSha256 }]];
    if (!roster) {
      inserts.push([[TABLES.accounts, key.account], { name: key.account, createdAt: key.createdAt, disabledAt: null }]);
    }
    const operation = this.#kv.atomic().check(...makers);
    for (const [at, record] of inserts) operation.check({ key: at, versionstamp: null }).set(at, record);
    const rosterAt = [TABLES.rosters, key.account];
    operation.check({ key: rosterAt, versionstamp: roster?.versionstamp ?? null })
      .set(rosterAt, [...roster?.prefixes.filter((other) => other !== evicted?.prefix) ?? [], prefix]);
    if (evicted) {
      operation.delete([TABLES.keys, evicted.prefix]).delete([TABLES.counters, evicted.prefix])
        .max([TABLES.evictions, evicted.makers!.at(-1)!], BigInt(evicted.createdAt.getTime()));
    }
    const { ok } = await withRetries(() => operation.commit());
    return ok ? { token, key } : null;
  }
}
