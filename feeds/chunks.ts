/** Streams of bytes, read in bounded memory and without holding up the event loop. */
import { Buffer } from "node:buffer";
import { FeedError, reasonOf } from "./feed_error.ts";
import { pace } from "./pace.ts";

export type Chunks = AsyncIterable<Uint8Array>;

/** Unpacked. The largest yearly feed is a few hundred MB, and a dump of every record a few GB. */
export const MAX_FILE_BYTES = 8 * 2 ** 30;
/** The largest real record is 1 MB, or about 3 MB when indented. */
export const MAX_RECORD_BYTES = 16 * 2 ** 20;

/** Deflate expands a thousandfold at most, so this bounds what one step can produce. */
export const PACKED_STEP_BYTES = 16_384;
const STEP_BYTES = 131_072;
const READ_BYTES = 262_144;

export async function* readChunks(file: Deno.FsFile, signal?: AbortSignal): Chunks {
  while (true) {
    signal?.throwIfAborted();
    const buffer = new Uint8Array(READ_BYTES);
    const length = await file.read(buffer);
    if (length === null) return;
    yield buffer.subarray(0, length);
  }
}

/** Returns the first `length` bytes, or all of a shorter stream, and the whole stream again. */
export async function peek(source: Chunks, length: number): Promise<{ head: Buffer; chunks: Chunks }> {
  const iterator = source[Symbol.asyncIterator]();
  const seen: Uint8Array[] = [];
  let size = 0;
  while (size < length) {
    const { done, value } = await iterator.next();
    if (done) break;
    seen.push(value);
    size += value.length;
  }
  async function* chunks(): Chunks {
    try {
      yield* seen;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { head: Buffer.concat(seen, Math.min(size, length)), chunks: chunks() };
}

/** Gunzips if need be. The reader's own work between chunks counts towards each turn of the event loop. */
export async function* unpack(source: Chunks, maxBytes: number = MAX_FILE_BYTES): Chunks {
  const { head, chunks } = await peek(source, 2);
  let size = 0;
  for await (const chunk of inSteps(head[0] === 0x1f && head[1] === 0x8b ? gunzip(chunks) : chunks, STEP_BYTES)) {
    size += chunk.length;
    if (size > maxBytes) throw new FeedError(`The file is larger than ${maxBytes} bytes`, { isPassing: false });
    yield chunk;
    await pace();
  }
  if (size === 0) throw new FeedError("The file is empty");
}

async function* gunzip(chunks: Chunks): Chunks {
  const packed = ReadableStream.from(inSteps(chunks, PACKED_STEP_BYTES)) as ReadableStream<BufferSource>;
  try {
    yield* packed.pipeThrough(new DecompressionStream("gzip"));
  } catch (error) {
    throw error instanceof TypeError ? new FeedError(`The gzip data is cut or damaged: ${reasonOf(error)}`) : error;
  }
}

export async function* inSteps(chunks: Chunks, stepBytes: number): Chunks {
  for await (const chunk of chunks) {
    for (let start = 0; start < chunk.length; start += stepBytes) yield chunk.subarray(start, start + stepBytes);
  }
}

/** Gathers one record across chunks. Past the limit it keeps nothing, and the record reads as empty. */
export class Gatherer {
  #parts: Uint8Array[] = [];
  #size = 0;

  add(part: Uint8Array): void {
    this.#size += part.length;
    if (this.#size > MAX_RECORD_BYTES) this.#parts = [];
    else if (part.length) this.#parts.push(part);
  }

  /** The last `length` bytes. */
  tail(length: number): Buffer {
    return Buffer.concat(this.#parts.slice(-length).map((part) => part.subarray(-length))).subarray(-length);
  }

  /** Null when there was nothing but white space. */
  take(): Uint8Array | null {
    const bytes = this.#parts.length === 1 ? this.#parts[0] : Buffer.concat(this.#parts);
    const isBlank = this.#size <= MAX_RECORD_BYTES && bytes.every((byte) => byte <= 0x20);
    this.#parts = [];
    this.#size = 0;
    return isBlank ? null : bytes;
  }
}

/** The lines that are not blank, a chunk's worth at a time. */
export async function* splitLines(chunks: Chunks): AsyncGenerator<Uint8Array[]> {
  const line = new Gatherer();
  for await (const chunk of chunks) {
    const lines = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(0x0a, start)) >= 0; start = end + 1) {
      line.add(chunk.subarray(start, end));
      lines.push(line.take());
    }
    line.add(chunk.subarray(start));
    yield lines.filter((bytes) => bytes !== null);
  }
  const last = line.take();
  if (last) yield [last];
}

const decoder = new TextDecoder();

/** Drops a byte order mark. */
export function textOf(bytes: Uint8Array | null): string {
  return bytes ? decoder.decode(bytes) : "";
}

export async function gather(chunks: Chunks): Promise<Uint8Array | null> {
  const all = new Gatherer();
  for await (const chunk of chunks) all.add(chunk);
  return all.take();
}
