/** The records of a ZIP (PKWARE APPNOTE 4.3), with nothing unpacked. */
import { type Buffer, isUtf8 } from "node:buffer";
import { asBuffer } from "../../../bytes/mod.ts";

export interface ZipEntry {
  /** One character a byte while there is a `legacyName`. */
  name: string;
  /** The bytes of a name that is not Unicode. */
  legacyName: Uint8Array | null;
  /** By its attributes. Most writers end the name with a slash instead, or as well. */
  isMarkedFolder?: boolean;
  size?: number;
  method: number;
  encrypted: boolean;
  /** Null when the entry points nowhere. */
  packed: Uint8Array | null;
}

const LOCAL = "PK\x03\x04", CENTRAL = "PK\x01\x02", END = "PK\x05\x06", END_64 = "PK\x06\x06";
const LOCAL_SIZE = 30, CENTRAL_SIZE = 46, END_SIZE = 22, END_64_SIZE = 56, LOCATOR_SIZE = 20;
const FLAG_ENCRYPTED = 1, FLAG_SIZES_FOLLOW = 8, METHOD_AES = 99, DOS_FOLDER = 0x10;
const EXTRA_ZIP64 = 1, EXTRA_UNICODE_PATH = 0x7075, IN_ZIP64 = 0xffffffff;
/** What lies before that many end records is read from its local headers. */
const MAX_END_RECORDS = 64;

function hasMark(zip: Buffer, mark: string, at: number): boolean {
  for (let i = 0; i < mark.length; i++) if (zip[at + i] !== mark.charCodeAt(i)) return false;
  return true;
}

function extraField(extra: Buffer, id: number): Buffer | null {
  for (let at = 0; at + 4 <= extra.length; at += 4 + extra.readUInt16LE(at + 2)) {
    if (extra.readUInt16LE(at) === id) return extra.subarray(at + 4, at + 4 + extra.readUInt16LE(at + 2));
  }
  return null;
}

/** Many writers use UTF-8 without setting its flag. */
function readName(raw: Buffer, extra: Buffer): Pick<ZipEntry, "name" | "legacyName"> {
  const bytewise = raw.toString("latin1");
  // An ASCII name needs no second spelling, which could only hide it.
  if (!/[^ ->@-~]/.test(bytewise)) return { name: bytewise, legacyName: null };
  const name = extraField(extra, EXTRA_UNICODE_PATH)?.toString("utf8", 5) || (isUtf8(raw) && raw.toString("utf8"));
  return name ? { name, legacyName: null } : { name: bytewise, legacyName: raw };
}

/** Replaces the numbers that overflowed with those of the ZIP64 field. */
function widen(numbers: number[], extra: Buffer): number[] {
  const wide = numbers.includes(IN_ZIP64) ? extraField(extra, EXTRA_ZIP64) : null;
  let at = 0;
  return numbers.map((number) =>
    number === IN_ZIP64 && wide && (at += 8) <= wide.length ? Number(wide.readBigUInt64LE(at - 8)) : number
  );
}

/** Both kinds of header share the fields that start with the flags, at `at`. */
function readHeader(zip: Buffer, { at, nameAt, offset = 0 }: { at: number; nameAt: number; offset?: number }) {
  const flags = zip.readUInt16LE(at), method = zip.readUInt16LE(at + 2);
  const extraAt = nameAt + zip.readUInt16LE(at + 20), end = extraAt + zip.readUInt16LE(at + 22);
  const extra = zip.subarray(extraAt, end);
  const [size, packedSize, localAt] = widen([zip.readUInt32LE(at + 16), zip.readUInt32LE(at + 12), offset], extra);
  const { name, legacyName } = readName(zip.subarray(nameAt, extraAt), extra);
  const encrypted = (flags & FLAG_ENCRYPTED) !== 0 || method === METHOD_AES;
  return { entry: { name, legacyName, size, method, encrypted }, flags, packedSize, localAt, end };
}

