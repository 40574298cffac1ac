/** Keeps any `HashTable` in KV, cut into buckets by the first bits of its entries. */
import { Buffer } from "node:buffer";
import { type Edition, ENTRY_BYTES, HashTable, joinTable } from "../analysis/contract.ts";
import type { Lease } from "../feeds/mod.ts";
import { chunksOf, pagesOf, withRetries } from "../storage/mod.ts";
import { KEYS } from "./state.ts";

const BUCKET_BITS = 10;
const BUCKETS = 2 ** BUCKET_BITS;
/** A million entries make buckets of 8 KB, or 16 KB with their hints, and KV takes 800 KiB a commit. */
const PER_COMMIT = { buckets: 64, bytes: 700_000, deletions: 256 };
const BUCKETS_PER_READ = 128;
const EMPTY = new Uint8Array();

export interface Manifest extends Edition {
  /** How many values it holds. */
  size: number;
  /**
   * Each bucket has two places, and this says which one counts. A change is written to the other, so readers see none
   * of it before the manifest, and a killed write leaves nothing to clean.
   */
  sides: Uint8Array;
}

export async function readManifest(kv: Deno.Kv, list: string): Promise<Manifest | null> {
  return (await withRetries(() => kv.get<Manifest>(KEYS.manifest(list)))).value;
}

/** By the id of each stored list, in one read. */
export async function readManifests(kv: Deno.Kv): Promise<Map<string, Manifest>> {
  const entries = await withRetries(() => Array.fromAsync(kv.list<Manifest>({ prefix: KEYS.manifests })));
  return new Map(entries.map(({ key, value }) => [key.at(-1) as string, value]));
}

export function editionOf(manifest: Manifest | null): string | null {
  return manifest && `${manifest.date} ${manifest.digest}`;
}

/** The stored list, or null when there is none. Throws when it is damaged. */
export async function loadTable(kv: Deno.Kv, list: string, known?: Manifest): Promise<ArrayBufferLike | null> {
  for (let manifest = known ?? await readManifest(kv, list); manifest;) {
    const table = await readTable(kv, list, manifest);
    if (table) return table;
    const tried: Manifest = manifest;
    manifest = await readManifest(kv, list);
    if (editionOf(manifest) === editionOf(tried)) throw new Error("It is damaged. Run `lists sync` or `lists import`.");
  }
  return null;
}

/** Null when the buckets are damaged, or were overwritten during the read. */
export async function readTable(kv: Deno.Kv, list: string, manifest: Manifest): Promise<ArrayBufferLike | null> {
  const table = joinTable(await readBuckets(kv, list, manifest.sides), new Date(manifest.date));
  return new HashTable(table).edition.digest === manifest.digest ? table : null;
}

/** Writes the buckets that differ, then the manifest. A table with the same entries keeps its date. */
export async function writeTable(
  kv: Deno.Kv,
  { list, table, size = table.size, lease }: { list: string; table: HashTable; size?: number; lease: Lease },
): Promise<{ changed: number }> {
  const before = await readManifest(kv, list);
  const sides = before?.sides ?? new Uint8Array(BUCKETS);
  const stored = await readBuckets(kv, list, sides);
  const buckets = cutBuckets(table.entries);
  const changed = [...buckets.keys()].filter((index) => Buffer.compare(buckets[index], stored[index]) !== 0);
  if (changed.length === 0 && before?.digest === table.edition.digest) return { changed: 0 };
  for (const index of changed) sides[index] ^= 1;
  const fitting = Math.ceil(PER_COMMIT.bytes / Math.max(...buckets.map(({ length }) => length)));
  for (const indexes of chunksOf(changed, Math.min(PER_COMMIT.buckets, fitting))) {
    // A copy each: KV would store the whole buffer behind a view.
    await lease.save(
      indexes.map((index) => [KEYS.bucket(list, { index, side: sides[index] }), buckets[index].slice()]),
    );
  }
  await lease.save([[KEYS.manifest(list), { ...table.edition, size, sides } satisfies Manifest]]);
  return { changed: changed.length };
}

/** The manifest goes first, so that no reader finds half a list. */
export async function deleteTable(list: string, lease: Lease): Promise<void> {
  const buckets = [0, 1].flatMap((side) =>
    Array.from({ length: BUCKETS }, (_, index) => KEYS.bucket(list, { index, side }))
  );
  for (const keys of chunksOf([KEYS.manifest(list), KEYS.state(list), ...buckets], PER_COMMIT.deletions)) {
    await lease.delete(keys);
  }
}

async function readBuckets(kv: Deno.Kv, list: string, sides: Uint8Array): Promise<Uint8Array[]> {
  const buckets = new Array<Uint8Array>(BUCKETS).fill(EMPTY);
  const selector = { prefix: KEYS.buckets(list) };
  for await (const page of pagesOf<Uint8Array>(kv, { selector, size: BUCKETS_PER_READ })) {
    for (const { key, value } of page) {
      const [index, side] = key.slice(-2) as number[];
      if (sides[index] === side) buckets[index] = value;
    }
  }
  return buckets;
}

function cutBuckets(entries: Uint8Array): Uint8Array[] {
  const bucketAt = (at: number) => (entries[at] << 8 | entries[at + 1]) >> (16 - BUCKET_BITS);
  let end = 0;
  return Array.from({ length: BUCKETS }, (_, index) => {
    const start = end;
    while (end < entries.length && bucketAt(end) === index) end += ENTRY_BYTES;
    return entries.subarray(start, end);
  });
}
