import { Buffer } from "node:buffer";

/** A folder of a compound file (MS-CFB). Names keep their case. The tree may be deep: walk it without recursion. */
export interface Storage {
  name: string;
  /** Upper case, without braces. */
  clsid: string;
  storages: Map<string, Storage>;
  /** A broken chain gives the bytes before the break. Throws when streams overlap beyond the file's size. */
  streams: Map<string, () => Uint8Array>;
}

const SIGNATURE = "d0cf11e0a1b11ae1";
const HEADER_BYTES = 512;
const HEADER_FAT_SECTORS = 109;
const ENTRY_BYTES = 128;
const MINI_SECTOR_BYTES = 64;
const MINI_STREAM_CUTOFF = 4096;
const [STORAGE, STREAM] = [1, 2];

/** Data cut into sectors, with the table that chains them. Each is handed out twice over at most. */
class Sectors {
  #allowance: number;

  constructor(private data: Buffer, private layout: { size: number; table: Buffer }) {
    this.#allowance = 2 * Math.ceil(data.length / layout.size);
  }

  read(first: number, length = Infinity): Buffer {
    const { size, table } = this.layout;
    const chain = new Set<number>();
    for (let id = first; chain.size * size < length && id * size < this.data.length && !chain.has(id);) {
      if (--this.#allowance < 0) throw new Error("The streams of the compound file overlap");
      chain.add(id);
      id = id * 4 + 4 <= table.length ? table.readUInt32LE(id * 4) : Infinity;
    }
    return joinSectors(this.data, { ids: [...chain], size }).subarray(0, Math.min(length, chain.size * size));
  }
}

/** Most chains are contiguous, and need no copy. */
function joinSectors(data: Buffer, { ids, size }: { ids: number[]; size: number }): Buffer {
  const first = ids[0] ?? 0;
  if (ids.every((id, index) => id === first + index)) return data.subarray(first * size, (first + ids.length) * size);
  const joined = Buffer.alloc(ids.length * size);
  ids.forEach((id, index) => joined.set(data.subarray(id * size, (id + 1) * size), index * size));
  return joined;
}

function readFat(header: Buffer, { data, size }: { data: Buffer; size: number }): Buffer {
  const needed = Math.ceil(data.length / size / (size / 4));
  const ids: number[] = [];
  let list = header.subarray(76, 76 + 4 * HEADER_FAT_SECTORS);
  let next = header.readUInt32LE(68);
  while (true) {
    for (let at = 0; at < list.length && ids.length < needed; at += 4) ids.push(list.readUInt32LE(at));
    if (ids.length === needed || (next + 1) * size > data.length) return joinSectors(data, { ids, size });
    list = data.subarray(next * size, (next + 1) * size - 4);
    next = data.readUInt32LE((next + 1) * size - 4);
  }
}

function entryName(entry: Buffer): string {
  return entry.toString("utf16le", 0, Math.min(Math.max(entry.readUInt16LE(64) - 2, 0), 64));
}

/** The order in which the bytes of a GUID are written: its first three fields are stored little-endian. */
const GUID_FIELDS = [[3, 2, 1, 0], [5, 4], [7, 6], [8, 9], [10, 11, 12, 13, 14, 15]];
const NO_CLASS = "00000000-0000-0000-0000-000000000000";

function classId(entry: Buffer): string {
  if (!entry.readBigUInt64LE(80) && !entry.readBigUInt64LE(88)) return NO_CLASS;
  const hex = (at: number) => entry[80 + at].toString(16).padStart(2, "0");
  return GUID_FIELDS.map((field) => field.map(hex).join("")).join("-").toUpperCase();
}

function emptyStorage(entry: Buffer): Storage {
  return { name: entryName(entry), clsid: classId(entry), storages: new Map(), streams: new Map() };
}

/** Reads the directory now, and each stream on first use. Throws when the header or the directory is unreadable. */
export function readCompoundFile(bytes: Uint8Array): Storage {
  const file = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (file.length < HEADER_BYTES || file.toString("hex", 0, 8) !== SIGNATURE) throw new Error("Not a compound file");
  const size = 2 ** file.readUInt16LE(30);
  if (size !== 512 && size !== 4096) throw new Error("The compound file has an unknown sector size");
  const data = file.subarray(size);
  const sectors = new Sectors(data, { size, table: readFat(file, { data, size }) });
  const directory = sectors.read(file.readUInt32LE(48));
  if (directory.length < ENTRY_BYTES) throw new Error("The compound file has no directory");

  let miniSectors: Sectors | undefined;
  function readStream(entry: Buffer): Uint8Array {
    const [first, length] = [entry.readUInt32LE(116), entry.readUInt32LE(120)];
    if (length >= MINI_STREAM_CUTOFF) return sectors.read(first, length);
    miniSectors ??= new Sectors(sectors.read(directory.readUInt32LE(116)), {
      size: MINI_SECTOR_BYTES,
      table: sectors.read(file.readUInt32LE(60)),
    });
    return miniSectors.read(first, length);
  }

  const root = emptyStorage(directory);
  const seen = new Set([0]);
  const queue = [{ id: directory.readUInt32LE(76), parent: root }];
  for (let next; (next = queue.pop());) {
    const { id, parent } = next;
    if (seen.has(id) || (id + 1) * ENTRY_BYTES > directory.length) continue;
    seen.add(id);
    const entry = directory.subarray(id * ENTRY_BYTES, (id + 1) * ENTRY_BYTES);
    queue.push({ id: entry.readUInt32LE(72), parent }, { id: entry.readUInt32LE(68), parent });
    if (entry[66] === STORAGE) {
      const storage = emptyStorage(entry);
      parent.storages.set(storage.name, storage);
      queue.push({ id: entry.readUInt32LE(76), parent: storage });
    } else if (entry[66] === STREAM) {
      let content: Uint8Array | undefined;
      parent.streams.set(entryName(entry), () => content ??= readStream(entry));
    }
  }
  return root;
}
