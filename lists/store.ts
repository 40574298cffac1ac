/** Keeps any `HashTable` in KV, cut into buckets by the first bits of its entries. */
import { Buffer } from "node:buffer";
import { allocateTable, type Edition, ENTRY_BYTES, EntryDigest, HashTable } from "../analysis/contract.ts";
import type { Lease } from "../feeds/mod.ts";
import { chunksOf, pagesOf, withRetries } from "../storage/mod.ts";
import { KEYS } from "./state.ts";

const BUCKET_BITS = 10;
const BUCKETS = 2 ** BUCKET_BITS;
/** A million entries make buckets of 8 KB, or 16 KB with their hints, and KV takes 800 KiB a commit. */
const PER_COMMIT = { buckets: 64, bytes: 700_000, deletions: 256 };
const BUCKETS_PER_READ = 128;

export interface Manifest extends Edition {
  /** How many values it holds. */
  size: number;
  /** Of its entries, hints included. Absent from older manifests, whose lists have no hints. */
  bytes?: number;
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
    const table = allocateTable(bytesOf(manifest), manifest), { entries } = new HashTable(table);
    if (await checkTable(kv, { list, manifest, onBucket: (bucket, at) => entries.set(bucket, at) })) return table;
    const tried: Manifest = manifest;
    manifest = await readManifest(kv, list);
    if (editionOf(manifest) === editionOf(tried)) throw new Error("It is damaged. Run `lists sync` or `lists import`.");
  }
  return null;
}

/** False when the buckets are damaged, or were overwritten during the read. They pass by `onBucket` and are not kept. */
export async function checkTable(
  kv: Deno.Kv,
  { list, manifest, onBucket }: { list: string; manifest: Manifest; onBucket?(bucket: Uint8Array, at: number): void },
): Promise<boolean> {
  const digest = new EntryDigest();
  let at = 0;
  for await (const { bucket } of readBuckets(kv, list, manifest.sides)) {
    if (at + bucket.length > bytesOf(manifest)) return false;
    onBucket?.(bucket, at);
    digest.add(bucket);
    at += bucket.length;
  }
  return digest.finish() === manifest.digest;
}

function bytesOf({ bytes, size }: Manifest): number {
  return bytes ?? size * ENTRY_BYTES;
}

/** Writes the buckets that differ, then the manifest. A table with the same entries keeps its date. */
export async function writeTable(
  kv: Deno.Kv,
  { list, table, lease }: { list: string; table: Pick<HashTable, "entries" | "edition" | "size">; lease: Lease },
): Promise<{ changed: number }> {
  const before = await readManifest(kv, list);
  const sides = before?.sides ?? new Uint8Array(BUCKETS);
  const buckets = cutBuckets(table.entries), differs = buckets.map(({ length }) => length > 0);
  for await (const { index, bucket } of readBuckets(kv, list, sides)) {
    differs[index] = Buffer.compare(buckets[index], bucket) !== 0;
  }
  const changed = [...buckets.keys()].filter((index) => differs[index]);
  if (changed.length === 0 && before?.digest === table.edition.digest) return { changed: 0 };
  for (const index of changed) sides[index] ^= 1;
  const fitting = Math.ceil(PER_COMMIT.bytes / Math.max(...buckets.map(({ length }) => length)));
  for (const indexes of chunksOf(changed, Math.min(PER_COMMIT.buckets, fitting))) {
    // A copy each: KV would store the whole buffer behind a view.
    await lease.save(
      indexes.map((index) => [KEYS.bucket(list, { index, side: sides[index] }), buckets[index].slice()]),
    );
  }
  const manifest: Manifest = { ...table.edition, size: table.size, bytes: table.entries.length, sides };
  await lease.save([[KEYS.manifest(list), manifest]]);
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

/** In order. One that was never written is left out. */
async function* readBuckets(kv: Deno.Kv, list: string, sides: Uint8Array) {
  const selector = { prefix: KEYS.buckets(list) };
  for await (const page of pagesOf<Uint8Array>(kv, { selector, size: BUCKETS_PER_READ })) {
    for (const { key, value } of page) {
      const [index, side] = key.slice(-2) as number[];
      if (sides[index] === side) yield { index, bucket: value };
    }
  }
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
