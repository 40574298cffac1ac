/** 7z: names, sizes and encryption from the header (7zFormat.txt). The members stay packed. */
import { asBuffer } from "../../../message/charsets.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { Cursor } from "./cursor.ts";
import { decodeLzma } from "./lzma.ts";
import { listMembers, type NamedMember, reportEncryptedList } from "./members.ts";

const ID = {
  end: 0,
  header: 1,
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
const LZMA = "030101", AES = "06f10701", SIGNATURE_SIZE = 32;
const MAX_HEADER_BYTES = 1024 * 1024, MAX_ITEMS = 50_000, MAX_CODERS = 8;
/** Decoding in JavaScript is that much dearer than inflating. */
const LZMA_COST = 8;
const HEADER_SKIPPED = {
  en: "the list of this archive is too large or packed in an unsupported way",
  fr: "la liste de cette archive est trop grande ou compressée d'une façon non prise en charge",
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

/** The leading ones of the first byte count the bytes that follow. */
function number(header: Cursor): number {
  const first = header.byte(), length = Math.clz32(~first << 24 | 0x800000);
  return header.uint(length) + (first & 0x7f >> length) * 256 ** length;
}

function times<T>(count: number, read: (index: number) => T, limit = MAX_ITEMS): T[] {
  if (count > limit) throw new Error("The 7z header declares too many items");
  return Array.from({ length: count }, (_, index) => read(index));
}

function accept(header: Cursor, id: number): boolean {
  return header.bytes[header.at] === id && header.byte() === id;
}

function bitAt(bits: Uint8Array | undefined, index: number): boolean {
  return bits !== undefined && (bits[index >> 3] & 0x80 >> index % 8) !== 0;
}

/** Passes over checksums, and tells which items have one. */
function skipCrcs(header: Cursor, count: number): boolean[] {
  if (!accept(header, ID.crc)) return [];
  const bits = header.byte() ? undefined : header.take(Math.ceil(count / 8));
  const defined = times(count, (index) => !bits || bitAt(bits, index));
  header.take(4 * defined.filter(Boolean).length);
  return defined;
}

function readBlock(header: Cursor): Block {
  let inputs = 0, outputs = 0;
  const coders = new Map(times(number(header), () => {
    const flags = header.byte(), id = asBuffer(header.take(flags & 15)).toString("hex");
    inputs += flags & 0x10 ? number(header) : 1;
    outputs += flags & 0x10 ? number(header) : 1;
    return [id, header.take(flags & 0x20 ? number(header) : 0)] as const;
  }, MAX_CODERS));
  const isBound = times(outputs, () => false, MAX_CODERS);
  const bound = times(outputs - 1, () => [number(header), number(header)][1]);
  if (inputs > outputs) times(inputs - bound.length, () => number(header));
  return { coders, isBound: isBound.map((_, index) => bound.includes(index)), size: 0, fileCount: 1, hasCrc: false };
}

function readBlocks(header: Cursor): Block[] {
  header.byte(); // the id of the list
  const count = number(header);
  header.byte(); // never kept elsewhere in practice
  const blocks = times(count, () => readBlock(header));
  header.byte(); // the id of the sizes
  for (const block of blocks) block.size = block.isBound.map(() => number(header))[block.isBound.indexOf(false)];
  skipCrcs(header, count).forEach((hasCrc, index) => blocks[index].hasCrc = hasCrc);
  header.byte();
  return blocks;
}

function readStreams(header: Cursor) {
  let packedAt = 0;
  if (accept(header, ID.pack)) {
    packedAt = number(header);
    const count = number(header);
    if (accept(header, ID.size)) times(count, () => number(header));
    skipCrcs(header, count);
    header.byte();
  }
  const blocks = accept(header, ID.unpack) ? readBlocks(header) : [];
  const isSplit = accept(header, ID.substreams);
  if (isSplit && accept(header, ID.counts)) { for (const block of blocks) block.fileCount = number(header); }
  const hasSizes = isSplit && accept(header, ID.size);
  let room = MAX_ITEMS;
  const contents = blocks.flatMap(({ fileCount, size: left, coders }) => {
    room -= fileCount;
    return times(fileCount, (index) => {
      const size = hasSizes && index < fileCount - 1 ? number(header) : Math.max(left, 0);
      left -= size;
      return { size, encrypted: coders.has(AES) };
    }, room + fileCount);
  });
  if (isSplit) {
    skipCrcs(header, contents.length - blocks.filter(({ fileCount, hasCrc }) => fileCount === 1 && hasCrc).length);
    header.byte();
  }
  header.byte();
  return { packedAt, blocks, contents };
}

function* readFiles(header: Cursor): Generator<NamedMember> {
  if (header.byte() !== ID.header) throw new Error("The 7z header is damaged");
  const contents = accept(header, ID.streams) ? readStreams(header).contents : [];
  if (accept(header, ID.end)) return;
  if (!accept(header, ID.files)) throw new Error("The 7z header has no list of files");
  const count = number(header), properties = new Map<number, Uint8Array>();
  for (let id; (id = header.byte()) !== ID.end;) properties.set(id, header.take(number(header)));
  const names = asBuffer(properties.get(ID.names) ?? new Uint8Array()).toString("utf16le", 1).split("\0", MAX_ITEMS);
  let full = 0, empty = 0;
  for (const [index, name] of times(count, (index) => names[index] ?? "").entries()) {
    if (!bitAt(properties.get(ID.emptyStream), index)) yield { name, ...contents[full++] };
    else if (bitAt(properties.get(ID.emptyFile), empty++)) yield { name, size: 0, read: () => new Uint8Array() };
  }
}

function unpackHeader(
  header: Cursor,
  { body, inspection }: { body: Uint8Array; inspection: Inspection },
): Cursor | null {
  const { packedAt, blocks } = readStreams(header);
  if (blocks.length === 0) throw new Error("The 7z header is damaged");
  const [{ coders, size }] = blocks, lzma = coders.get(LZMA);
  if (coders.has(AES)) reportEncryptedList(inspection);
  else if (!lzma || coders.size > 1 || !(size <= MAX_HEADER_BYTES)) inspection.skipped(HEADER_SKIPPED);
  else if (inspection.budget.take(UNPACKED_BYTES, size * LZMA_COST)) {
    return new Cursor(decodeLzma(body.subarray(packedAt), { properties: lzma[0], size }));
  }
  return null;
}

export const inspect7z: Inspector = (bytes, inspection) => {
  const start = new Cursor(bytes.subarray(12, SIGNATURE_SIZE)), body = bytes.subarray(SIGNATURE_SIZE);
  const offset = start.uint(8), size = start.uint(8);
  if (size === 0 && body.length === 0) return;
  if (size > MAX_HEADER_BYTES) return inspection.skipped(HEADER_SKIPPED);
  const plain = new Cursor(body.subarray(offset, offset + size));
  const header = accept(plain, ID.packedHeader) ? unpackHeader(plain, { body, inspection }) : plain;
  if (header) listMembers(readFiles(header), inspection);
};
