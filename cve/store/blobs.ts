/** Values too large for one KV entry, gzipped and cut into chunks. Only the holder of the sync lease writes them. */
import { Buffer } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { deserialize, serialize } from "node:v8";
import { gunzipSync, gzipSync } from "node:zlib";
import { withRetries } from "../../storage/mod.ts";
import { chunksOf, commit, pagesOf } from "./batches.ts";
import { type BlobName, KEYS } from "./keys.ts";

/** Under KV's 64 KiB a value and 800 KiB a commit. */
const CHUNK_BYTES = 63 * 1024;
const CHUNKS_PER_COMMIT = 8;
const CHUNKS_PER_READ = 64;
/** Compressed in one go, between two turns of the event loop. */
const PIECE_BYTES = 256 * 1024;

export interface Manifest<Meta = unknown> {
  /** Two sides take turns: readers keep a whole copy during a write, and a killed write leaves nothing to clean. */
  side: 0 | 1;
  /** The gzipped size of each piece. */
  pieces: number[];
  bytes: number;
  meta: Meta;
}

export async function writeBlob(
  kv: Deno.Kv,
  { name, value, meta = null }: { name: BlobName; value: unknown; meta?: unknown },
): Promise<void> {
  // Before the first await, so that the value cannot change under it.
  const bytes = serialize(value);
  const pieces = [];
  for (let start = 0; start < bytes.length; start += PIECE_BYTES) {
    pieces.push(gzipSync(bytes.subarray(start, start + PIECE_BYTES), { level: 3 }));
    await setImmediate();
  }
  const packed = Buffer.concat(pieces);
  const current = await withRetries(() => kv.get<Manifest>(KEYS.manifest(name)));
  const side = current.value?.side === 0 ? 1 : 0;
  for (const indexes of chunksOf([...Array(Math.ceil(packed.length / CHUNK_BYTES)).keys()], CHUNKS_PER_COMMIT)) {
    // A copy each: KV would store the whole buffer behind a view.
    const chunk = (index: number) => new Uint8Array(packed.subarray(index * CHUNK_BYTES, (index + 1) * CHUNK_BYTES));
    await commit(() => indexes.reduce((op, index) => op.set(KEYS.chunk(name, side, index), chunk(index)), kv.atomic()));
  }
  const manifest: Manifest = { side, pieces: pieces.map(({ length }) => length), bytes: bytes.length, meta };
  await commit(() => kv.atomic().set(KEYS.manifest(name), manifest));
}

/** Null when the chunks are damaged, or were overwritten during the read. */
export async function readBlob<T>(kv: Deno.Kv, name: BlobName, manifest: Manifest): Promise<T | null> {
  const count = Math.ceil(manifest.pieces.reduce((sum, size) => sum + size, 0) / CHUNK_BYTES);
  const selector = { start: KEYS.chunk(name, manifest.side, 0), end: KEYS.chunk(name, manifest.side, count) };
  const pages = await Array.fromAsync(pagesOf<Uint8Array>(kv, { selector, size: CHUNKS_PER_READ }));
  try {
    const packed = Buffer.concat(pages.flat().map(({ value }) => value));
    const bytes = Buffer.allocUnsafe(manifest.bytes);
    let read = 0, written = 0;
    for (const size of manifest.pieces) {
      // gzip's checksum is what notices damage.
      written += gunzipSync(packed.subarray(read, read += size)).copy(bytes, written);
      await setImmediate();
    }
    return deserialize(bytes);
  } catch {
    return null;
  }
}