/** `shift` is the length of whatever was put before the archive. */
function findDirectory(zip: Buffer, endAt: number): { start: number; shift: number } | null {
  if (endAt + END_SIZE > zip.length) return null;
  const wideAt = endAt - LOCATOR_SIZE - END_64_SIZE;
  const isWide = hasMark(zip, END_64, wideAt);
  const size = isWide ? Number(zip.readBigUInt64LE(wideAt + 40)) : zip.readUInt32LE(endAt + 12);
  const offset = isWide ? Number(zip.readBigUInt64LE(wideAt + 48)) : zip.readUInt32LE(endAt + 16);
  const start = (isWide ? wideAt : endAt) - size;
  if (hasMark(zip, CENTRAL, start)) return { start, shift: start - offset };
  return offset < endAt && hasMark(zip, CENTRAL, offset) ? { start: offset, shift: 0 } : null;
}

/** Returns where the archive begins. */
function* centralEntries(zip: Buffer, { start, shift }: { start: number; shift: number }): Generator<ZipEntry, number> {
  let first = start;
  for (let at = start; at + CENTRAL_SIZE <= zip.length && hasMark(zip, CENTRAL, at);) {
    const header = readHeader(zip, { at: at + 8, nameAt: at + CENTRAL_SIZE, offset: zip.readUInt32LE(at + 42) });
    const localAt = header.localAt + shift;
    let packed = null;
    if (localAt + LOCAL_SIZE <= zip.length && hasMark(zip, LOCAL, localAt)) {
      const dataAt = localAt + LOCAL_SIZE + zip.readUInt16LE(localAt + 26) + zip.readUInt16LE(localAt + 28);
      packed = zip.subarray(dataAt, dataAt + header.packedSize);
      first = Math.min(first, localAt);
    }
    const { name, legacyName, size, method, encrypted } = header.entry;
    yield { name, legacyName, size, method, encrypted, packed, isMarkedFolder: (zip[at + 38] & DOS_FOLDER) !== 0 };
    at = header.end + zip.readUInt16LE(at + 32);
  }
  return first;
}

function* localEntries(zip: Buffer): Generator<ZipEntry> {
  const text = zip.toString("latin1");
  for (let at = text.indexOf(LOCAL); at >= 0 && at + LOCAL_SIZE < zip.length;) {
    // The mark also occurs by chance, and in the code of self-extractors.
    if (zip[at + 4] > 63 || zip.readUInt16LE(at + 8) > METHOD_AES || zip.readUInt16LE(at + 26) === 0) {
      at = text.indexOf(LOCAL, at + LOCAL.length);
      continue;
    }
    const { entry, flags, packedSize, end } = readHeader(zip, { at: at + 6, nameAt: at + LOCAL_SIZE });
    at = text.indexOf(LOCAL, end + packedSize);
    if (packedSize > 0 || !(flags & FLAG_SIZES_FOLLOW)) yield { ...entry, packed: zip.subarray(end, end + packedSize) };
    else yield { ...entry, size: undefined, packed: zip.subarray(end, at < 0 ? zip.length : at) };
  }
}

/** Programs disagree on which of several joined archives they show, so this gives them all, the last first. */
export function* zipEntries(bytes: Uint8Array): Generator<ZipEntry> {
  let rest = asBuffer(bytes);
  let endAt = rest.length;
  for (let tries = 0; tries < MAX_END_RECORDS && endAt > 0; tries++) {
    endAt = rest.lastIndexOf(END, endAt - 1, "latin1");
    const directory = endAt < 0 ? null : findDirectory(rest, endAt);
    if (!directory) continue;
    endAt = yield* centralEntries(rest, directory);
    rest = rest.subarray(0, endAt);
  }
  yield* localEntries(rest);
}

/** True for an archive behind other data. */
export function endsAsZip(bytes: Uint8Array): boolean {
  const zip = asBuffer(bytes), tailAt = Math.max(0, zip.length - END_SIZE - 0xffff);
  const at = zip.toString("latin1", tailAt).indexOf(END);
  return at >= 0 && findDirectory(zip, zip.lastIndexOf(END, undefined, "latin1")) !== null;
}
