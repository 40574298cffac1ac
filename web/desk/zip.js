// @ts-check
/** The members of a ZIP (APPNOTE §4.3), read in pieces. fflate's own reader tells neither a lie about a size nor a cipher. */
import { Inflate } from "../vendor/fflate.js";
import { Problem } from "./problem.js";

/** The same two as the `triage` command's. */
const MAX_RATIO = 500, MIN_BOMB_BYTES = 16 * 2 ** 20;
const MAX_DIRECTORY_BYTES = 16 * 2 ** 20;
/** Deflate makes at most 17 MB of this. */
const PIECE_BYTES = 16 * 1024;
const READ_BYTES = 64 * PIECE_BYTES;
const END = { mark: 0x06054b50, bytes: 22 }, ENTRY = { mark: 0x02014b50, bytes: 46 }, LOCAL_BYTES = 30;
const MAX_COMMENT_BYTES = 0xffff;
const STORED = 0, DEFLATED = 8;

const DAMAGED = new Problem("The ZIP is damaged or cut short.", "Le ZIP est endommagé ou tronqué.");
const TOO_LONG = new Problem(
  "The ZIP has too many members, or is a ZIP64. Unpack it first.",
  "Le ZIP compte trop de fichiers, ou est un ZIP64. Décompressez-le d’abord.",
);
const ENCRYPTED = new Problem(
  "It is encrypted. Unpack it with its password first.",
  "Il est chiffré. Décompressez-le d’abord avec son mot de passe.",
);
const UNKNOWN_METHOD = new Problem(
  "It is not packed with Deflate. Unpack it first.",
  "Il n’est pas compressé par Deflate. Décompressez-le d’abord.",
);
const BOMB = new Problem(
  `It unpacks to over ${MAX_RATIO} times its size, as a ZIP bomb does.`,
  `Il fait plus de ${MAX_RATIO} fois sa taille une fois décompressé, comme une bombe ZIP.`,
);

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = value >>> 1 ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

/** @typedef {{ flags: number, method: number, crc: number, packed: number, size: number, offset: number }} Entry */

/** @param {Blob} blob */
const viewOf = async (blob) => new DataView(await blob.arrayBuffer());

/** @param {Blob} zip */
async function readDirectory(zip) {
  const tail = await viewOf(zip.slice(-END.bytes - MAX_COMMENT_BYTES));
  let at = tail.byteLength - END.bytes;
  while (at >= 0 && tail.getUint32(at, true) !== END.mark) at--;
  if (at < 0) throw DAMAGED;
  const size = tail.getUint32(at + 12, true), start = tail.getUint32(at + 16, true);
  if (size > MAX_DIRECTORY_BYTES || start === 0xffffffff) throw TOO_LONG;
  if (start + size > zip.size) throw DAMAGED;
  return viewOf(zip.slice(start, start + size));
}

/** A member's faults are thrown when its chunks are read. @param {Blob} zip */
export async function* membersOf(zip) {
  const directory = await readDirectory(zip);
  for (let at = 0, packedBytes = 0; at < directory.byteLength;) {
    const short = (/** @type {number} */ place) => directory.getUint16(at + place, true);
    const long = (/** @type {number} */ place) => directory.getUint32(at + place, true);
    if (at + ENTRY.bytes > directory.byteLength || long(0) !== ENTRY.mark) throw DAMAGED;
    const name = new TextDecoder().decode(directory.buffer.slice(at + ENTRY.bytes, at + ENTRY.bytes + short(28)));
    const entry = {
      flags: short(8),
      method: short(10),
      crc: long(16),
      packed: long(20),
      size: long(24),
      offset: long(42),
    };
    if (entry.packed === 0xffffffff || entry.size === 0xffffffff) throw TOO_LONG;
    // Members that share their bytes would multiply them.
    if ((packedBytes += entry.packed) > zip.size) throw DAMAGED;
    at += ENTRY.bytes + short(28) + short(30) + short(32);
    const path = name.replaceAll("\\", "/");
    if (!path.endsWith("/")) yield { path, chunks: unpack(zip, entry) };
  }
}

/** @param {Blob} zip @param {Entry} entry @returns {AsyncGenerator<Uint8Array>} */
async function* unpack(zip, entry) {
  if (entry.flags & 1) throw ENCRYPTED;
  if (entry.method !== STORED && entry.method !== DEFLATED) throw UNKNOWN_METHOD;
  if (entry.size > Math.max(MIN_BOMB_BYTES, entry.packed * MAX_RATIO)) throw BOMB;
  let size = 0, crc = -1;
  try {
    const local = await viewOf(zip.slice(entry.offset, entry.offset + LOCAL_BYTES));
    const start = entry.offset + LOCAL_BYTES + local.getUint16(26, true) + local.getUint16(28, true);
    const pieces = piecesOf(zip.slice(start, start + entry.packed));
    for await (const chunk of entry.method === STORED ? pieces : inflate(pieces)) {
      if ((size += chunk.length) > entry.size) break;
      for (let i = 0; i < chunk.length; i++) crc = crc >>> 8 ^ CRC_TABLE[(crc ^ chunk[i]) & 0xff];
      yield chunk;
    }
  } catch {
    throw DAMAGED;
  }
  if (size !== entry.size || ~crc >>> 0 !== entry.crc) throw DAMAGED;
}

/** @param {Blob} blob */
async function* piecesOf(blob) {
  for (let start = 0; start < blob.size; start += READ_BYTES) {
    const bytes = new Uint8Array(await blob.slice(start, start + READ_BYTES).arrayBuffer());
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) yield bytes.subarray(at, at + PIECE_BYTES);
  }
}

/** @param {AsyncIterable<Uint8Array>} pieces */
async function* inflate(pieces) {
  /** @type {Uint8Array[]} */
  const ready = [];
  const inflater = new Inflate((/** @type {Uint8Array} */ chunk) => ready.push(chunk));
  for await (const piece of pieces) {
    inflater.push(piece);
    yield* ready.splice(0);
  }
  inflater.push(new Uint8Array(), true);
  yield* ready;
}
