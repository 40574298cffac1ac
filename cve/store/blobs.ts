/** Values too large for one KV entry, gzipped and cut into chunks. Only the holder of the sync lease writes them. */
import { Buffer } from "node:buffer";
import { setImmediate } from "node:timers/promises";
import { gunzipSync, gzipSync } from "node:zlib";
import { chunksOf, commit, pagesOf, withRetries } from "../../storage/mod.ts";
import { type BlobName, KEYS } from "./keys.ts";

/** Under KV's 64 KiB a value and 800 KiB a commit. */
const CHUNK_BYTES = 63 * 1024;
const CHUNKS_PER_COMMIT = 8;
const CHUNKS_PER_READ = 64;
/** Compressed in one go, between two turns of the event loop. */
const PIECE_BYTES = 256 * 1024;

const ARRAY_TYPES = { Uint8Array, Uint32Array, Float64Array };

export interface Manifest<Meta = unknown> {
  /** Two sides take turns: readers keep a whole copy during a write, and a killed write leaves nothing to clean. */
  side: 0 | 1;
  /** The size of each section: the value's typed arrays, then the rest of it as JSON. */
  sections: number[];
  /** The gzipped size of each piece of them. */
  pieces: number[];
  meta: Meta;
}

function* piecesOf(sections: readonly Uint8Array[]): Generator<Uint8Array> {
  for (const section of sections) {
    for (let start = 0; start < section.length; start += PIECE_BYTES) {
      yield section.subarray(start, start + PIECE_BYTES);
    }
  }
}

/** `value` is JSON that may hold typed arrays. They are not copied, and must not change until the write ends. */
export async function writeBlob(
  kv: Deno.Kv,
  { name, value, meta = null }: { name: BlobName; value: unknown; meta?: unknown },
): Promise<void> {
  const sections: Uint8Array[] = [];
  const json = JSON.stringify(value, (_, item) => {
    if (!ArrayBuffer.isView(item)) return item;
    const $section = sections.push(new Uint8Array(item.buffer, item.byteOffset, item.byteLength)) - 1;
    return { $section, type: item.constructor.name };
  });
  sections.push(Buffer.from(json));
  const pieces = [];
  for (const piece of piecesOf(sections)) {
    pieces.push(gzipSync(piece, { level: 3 }));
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
  const sizes = (list: Uint8Array[]) => list.map(({ length }) => length);
  const manifest: Manifest = { side, sections: sizes(sections), pieces: sizes(pieces), meta };
  await commit(() => kv.atomic().set(KEYS.manifest(name), manifest));
}

/** Null when the chunks are damaged, or were overwritten during the read. */
export async function readBlob<T>(kv: Deno.Kv, name: BlobName, manifest: Manifest): Promise<T | null> {
  const count = Math.ceil(manifest.pieces.reduce((sum, size) => sum + size, 0) / CHUNK_BYTES);
  const selector = { start: KEYS.chunk(name, manifest.side, 0), end: KEYS.chunk(name, manifest.side, count) };
  const pages = await Array.fromAsync(pagesOf<Uint8Array>(kv, { selector, size: CHUNKS_PER_READ }));
  try {
    const packed = Buffer.concat(pages.flat().map(({ value }) => value));
    const sections = manifest.sections.map((size) => new Uint8Array(size));
    let read = 0, index = 0;
    for (const piece of piecesOf(sections)) {
      // gzip's checksum is what notices damage.
      piece.set(gunzipSync(packed.subarray(read, read += manifest.pieces[index++]), { chunkSize: piece.length + 64 }));
      await setImmediate();
    }
    return JSON.parse(new TextDecoder().decode(sections.at(-1)), (_, item) => {
      if (item?.$section === undefined) return item;
      return new ARRAY_TYPES[item.type as keyof typeof ARRAY_TYPES](sections[item.$section].buffer);
    });
  } catch {
    return null;
  }
}
