import { createHash } from "node:crypto";
import { sha256 } from "@noble/hashes/sha2.js";

/**
 * A large set of names, read in place: its date, its digest, then entries of 8 bytes in rising order, all big-endian.
 * An entry is the first 60 bits of a name's SHA-256, then a tag of 4 bits, whose meaning belongs to the list.
 */
const LAYOUT = { date: 0, digest: 8, entries: 16 };
export const ENTRY_BYTES = 8;
const TAG_MASK = 15n;

const encoder = new TextEncoder();

/** Which list gave an answer. */
export interface Edition {
  date: string;
  /** The first 64 bits of the entries' SHA-256, in hexadecimal. */
  digest: string;
}

export function entryOf(name: string, tag: number): bigint {
  // Each hash of node:crypto holds native memory that the collector does not count: 40 MB over a whole list.
  const digest = sha256(encoder.encode(name));
  return new DataView(digest.buffer, digest.byteOffset).getBigUint64(0) & ~TAG_MASK | BigInt(tag);
}

/** Sorts `entries` in place, and gives their bytes. A name that repeats keeps its lowest tag. */
export function packEntries(entries: BigUint64Array): Uint8Array {
  const view = new DataView(new ArrayBuffer(entries.byteLength));
  let length = 0;
  let previous = -1n;
  for (const entry of entries.sort()) {
    if ((entry | TAG_MASK) === previous) continue;
    previous = entry | TAG_MASK;
    view.setBigUint64(length, entry);
    length += ENTRY_BYTES;
  }
  return new Uint8Array(view.buffer, 0, length);
}

/** Joins packed entries, given in order, in memory that workers can share where the runtime has any. */
export function joinTable(parts: readonly Uint8Array[], date: Date): ArrayBufferLike {
  const size = parts.reduce((sum, part) => sum + part.length, LAYOUT.entries);
  const bytes = new Uint8Array(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(size));
  const hash = createHash("sha256");
  let at = LAYOUT.entries;
  for (const part of parts) {
    bytes.set(part, at);
    hash.update(part);
    at += part.length;
  }
  new DataView(bytes.buffer).setFloat64(LAYOUT.date, date.getTime());
  bytes.set(hash.digest().subarray(0, LAYOUT.entries - LAYOUT.digest), LAYOUT.digest);
  return bytes.buffer;
}

export class HashTable {
  readonly #view: DataView;

  constructor(table: ArrayBufferLike) {
    this.#view = new DataView(table);
  }

  get size(): number {
    return (this.#view.byteLength - LAYOUT.entries) / ENTRY_BYTES;
  }

  get entries(): Uint8Array {
    return new Uint8Array(this.#view.buffer, LAYOUT.entries);
  }

  get edition(): Edition {
    return {
      date: new Date(this.#view.getFloat64(LAYOUT.date)).toISOString(),
      digest: this.#view.getBigUint64(LAYOUT.digest).toString(16).padStart(16, "0"),
    };
  }

  tagOf(name: string): number | null {
    const wanted = entryOf(name, 0);
    for (let low = 0, high = this.size; low < high;) {
      const middle = (low + high) >>> 1;
      const entry = this.#view.getBigUint64(LAYOUT.entries + middle * ENTRY_BYTES);
      if (entry < wanted) low = middle + 1;
      else if (entry > wanted + TAG_MASK) high = middle;
      else return Number(entry - wanted);
    }
    return null;
  }
}
