import { decodeText } from "../../../message/charsets.ts";
import type { Inspection } from "../../inspection.ts";
import { Cursor } from "../cursor.ts";
import { inflate } from "../../inflate.ts";
import { ENTRIES } from "../../limits.ts";
import {
  MAX_TEXT_CHARACTERS,
  reportEncrypted,
  reportField,
  reportHyperlink,
  reportLoaded,
  reportText,
} from "./marks.ts";

/** Offsets and flags of the file information block, MS-DOC §2.5. */
const FIB = { version: 2, flags: 0x0a, associations: 0x19a, pieces: 0x1a2, encrypted: 0x100, secondTable: 0x200 };
const WORD_97 = 0xc0;
const NARROW_PIECE = 0x40000000;
// deno-lint-ignore no-control-regex
const FIELD = /\x13([^\x13-\x15]*)/g;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x1f]/g;

export function readWordDocument(
  bytes: Uint8Array,
  { stream, inspection }: { stream(name: string): Uint8Array | undefined; inspection: Inspection },
): void {
  const flags = new Cursor(bytes, FIB.flags).number(2);
  if (flags & FIB.encrypted) return reportEncrypted("WordDocument", inspection);
  const table = stream(flags & FIB.secondTable ? "1table" : "0table");
  if (!table || new Cursor(bytes, FIB.version).number(2) < WORD_97) {
    return inspection.skipped({ en: "text in an early Word format", fr: "texte dans un ancien format Word" });
  }
  const locate = (offset: number) => {
    const entry = new Cursor(bytes, offset);
    return new Cursor(new Cursor(table, entry.number(4)).bytes(entry.number(4)));
  };
  const associations = locate(FIB.associations);
  if (associations.left > 10) {
    // The template is the second string, after a header of 6 bytes.
    associations.at = 6;
    associations.text(associations.number(2), true);
    reportLoaded(associations.text(associations.number(2), true), inspection);
  }
  const text = readPieces(bytes, locate(FIB.pieces));
  for (const [, instruction] of text.matchAll(FIELD)) reportField(instruction, inspection);
  reportText(text.replace(FIELD, "").replace(CONTROL, "\n"), inspection);
}

function readPieces(bytes: Uint8Array, table: Cursor): string {
  while (table.number(1) === 1) table.bytes(table.number(2));
  const count = Math.floor((table.number(4) - 4) / 12);
  const positions = new Cursor(table.bytes(4 * count + 4));
  let text = "";
  // Pieces may overlap, but honest text is no longer than its stream.
  for (let index = 0, start = positions.number(4); index < count && text.length < bytes.length; index++) {
    const end = positions.number(4);
    const place = table.bytes(8).readUInt32LE(2);
    const length = Math.max(end - start, 0);
    text += place & NARROW_PIECE
      ? decodeText(new Cursor(bytes, (place ^ NARROW_PIECE) >>> 1).bytes(length), "windows-1252")
      : new Cursor(bytes, place).text(length, true);
    start = end;
  }
  return text;
}

/** Record types, MS-XLS §2.3. */
const BIFF = { password: 0x2f, sheet: 0x85, strings: 0xfc, continued: 0x3c };
const MACRO_SHEET = 1;

export function readWorkbook(bytes: Uint8Array, inspection: Inspection): void {
  const strings: Cursor[] = [];
  let isInStrings = false;
  for (const records = new Cursor(bytes); records.left >= 4;) {
    const type = records.number(2);
    const record = records.bytes(records.number(2));
    if (type === BIFF.password) return reportEncrypted("FilePass", inspection);
    if (type === BIFF.sheet && record[5] === MACRO_SHEET) {
      inspection.finding("macro", `Excel 4.0: ${new Cursor(record, 8).text(record[6] ?? 0, record[7] === 1)}`);
    }
    isInStrings = type === BIFF.strings || (isInStrings && type === BIFF.continued);
    if (isInStrings && record.length > 3) strings.push(new Cursor(record, type === BIFF.strings ? 8 : 0));
  }
  reportText(readSharedStrings(strings), inspection);
}

/** A string may run on into the next record, which states its width anew. */
function readSharedStrings(records: Cursor[]): string {
  let [text, characters, trailer] = ["", 0, 0];
  for (const record of records) {
    let isWide = characters > 0 && (record.number(1) & 1) === 1;
    while (text.length <= MAX_TEXT_CHARACTERS) {
      const piece = record.text(Math.min(characters, Math.max(record.left, 0) >> Number(isWide)), isWide);
      text += piece;
      if ((characters -= piece.length) > 0) break;
      trailer -= record.bytes(trailer).length;
      if (record.left < 3) break;
      characters = record.number(2);
      const flags = record.number(1);
      isWide = (flags & 1) === 1;
      trailer = (flags & 8 ? 4 * record.number(2) : 0) + (flags & 4 ? record.number(4) : 0);
      text += "\n";
    }
  }
  return text;
}

/** Record types, MS-PPT §2.13.24. */
const PPT = { wideText: 0xfa0, narrowText: 0xfa8, string: 0xfba, object: 0x1011 };
const CONTAINER = 0xf;

export function readPresentation(bytes: Uint8Array, inspection: Inspection): void {
  let text = "";
  for (const records = new Cursor(bytes); records.left >= 8;) {
    const [options, type, length] = [records.number(2), records.number(2), records.number(4)];
    if ((options & CONTAINER) === CONTAINER) continue;
    const record = records.bytes(length);
    if (type === PPT.string) {
      const value = record.toString("utf16le");
      if (/^\S+$/.test(value)) reportHyperlink(value, inspection);
    } else if ((type === PPT.wideText || type === PPT.narrowText) && text.length <= MAX_TEXT_CHARACTERS) {
      text += `${record.toString(type === PPT.wideText ? "utf16le" : "latin1")}\n`;
    } else if (type === PPT.object) {
      // Macros and embedded objects alike are compound files, most often compressed.
      if (!inspection.budget.take(ENTRIES)) break;
      const object = options >> 4 ? inflate(record.subarray(4), { format: "zlib", budget: inspection.budget }) : record;
      if (object) inspection.part(object);
    }
  }
  reportText(text, inspection);
}
