import { withRetries } from "../storage/mod.ts";
import { type KeyRecord, listRecords, readRecords, TABLES } from "./records.ts";
import type { ApiKey } from "./types.ts";

/** Keeps a roster under KV's 64 KiB for a value. */
export const MAX_ROSTER_KEYS = 5000;

/** The prefixes of an account's keys, so that listing them reads no other account. */
export interface Roster {
  prefixes: string[];
  versionstamp: string;
}

/** An account stored without a roster gets one on first use, from a single pass over the keys. */
export async function readRoster(kv: Deno.Kv, account: string): Promise<Roster> {
  while (true) {
    const entry = await withRetries(() => kv.get<string[]>([TABLES.rosters, account]));
    if (entry.value !== null) return { prefixes: entry.value, versionstamp: entry.versionstamp };
    const records = await listRecords<KeyRecord>(kv, TABLES.keys);
    const prefixes = records.filter(({ key }) => key.account === account).map(({ key }) => key.prefix);
    await withRetries(() => kv.atomic().check(entry).set(entry.key, prefixes).commit());
  }
}

export async function readKeys(kv: Deno.Kv, prefixes: readonly string[]): Promise<ApiKey[]> {
  return settle(await readStoredKeys(kv, prefixes));
}

/** Without the revocations that they inherit. */
export async function readStoredKeys(kv: Deno.Kv, prefixes: readonly string[]): Promise<ApiKey[]> {
  return (await readRecords<KeyRecord>(kv, TABLES.keys, prefixes)).flatMap((record) => record?.key ?? []);
}

/** Sorts keys oldest first, and shows each as revoked from the moment that it or one of its makers was. */
export function settle(keys: readonly ApiKey[]): ApiKey[] {
  const revocations = new Map(keys.map(({ prefix, revokedAt }) => [prefix, revokedAt]));
  return keys.map((key) => {
    const times = [key.prefix, ...key.makers ?? []].flatMap((prefix) => revocations.get(prefix)?.getTime() ?? []);
    return times.length > 0 ? { ...key, revokedAt: new Date(Math.min(...times)) } : key;
  }).sort((a, b) => a.createdAt.getTime() - b.createdAt.getTime());
}
