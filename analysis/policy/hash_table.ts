import { createHash } from "node:crypto";
import { sha256 } from "@noble/hashes/sha2.js";

/**
 * A large set of names, read in place: its date, its digest, then entries of 8 bytes in rising order, all big-endian.
 * An entry is 60 bits of a name's hash, then a tag of 4 bits, whose meaning belongs to the list.
 */
const LAYOUT = { date: 0, digest: 8, entries: 16 };
export const ENTRY_BYTES = 8;
const TAG_BITS = 4;
export const TAG_MASK = 2 ** TAG_BITS - 1;

const encoder = new TextEncoder();

/** Which list gave an answer. */
export interface Edition {
  date: string;
  /** The first 64 bits of the entries' SHA-256, in hexadecimal. */
  digest: string;
}

/** 64 bits of a hash, as two unsigned halves. */
export interface Key {
  high: number;
  low: number;
}

/** The start of a name's SHA-256. */
export function keyOf(name: string): Key {
  // Each hash of node:crypto holds native memory that the collector does not count: 40 MB over a whole list.
  const digest = sha256(encoder.encode(name));
  const view = new DataView(digest.buffer, digest.byteOffset);
  return { high: view.getUint32(0), low: view.getUint32(4) };
}

export function entryOf({ high, low }: Key, tag: number): bigint {
  return BigInt(high) << 32n | BigInt((low & ~TAG_MASK | tag) >>> 0);
}

/** Sorts and packs `entries` in place, and gives their bytes. A name that repeats keeps its lowest tag. */
export function packEntries(entries: BigUint64Array): Uint8Array {
  const view = new DataView(entries.buffer, entries.byteOffset), mask = BigInt(TAG_MASK);
  let length = 0;
  let previous = -1n;
  for (const entry of entries.sort()) {
    if ((entry | mask) === previous) continue;
    previous = entry | mask;
    view.setBigUint64(length, entry);
    length += ENTRY_BYTES;
  }
  return new Uint8Array(view.buffer, view.byteOffset, length);
}

/** Digests packed entries, given in order. */
export class EntryDigest {
  readonly #hash = createHash("sha256");

  add(part: Uint8Array): this {
    this.#hash.update(part);
    return this;
  }

  finish(): Edition["digest"] {
    return this.#hash.digest("hex").slice(0, 2 * (LAYOUT.entries - LAYOUT.digest));
  }
}

/** A table whose `entries` are yet to be filled, in memory that workers can share where the runtime has any. */
export function allocateTable(entryBytes: number, { date, digest }: Edition): ArrayBufferLike {
  const view = new DataView(new (globalThis.SharedArrayBuffer ?? ArrayBuffer)(LAYOUT.entries + entryBytes));
  view.setFloat64(LAYOUT.date, Date.parse(date));
  view.setBigUint64(LAYOUT.digest, BigInt(`0x${digest}`));
  return view.buffer;
}

export function editionOfEntries(entries: Uint8Array, date: Date): Edition {
  return { date: date.toISOString(), digest: new EntryDigest().add(entries).finish() };
}

/** The table of packed entries. */
export function buildTable(entries: Uint8Array, date: Date): ArrayBufferLike {
  const table = allocateTable(entries.length, editionOfEntries(entries, date));
  new HashTable(table).entries.set(entries);
  return table;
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
    return this.find(keyOf(name));
  }

  /** The tag of a key. Hashes spread evenly, so a key's value tells its place: a million entries take five probes. */
  find({ high, low }: Key): number | null {
    const wanted = low >>> TAG_BITS;
    for (let start = 0, end = this.size, least = 0, most = 2 ** 32; start < end;) {
      const place = start + Math.floor((end - start) * ((high - least) / (most - least + 1)));
      const at = LAYOUT.entries + place * ENTRY_BYTES;
      const first = this.#view.getUint32(at), second = this.#view.getUint32(at + 4);
      const order = first - high || (second >>> TAG_BITS) - wanted;
      if (order === 0) return second & TAG_MASK;
      if (order < 0) {
        start = place + 1;
        least = first;
      } else {
        end = place;
        most = first;
      }
    }
    return null;
  }
}
