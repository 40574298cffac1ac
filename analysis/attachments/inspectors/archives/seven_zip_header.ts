/** The grammar of a 7z header (7zFormat.txt). */
import type { Budget, Limit } from "../../../common/mod.ts";
import { asBuffer, Cursor } from "../../../bytes/mod.ts";
import type { NamedMember } from "./members.ts";

export const ID = {
  end: 0,
  header: 1,
  properties: 2,
  streams: 4,
  files: 5,
  pack: 6,
  unpack: 7,
  substreams: 8,
  size: 9,
  crc: 10,
  counts: 13,
  emptyStream: 14,
  emptyFile: 15,
  names: 17,
  packedHeader: 23,
};
export const AES = "06f10701";
const MAX_CODERS = 64;
/** A file takes three, and a block about five. */
const ITEMS: Limit = {
  amount: 250_000,
  honest: 60_000,
  name: { en: "250,000 items in 7z lists", fr: "250 000 éléments dans les listes 7z" },
};

/** Files packed together. */
interface Block {
  coders: Map<string, Uint8Array>;
  /** Which of the coders' outputs feed another coder. */
  isBound: boolean[];
  size: number;
  fileCount: number;
  hasCrc: boolean;
}

export class Header extends Cursor {
  #budget: Budget;

  constructor(bytes: Uint8Array, budget: Budget) {
    super(bytes);
    this.#budget = budget;
  }

  /** The leading ones of the first byte count the bytes that follow. */
  number(): number {
    const first = this.byte(), length = Math.clz32(~first << 24 | 0x800000);
    return this.uint(length) + (first & 0x7f >> length) * 256 ** length;
  }

  accept(id: number): boolean {
    return this.bytes[this.at] === id && this.byte() === id;
  }

  /** An item takes up a byte at least, so a larger count is damage and no excess. */
  times<T>(count: number, read: (index: number) => T, limit = this.bytes.length): T[] {
    if (count < 0 || count > limit) throw new Error("The 7z header declares an impossible number of items");
    if (!this.#budget.take(ITEMS, count)) throw new Error("The 7z header has more items than the budget allows");
    return Array.from({ length: count }, (_, index) => read(index));
  }
}

function bitAt(bits: Uint8Array | undefined, index: number): boolean {
  return bits !== undefined && (bits[index >> 3] & 0x80 >> index % 8) !== 0;
}

/** Passes over checksums, and tells which items have one. */
function skipCrcs(header: Header, count: number): boolean[] {
  if (!header.accept(ID.crc)) return [];
  const bits = header.byte() ? undefined : header.take(Math.ceil(count / 8));
  const defined = header.times(count, (index) => !bits || bitAt(bits, index));
  header.take(4 * defined.filter(Boolean).length);
  return defined;
}

function readBlock(header: Header): Block {
  let inputs = 0, outputs = 0;
  const coders = new Map(header.times(header.number(), () => {
    const flags = header.byte(), id = asBuffer(header.take(flags & 15)).toString("hex");
    inputs += flags & 0x10 ? header.number() : 1;
    outputs += flags & 0x10 ? header.number() : 1;
    return [id, header.take(flags & 0x20 ? header.number() : 0)] as const;
  }, MAX_CODERS));
  const isBound = header.times(outputs, () => false, MAX_CODERS);
  const bound = header.times(outputs - 1, () => [header.number(), header.number()][1]);
  if (inputs > outputs) header.times(inputs - bound.length, () => header.number());
  return { coders, isBound: isBound.map((_, index) => bound.includes(index)), size: 0, fileCount: 1, hasCrc: false };
}

function readBlocks(header: Header): Block[] {
  header.byte(); // the id of the list
  const count = header.number();
  header.byte(); // never kept elsewhere in practice
  const blocks = header.times(count, () => readBlock(header));
  header.byte(); // the id of the sizes
  for (const block of blocks) block.size = block.isBound.map(() => header.number())[block.isBound.indexOf(false)];
  skipCrcs(header, count).forEach((hasCrc, index) => blocks[index].hasCrc = hasCrc);
  header.byte();
  return blocks;
}

export function readStreams(header: Header) {
  let packedAt = 0;
  if (header.accept(ID.pack)) {
    packedAt = header.number();
    const count = header.number();
    if (header.accept(ID.size)) header.times(count, () => header.number());
    skipCrcs(header, count);
    header.byte();
  }
  const blocks = header.accept(ID.unpack) ? readBlocks(header) : [];
  const isSplit = header.accept(ID.substreams);
  if (isSplit && header.accept(ID.counts)) { for (const block of blocks) block.fileCount = header.number(); }
  const hasSizes = isSplit && header.accept(ID.size);
  const contents = blocks.flatMap(({ fileCount, size: left, coders }) =>
    header.times(fileCount, (index) => {
      const size = hasSizes && index < fileCount - 1 ? header.number() : Math.max(left, 0);
      left -= size;
      return { size, encrypted: coders.has(AES) };
    })
  );
  if (isSplit) {
    skipCrcs(header, contents.length - blocks.filter(({ fileCount, hasCrc }) => fileCount === 1 && hasCrc).length);
    header.byte();
  }
  header.byte();
  return { packedAt, blocks, contents };
}

function readProperties(header: Header): Map<number, Uint8Array> {
  const properties = new Map<number, Uint8Array>();
  for (let id; (id = header.byte()) !== ID.end;) properties.set(id, header.take(header.number()));
  return properties;
}

export function* readFiles(header: Header): Generator<NamedMember> {
  if (header.byte() !== ID.header) throw new Error("The 7z header is damaged");
  if (header.accept(ID.properties)) readProperties(header);
  const contents = header.accept(ID.streams) ? readStreams(header).contents : [];
  if (header.accept(ID.end)) return;
  if (!header.accept(ID.files)) throw new Error("The 7z header has no list of files");
  const count = header.number(), properties = readProperties(header);
  const names = asBuffer(properties.get(ID.names) ?? new Uint8Array()).toString("utf16le", 1)
    .split("\0", Math.min(count, ITEMS.amount));
  let full = 0, empty = 0;
  for (const [index, name] of header.times(count, (index) => names[index] ?? "").entries()) {
    if (!bitAt(properties.get(ID.emptyStream), index)) yield { name, ...contents[full++] };
    else if (bitAt(properties.get(ID.emptyFile), empty++)) yield { name, size: 0, read: () => new Uint8Array() };
  }
}
