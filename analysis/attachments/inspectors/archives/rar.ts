/** RAR 4 and 5, from their headers. The compression is proprietary, so only stored members can be read. */
import { asBuffer, Cursor, decodeText } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { LISTED_NAMES, listMembers } from "./listing.ts";
import { beforeNul, DAMAGED, type NamedMember, reportEncryptedList, stored } from "./members.ts";

const V4 = { main: 0x73, file: 0x74, end: 0x7b, store: 0x30, folder: 0xe0, split: 0x03 };
const V5 = { file: 2, encryption: 4, end: 5, encryptionRecord: 1, folder: 1, split: 0x18 };
const MAX_VINT_BYTES = 10, MAX_NAME_UNITS = 2048;
const SPLIT = {
  en: "a member that is split over several volumes",
  fr: "un élément réparti sur plusieurs volumes",
};

interface FileBlock {
  name: string;
  size: number;
  encrypted: boolean;
  data: Uint8Array;
  isStored: boolean;
  /** It began in the volume before, or goes on in the next. */
  isSplit: boolean;
}

/** RAR 4 writes a plain name, a zero, then UTF-16 packed against the plain name. */
function unicodeName(field: Uint8Array): string {
  const plain = beforeNul(field);
  if (field.length < plain.length + 3) return decodeText(plain, null);
  let at = plain.length + 1, modes = 0;
  const high = field[at++] << 8, units: number[] = [];
  for (let step = 0; at < field.length && units.length < MAX_NAME_UNITS; step++) {
    if (step % 4 === 0) modes = field[at++];
    const mode = modes >> 6 - step % 4 * 2 & 3, byte = field[at++];
    if (mode < 3) units.push(byte | (mode === 0 ? 0 : mode === 1 ? high : field[at++] << 8));
    else {
      const correction = byte & 0x80 ? field[at++] : null;
      for (let count = (byte & 0x7f) + 2; count > 0 && units.length < plain.length; count--) {
        units.push(correction === null ? plain[units.length] : plain[units.length] + correction & 0xff | high);
      }
    }
  }
  return String.fromCharCode(...units);
}

function member({ data, isStored, isSplit, ...facts }: FileBlock, inspection: Inspection): NamedMember {
  if (isSplit) inspection.skipped(SPLIT);
  return isStored && !isSplit && !facts.encrypted ? { ...facts, read: stored(data, inspection.budget) } : facts;
}

/** What there is of a block's data: a cut archive still names its last file. */
function takeData(archive: Cursor, { size, inspection }: { size: number; inspection: Inspection }): Uint8Array {
  if (size > archive.left) inspection.skipped(DAMAGED);
  return archive.take(Math.min(size, archive.left));
}

function* version4(archive: Cursor, inspection: Inspection): Generator<NamedMember> {
  while (archive.left > 0) {
    archive.take(2); // checksum
    const type = archive.byte(), flags = archive.uint(2), header = new Cursor(archive.take(archive.uint(2) - 7));
    if (type === V4.end) return;
    if (type === V4.main && flags & 0x80) return reportEncryptedList(inspection);
    const data = takeData(archive, { size: type === V4.file || flags & 0x8000 ? header.uint(4) : 0, inspection });
    if (type !== V4.file || (flags & V4.folder) === V4.folder) {
      if (inspection.budget.take(LISTED_NAMES)) continue;
      return;
    }
    const fields = asBuffer(header.take(21));
    const size = fields.readUInt32LE(0) + (flags & 0x100 ? asBuffer(header.take(8)).readUInt32LE(4) * 2 ** 32 : 0);
    const raw = header.take(fields.readUInt16LE(15));
    const name = (flags & 0x200 ? unicodeName(raw) : decodeText(raw, null)).replaceAll("\\", "/");
    const isStored = fields[14] === V4.store, isSplit = (flags & V4.split) !== 0;
    yield member({ name, size, encrypted: (flags & 4) !== 0, data, isStored, isSplit }, inspection);
  }
}

function vint(cursor: Cursor): number {
  for (let value = 0, i = 0; i < MAX_VINT_BYTES; i++) {
    const byte = cursor.byte();
    value += (byte & 0x7f) * 128 ** i;
    if (byte < 0x80) return value;
  }
  throw new Error("A number in the RAR header is too long");
}

function hasEncryptionRecord(extra: Cursor): boolean {
  while (extra.left > 0) if (extra.take(vint(extra))[0] === V5.encryptionRecord) return true;
  return false;
}

function* version5(archive: Cursor, inspection: Inspection): Generator<NamedMember> {
  while (archive.left > 0) {
    archive.take(4); // checksum
    const header = new Cursor(archive.take(vint(archive)));
    const type = vint(header), flags = vint(header), extraSize = flags & 1 ? vint(header) : 0;
    if (type === V5.end) return;
    if (type === V5.encryption) return reportEncryptedList(inspection);
    const data = takeData(archive, { size: flags & 2 ? vint(header) : 0, inspection });
    const fileFlags = type === V5.file ? vint(header) : null;
    if (fileFlags === null || fileFlags & V5.folder) {
      if (inspection.budget.take(LISTED_NAMES)) continue;
      return;
    }
    const size = vint(header);
    vint(header); // attributes
    header.take((fileFlags & 2 ? 4 : 0) + (fileFlags & 4 ? 4 : 0)); // time and checksum
    const isStored = (vint(header) >> 7 & 7) === 0;
    vint(header); // host system
    const name = decodeText(header.take(vint(header)), "utf-8");
    const encrypted = hasEncryptionRecord(new Cursor(header.bytes.subarray(header.bytes.length - extraSize)));
    yield member({ name, size, encrypted, data, isStored, isSplit: (flags & V5.split) !== 0 }, inspection);
  }
}

export const inspectRar: Inspector = (bytes, inspection) => {
  const [version, signatureSize] = bytes[6] === 0 ? [version4, 7] : [version5, 8];
  listMembers(version(new Cursor(bytes.subarray(signatureSize)), inspection), inspection);
};
