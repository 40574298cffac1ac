/** Writes a storage as a compound file of its own (MS-CFB, version 4), as Outlook does to save an embedded item. */
import { Buffer } from "node:buffer";
import type { Storage } from "../../bytes/mod.ts";
import type { StreamReader } from "./properties.ts";

const SECTOR = 4096, MINI_SECTOR = 64, ENTRY = 128;
const NONE = -1, END_OF_CHAIN = -2, FAT_SECTOR = -3;
const KIND = { storage: 1, stream: 2, root: 5 };

/** Lays byte runs end to end in sectors of one size, and chains them. */
class Sectors {
  readonly table: number[] = [];
  #runs: { start: number; bytes: Uint8Array }[] = [];

  constructor(private readonly size: number) {}

  add(bytes: Uint8Array): number {
    if (!bytes.length) return END_OF_CHAIN;
    const start = this.table.length;
    for (let done = this.size; done < bytes.length; done += this.size) this.table.push(this.table.length + 1);
    this.table.push(END_OF_CHAIN);
    this.#runs.push({ start, bytes });
    return start;
  }

  content(): Buffer {
    const content = Buffer.alloc(this.table.length * this.size);
    for (const { start, bytes } of this.#runs) content.set(bytes, start * this.size);
    return content;
  }
}

export function writeCompoundFile(root: Storage, read: StreamReader): Uint8Array {
  const large = new Sectors(SECTOR), small = new Sectors(MINI_SECTOR);
  const entries = [newEntry("Root Entry", KIND.root)];
  const queue = [{ storage: root, entry: entries[0] }];
  for (const { storage, entry } of queue) {
    entry.set(classIdBytes(storage.clsid), 80);
    const first = entries.length;
    for (const name of [...new Set([...storage.storages.keys(), ...storage.streams.keys()])].sort(byEntryOrder)) {
      const inner = storage.storages.get(name);
      const child = newEntry(name, inner ? KIND.storage : KIND.stream);
      entries.push(child);
      if (inner) queue.push({ storage: inner, entry: child });
      else place(child, read(storage.streams.get(name)!) ?? new Uint8Array());
    }
    entry.writeInt32LE(linkSiblings(first, entries.length), 76);
  }

  function place(entry: Buffer, bytes: Uint8Array, sectors = bytes.length < SECTOR ? small : large): void {
    entry.writeInt32LE(sectors.add(bytes), 116);
    entry.writeUInt32LE(bytes.length, 120);
  }

  /** Makes a balanced tree of the entries in `[from, to)`, and returns its top. */
  function linkSiblings(from: number, to: number): number {
    if (from === to) return NONE;
    const middle = (from + to) >> 1;
    entries[middle].writeInt32LE(linkSiblings(from, middle), 68);
    entries[middle].writeInt32LE(linkSiblings(middle + 1, to), 72);
    return middle;
  }

  place(entries[0], small.content(), large);
  const directory = Buffer.concat(entries), miniFat = tableBytes(small.table);
  const directoryStart = large.add(directory), miniFatStart = large.add(miniFat);
  const content = large.content();
  // The header has room for 109 table sectors, which is 436 MiB.
  const fatSectors = Array.from(
    { length: Math.ceil(large.table.length / (SECTOR / 4 - 1)) },
    (_, index) => large.table.length + index,
  );
  const header = Buffer.alloc(SECTOR).fill(0xff, 76, 512);
  header.write("d0cf11e0a1b11ae1", "hex");
  header.write("3e000400feff0c000600", 24, "hex");
  [
    Math.ceil(directory.length / SECTOR),
    fatSectors.length,
    directoryStart,
    0,
    SECTOR,
    miniFatStart,
    miniFat.length / SECTOR,
    END_OF_CHAIN,
    0,
    ...fatSectors,
  ].forEach((value, index) => header.writeInt32LE(value, 40 + 4 * index));
  return Buffer.concat([header, content, tableBytes(large.table.concat(fatSectors.map(() => FAT_SECTOR)))]);
}

function newEntry(name: string, kind: number): Buffer {
  const entry = Buffer.alloc(ENTRY).fill(0xff, 68, 80);
  entry.writeUInt16LE(entry.write(name.slice(0, 31), "utf16le") + 2, 64);
  entry.set([kind, 1], 66);
  return entry;
}

function byEntryOrder(a: string, b: string): number {
  return a.length - b.length || (a.toUpperCase() < b.toUpperCase() ? -1 : 1);
}

/** The first three fields of a GUID are stored little-endian. */
function classIdBytes(clsid: string): Buffer {
  const bytes = Buffer.alloc(16);
  bytes.write(clsid.replace(/[^\da-f]/gi, ""), "hex");
  bytes.subarray(0, 4).swap32();
  bytes.subarray(4, 8).swap16();
  return bytes;
}

function tableBytes(table: number[]): Buffer {
  const bytes = Buffer.alloc(Math.ceil(table.length * 4 / SECTOR) * SECTOR, 0xff);
  table.forEach((next, index) => bytes.writeInt32LE(next, 4 * index));
  return bytes;
}
