/** Copies accounts, keys and policies out of a database and into one. Counters, replaced secrets and the call log do not go. */
import { timingSafeEqual } from "node:crypto";
import { withRetries } from "../storage/mod.ts";
import type { Backup, SavedPolicy } from "./backup_file.ts";
import { type KeyRecord, listEntries, listRecords, TABLES, updateRecord } from "./records.ts";
import { MAX_ROSTER_KEYS, readRoster } from "./roster.ts";
import { rotationTime } from "./rotation.ts";
import type { Account, ApiKey } from "./types.ts";

export interface Restored {
  accounts: Record<"added" | "disabled" | "unchanged", number>;
  /** `skipped` counts the ended keys that this database has dropped to make room. */
  keys: Record<"added" | "revoked" | "rotated" | "unchanged" | "skipped", number>;
  policies: Record<"added" | "unchanged", number>;
}

/** Where policies are kept, which is another folder's business. */
export interface PolicyShelf {
  read(account: string): Promise<SavedPolicy | null>;
  /** False when the account has one already, which stays. */
  add(policy: SavedPolicy): Promise<boolean>;
}

/** Loaded on demand, so that other commands do not wait for the schema library. */
export function loadBackupFormat(): Promise<typeof import("./backup_file.ts")> {
  return import("./backup_file.ts");
}

export async function takeBackup(kv: Deno.Kv, shelf: PolicyShelf): Promise<Backup> {
  // In this order, a key made meanwhile has its account, and one evicted meanwhile has its mark.
  const records = await readKeyRecords(kv);
  const evictions = await readEvictions(kv);
  const accounts = await listRecords<Account>(kv, TABLES.accounts);
  const keys = [...records.values()]
    // A listing is no snapshot: it can miss a maker that came or went while it ran.
    .filter(({ key }) => (key.makers ?? []).every((maker) => records.has(maker)))
    .map(({ key, secretSha256 }) => ({ key, secretSha256, evictedUntil: evictions.get(key.prefix) ?? null }));
  const policies = [];
  for (const { name, policy } of accounts) {
    const saved = policy && await shelf.read(name);
    if (saved) policies.push(saved);
  }
  return { createdAt: new Date(), accounts, keys, policies };
}

/**
 * Adds what is missing. What is revoked or disabled on either side ends up so, and a key keeps the later of its two
 * secrets. A run cut short can be made again.
 */
export async function restoreBackup(kv: Deno.Kv, backup: Backup, { shelf }: { shelf: PolicyShelf }): Promise<Restored> {
  const stored = await readKeyRecords(kv);
  const evictions = await readEvictions(kv);
  const wasEvicted = ({ prefix, makers, createdAt }: ApiKey) => {
    const until = makers && evictions.get(makers.at(-1)!);
    return until !== undefined && createdAt <= until && !stored.has(prefix);
  };
  // Makers go first, so that no key works before the revocation of its maker is in.
  const records = backup.keys.filter(({ key }) => !wasEvicted(key))
    .sort((a, b) => (a.key.makers?.length ?? 0) - (b.key.makers?.length ?? 0));
  checkFit(records, stored);

  const restored = {
    accounts: { added: 0, disabled: 0, unchanged: 0 },
    keys: { added: 0, revoked: 0, rotated: 0, unchanged: 0, skipped: backup.keys.length - records.length },
    policies: { added: 0, unchanged: 0 },
  };
  for (const account of backup.accounts) restored.accounts[await restoreAccount(kv, account)]++;
  // Before the keys, so that none of them gets a verdict without its policy.
  for (const policy of backup.policies) restored.policies[await shelf.add(policy) ? "added" : "unchanged"]++;
  for (const { key, secretSha256 } of records) {
    restored.keys[await restoreKey(kv, { key, secretSha256 }, stored.get(key.prefix)?.key)]++;
  }
  // Last, or a second run would take the keys that the first did not reach for evicted ones.
  for (const { key, evictedUntil } of records) {
    if (evictedUntil === null) continue;
    await withRetries(() => kv.atomic().max([TABLES.evictions, key.prefix], BigInt(evictedUntil.getTime())).commit());
  }
  return restored;
}

