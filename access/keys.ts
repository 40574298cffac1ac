import { withRetries } from "../storage/mod.ts";
import { draftKey, type IssuedKey, type NewKey } from "./key_request.ts";
import { type KeyRecord, listRecords, TABLES, updateRecord } from "./records.ts";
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
      const issued = await this.#insert(draft, { withAccount: account.value === null });
      if (issued) return issued;
    }
  }

  /** Creates a key only if there never was one. Of several processes that start together, one gets it. */
  async createFirst(request: NewKey): Promise<IssuedKey | null> {
    const found = await withRetries(() => Array.fromAsync(this.#kv.list({ prefix: [TABLES.keys] }, { limit: 1 })));
    return found.length > 0 ? null : await this.#insert(draftKey(request, this.#now()), { withAccount: true });
  }

  /** Oldest first, revoked and expired ones included. */
  async list(): Promise<ApiKey[]> {
    const records = await listRecords<KeyRecord>(this.#kv, TABLES.keys);
    return records.map(({ key }) => key).sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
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

  /** Returns null when the prefix is taken, or when another process has just created the account. */
  async #insert(draft: Omit<ApiKey, "prefix">, { withAccount }: { withAccount: boolean }): Promise<IssuedKey | null> {
    const { token, prefix, secretSha256 } = generateToken();
    const key = { prefix, ...draft };
    const inserts: [Deno.KvKey, KeyRecord | Account][] = [[[TABLES.keys, prefix], { key, secretSha256 }]];
    if (withAccount) {
      inserts.push([[TABLES.accounts, key.account], { name: key.account, createdAt: key.createdAt, disabledAt: null }]);
    }
    const operation = this.#kv.atomic();
    for (const [at, record] of inserts) operation.check({ key: at, versionstamp: null }).set(at, record);
    const { ok } = await withRetries(() => operation.commit());
    return ok ? { token, key } : null;
  }
}
