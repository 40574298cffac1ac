import { withRetries } from "../storage/mod.ts";
import { checkName } from "./key_request.ts";
import type { ApiKey } from "./types.ts";

/** The first part of every KV key of this folder. A change that stored records cannot meet is a new format version. */
export const TABLES = {
  keys: "keys",
  accounts: "accounts",
  counters: "counters",
  calls: "calls",
  rosters: "rosters",
  /** By a family's first maker: when its newest evicted key was made, so that no restore brings one back. */
  evictions: "evictions",
} as const;

export interface KeyRecord {
  key: ApiKey;
  secretSha256: Uint8Array;
  /** The secret before the last rotation, and the end of its overlap. */
  replaced?: { secretSha256: Uint8Array; until: Date };
}

/** Throws a RangeError for a name that no account can have. */
export function accountKey(name: string): Deno.KvKey {
  checkName("account", name);
  return [TABLES.accounts, name];
}

const LIST_DEADLINE_MS = 30_000;

export function listEntries<T>(kv: Deno.Kv, table: string): Promise<Deno.KvEntry<T>[]> {
  return withRetries(() => Array.fromAsync(kv.list<T>({ prefix: [table] })), LIST_DEADLINE_MS);
}

export async function listRecords<T>(kv: Deno.Kv, table: string): Promise<T[]> {
  return (await listEntries<T>(kv, table)).map(({ value }) => value);
}

const MAX_KEYS_PER_READ = 10;

/** One record for each name, or null where there is none. */
export async function readRecords<T>(kv: Deno.Kv, table: string, names: readonly string[]): Promise<(T | null)[]> {
  const records = [];
  for (let at = 0; at < names.length; at += MAX_KEYS_PER_READ) {
    const wanted = names.slice(at, at + MAX_KEYS_PER_READ).map((name) => [table, name]);
    for (const { value } of await withRetries(() => kv.getMany<T[]>(wanted))) records.push(value);
  }
  return records;
}

/** Changes one record without losing a concurrent change. Returns null when there is no such record. */
export async function updateRecord<T>(
  kv: Deno.Kv,
  { at, change }: { at: Deno.KvKey; change: (record: T) => T },
): Promise<T | null> {
  while (true) {
    const entry = await withRetries(() => kv.get<T>(at));
    if (entry.value === null) return null;
    const changed = change(entry.value);
    const { ok } = await withRetries(() => kv.atomic().check(entry).set(at, changed).commit());
    if (ok) return changed;
  }
}