async function readKeyRecords(kv: Deno.Kv): Promise<Map<string, KeyRecord>> {
  return new Map((await listRecords<KeyRecord>(kv, TABLES.keys)).map((record) => [record.key.prefix, record]));
}

async function readEvictions(kv: Deno.Kv): Promise<Map<string, Date>> {
  const entries = await listEntries<Deno.KvU64>(kv, TABLES.evictions);
  return new Map(entries.map(({ key, value }) => [String(key[1]), new Date(Number(value.value))]));
}

function checkFit(records: readonly KeyRecord[], stored: ReadonlyMap<string, KeyRecord>): void {
  for (const record of records) {
    const known = stored.get(record.key.prefix);
    if (known && !isSameKey(known, record)) {
      throw new Error(`The database has a different key with the prefix ${known.key.prefix}. Nothing was restored.`);
    }
  }
  const all = [...stored.values(), ...records.filter(({ key }) => !stored.has(key.prefix))];
  for (const [account, { length }] of Map.groupBy(all, ({ key }) => key.account)) {
    if (length <= MAX_ROSTER_KEYS) continue;
    throw new Error(`Account "${account}" would hold more than ${MAX_ROSTER_KEYS} keys. Nothing was restored.`);
  }
}

function isSameKey(a: KeyRecord, b: KeyRecord): boolean {
  if (a.key.account !== b.key.account) return false;
  if (rotationTime(a.key) === rotationTime(b.key)) return timingSafeEqual(a.secretSha256, b.secretSha256);
  return a.key.createdAt.getTime() === b.key.createdAt.getTime();
}

async function restoreKey(kv: Deno.Kv, saved: KeyRecord, known?: ApiKey): Promise<keyof Restored["keys"]> {
  if (!known && await addKey(kv, saved)) return "added";
  const { prefix, revokedAt, rotatedAt } = saved.key;
  const isNewer = (than?: ApiKey) => rotationTime(saved.key) > (than ? rotationTime(than) : 0);
  const revokes = revokedAt !== null && !known?.revokedAt;
  if (!revokes && !isNewer(known)) return "unchanged";
  await updateRecord<KeyRecord>(kv, {
    at: [TABLES.keys, prefix],
    change(record) {
      const key = { ...record.key, revokedAt: record.key.revokedAt ?? revokedAt };
      return isNewer(key) ? { key: { ...key, rotatedAt }, secretSha256: saved.secretSha256 } : { ...record, key };
    },
  });
  return revokes ? "revoked" : "rotated";
}

async function restoreAccount(
  kv: Deno.Kv,
  { name, createdAt, disabledAt }: Account,
): Promise<keyof Restored["accounts"]> {
  while (true) {
    const entry = await withRetries(() => kv.get<Account>([TABLES.accounts, name]));
    const known = entry.value;
    if (known && (known.disabledAt !== null || disabledAt === null)) return "unchanged";
    const operation = kv.atomic().check(entry).set(entry.key, { ...known ?? { name, createdAt }, disabledAt });
    if (!known) operation.set([TABLES.rosters, name], []);
    if ((await withRetries(() => operation.commit())).ok) return known ? "disabled" : "added";
  }
}

/** False when another process has added it first. */
async function addKey(kv: Deno.Kv, record: KeyRecord): Promise<boolean> {
  const { prefix, account } = record.key;
  const rosterAt = [TABLES.rosters, account];
  while (true) {
    const entry = await withRetries(() => kv.get([TABLES.keys, prefix]));
    if (entry.value !== null) return false;
    const { prefixes, versionstamp } = await readRoster(kv, account);
    const operation = kv.atomic().check(entry, { key: rosterAt, versionstamp })
      .set(entry.key, record).set(rosterAt, [...new Set(prefixes).add(prefix)]);
    if ((await withRetries(() => operation.commit())).ok) return true;
  }
}
