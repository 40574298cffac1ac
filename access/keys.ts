import { withRetries } from "../storage/mod.ts";
import { checkRoom, draftGrant, type Grant } from "./grant.ts";
import { draftKey, type IssuedKey, type NewKey } from "./key_request.ts";
import { type KeyRecord, listRecords, TABLES, updateRecord } from "./records.ts";
import { MAX_ROSTER_KEYS, readKeys, readRoster, type Roster, settle } from "./roster.ts";
import { generateToken, readPrefix } from "./token.ts";
import type { Account, ApiKey, Clock } from "./types.ts";

export function keyState(key: ApiKey, now: Date): "active" | "revoked" | "expired" {
  if (key.revokedAt !== null) return "revoked";
  return key.expiresAt !== null && key.expiresAt <= now ? "expired" : "active";
}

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

  /** Creates a key on behalf of another, in its account. Throws a GrantError for what `maker` may not give. */
  async grant(maker: ApiKey, request: Grant): Promise<IssuedKey> {
    const now = this.#now();
    const draft = draftGrant(request, { maker, now });
    while (true) {
      const roster = await readRoster(this.#kv, maker.account);
      const keys = await readKeys(this.#kv, roster.prefixes);
      const evicted = checkRoom(keys, (key) => keyState(key, now) !== "active");
      const issued = await this.#insert(draft, { roster, evicted });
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

  /** Without a roster it creates the account. Returns null when the prefix is taken or the account has just changed. */
  async #insert(
    draft: Omit<ApiKey, "prefix">,
    { roster, evicted }: { roster: Roster | null; evicted?: ApiKey },
  ): Promise<IssuedKey | null> {
    const { token, prefix, secretSha256 } = generateToken();
    const key = { prefix, ...draft };
    const inserts: [Deno.KvKey, KeyRecord | Account][] = [[[TABLES.keys, prefix], { key, secretSha256 }]];
    if (!roster) {
      inserts.push([[TABLES.accounts, key.account], { name: key.account, createdAt: key.createdAt, disabledAt: null }]);
    }
    const operation = this.#kv.atomic();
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
