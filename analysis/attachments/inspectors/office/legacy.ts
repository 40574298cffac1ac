import { asBuffer, Cursor } from "../../../bytes/mod.ts";
import type { Inspection } from "../../inspection.ts";
import { inflate } from "../../inflate.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { PARTS } from "../embedded.ts";
import { breakLines, reportText, TextPieces } from "../text.ts";
import { TOKENS } from "./limits.ts";
import { reportEncrypted, reportField, reportHyperlink, reportLoaded } from "./marks.ts";

/** A piece, a field or a string takes about as long as this many words of RTF. */
const STRING_TOKENS = 4;
const western = new TextDecoder("windows-1252");

/** Offsets and flags of the file information block, MS-DOC §2.5. */
const FIB = { version: 2, flags: 0x0a, associations: 0x19a, pieces: 0x1a2, encrypted: 0x100, secondTable: 0x200 };
const WORD_97 = 0xc0;
const NARROW_PIECE = 0x40000000;
// deno-lint-ignore no-control-regex
const FIELD = /\x13([^\x13-\x15]*)/g;
// deno-lint-ignore no-control-regex
const CONTROL = /[\x00-\x1f]+/g;

export function readWordDocument(
  bytes: Uint8Array,
  { stream, inspection }: { stream(name: string): Uint8Array | undefined; inspection: Inspection },
): void {
  const flags = new Cursor(bytes, FIB.flags).uint(2);
  if (flags & FIB.encrypted) return reportEncrypted("WordDocument", inspection);
  const table = stream(flags & FIB.secondTable ? "1table" : "0table");
  if (!table || new Cursor(bytes, FIB.version).uint(2) < WORD_97) {
    return inspection.skipped({ en: "text in an early Word format", fr: "texte dans un ancien format Word" });
  }
  const locate = (offset: number) => {
    const entry = new Cursor(bytes, offset);
    return new Cursor(new Cursor(table, entry.uint(4)).upTo(entry.uint(4)));
  };
  const associations = locate(FIB.associations);
  if (associations.left > 10) {
    // The template is the second string, after a header of 6 bytes.
    associations.at = 6;
    associations.text(associations.uint(2), true);
    reportLoaded(associations.text(associations.uint(2), true), inspection);
  }
  const story = readPieces(bytes, { table: locate(FIB.pieces), inspection }), text = new TextPieces();
  let end = 0;
  for (const { 0: field, 1: instruction, index } of story.matchAll(FIELD)) {
    if (!inspection.budget.take(TOKENS, STRING_TOKENS)) break;
    reportField(instruction, inspection);
    text.add(story.slice(end, index));
    end = index + field.length;
  }
  text.add(story.slice(end));
  reportText(breakLines(text.take(), CONTROL), inspection);
}

function readPieces(bytes: Uint8Array, { table, inspection }: { table: Cursor; inspection: Inspection }): string {
  const { budget } = inspection;
  while (table.uint(1) === 1 && budget.take(TOKENS, STRING_TOKENS)) table.upTo(table.uint(2));
  const count = Math.floor((table.uint(4) - 4) / 12);
  const positions = new Cursor(table.upTo(4 * count + 4));
  const text = new TextPieces();
  let room = bytes.length;
  for (let index = 0, start = positions.uint(4); index < count && budget.take(TOKENS, 2 * STRING_TOKENS); index++) {
    const end = positions.uint(4);
    const place = table.upTo(8).readUInt32LE(2);
    const length = Math.max(end - start, 0);
    const piece = place & NARROW_PIECE
      ? western.decode(new Cursor(bytes, (place ^ NARROW_PIECE) >>> 1).upTo(length))
      : new Cursor(bytes, place).text(length, true);
    // Pieces may overlap, but honest text is no longer than its stream.
    if ((room -= piece.length) < 0) {
      inspection.skipped({ en: "text that repeats itself", fr: "du texte qui se répète" }, { excessive: true });
      break;
    }
    text.add(piece);
    start = end;
  }
  return text.take();
}

/** Record types, MS-XLS §2.3. */
const BIFF = { formula: 6, password: 0x2f, continued: 0x3c, sheet: 0x85, strings: 0xfc, label: 0x204, result: 0x207 };
const READ_RECORDS = new Set(Object.values(BIFF));
const MACRO_SHEET = 1;
/** Where a formula's tokens start, and the token of a string: the first one of a HYPERLINK call is its address. */
const FORMULA = { tokens: 22, string: 0x17 };

export function readWorkbook(bytes: Uint8Array, inspection: Inspection): void {
  const file = asBuffer(bytes), cells = new TextPieces();
  const strings: Cursor[] = [];
  let isInStrings = false;
  for (let end = 0; end + 4 <= file.length;) {
    const type = file[end] | file[end + 1] << 8, start = end + 4;
    end = start + (file[end + 2] | file[end + 3] << 8);
    isInStrings = type === BIFF.strings || (isInStrings && type === BIFF.continued);
    if (!READ_RECORDS.has(type) || (type === BIFF.formula && file[start + FORMULA.tokens] !== FORMULA.string)) continue;
    if (type === BIFF.password) return reportEncrypted("FilePass", inspection);
    if (!inspection.budget.take(TOKENS, STRING_TOKENS)) break;
    const record = file.subarray(start, end);
    if (type === BIFF.sheet && record[5] === MACRO_SHEET) {
      inspection.finding("macro", `Excel 4.0: ${stringAt(record, { at: 6, lengthBytes: 1 })}`);
    } else if (type === BIFF.formula) cells.add(`${stringAt(record, { at: FORMULA.tokens + 1, lengthBytes: 1 })}\n`);
    else if (type === BIFF.label || type === BIFF.result) {
      cells.add(`${stringAt(record, { at: type === BIFF.label ? 6 : 0, lengthBytes: 2 })}\n`);
    } else if (isInStrings && record.length > 3) strings.push(new Cursor(record, type === BIFF.strings ? 8 : 0));
  }
  reportText(cells.take(), inspection);
  reportText(readSharedStrings(strings, inspection), inspection);
}

/** Its length, then its width, which Excel 5 does not state. */
function stringAt(record: Uint8Array, { at, lengthBytes }: { at: number; lengthBytes: 1 | 2 }): string {
  if (at + lengthBytes >= record.length) return "";
  const cursor = new Cursor(record, at), length = cursor.uint(lengthBytes);
  return cursor.text(length, record[cursor.at] < 2 && cursor.uint(1) === 1);
}

/** A string may run on into the next record, which states its width anew. */
function readSharedStrings(records: Cursor[], { budget }: Inspection): string {
  const text = new TextPieces();
  let [characters, trailer] = [0, 0];
  for (const record of records) {
    let isWide = characters > 0 && (record.uint(1) & 1) === 1;
    while (true) {
      if (!budget.take(TOKENS, STRING_TOKENS)) return text.take();
      const piece = record.text(Math.min(characters, Math.max(record.left, 0) >> Number(isWide)), isWide);
      text.add(piece);
      if ((characters -= piece.length) > 0) break;
      if (trailer > 0) trailer -= record.upTo(trailer).length;
      if (record.left < 3) break;
      characters = record.uint(2);
      const flags = record.uint(1);
      isWide = (flags & 1) === 1;
      trailer = (flags & 8 ? 4 * record.uint(2) : 0) + (flags & 4 ? record.uint(4) : 0);
      text.add("\n");
    }
  }
  return text.take();
}

/** Record types, MS-PPT §2.13.24. */
const PPT = { wideText: 0xfa0, narrowText: 0xfa8, string: 0xfba, object: 0x1011 };
const CONTAINER = 0xf;

export function readPresentation(bytes: Uint8Array, inspection: Inspection): void {
  const { budget } = inspection, text = new TextPieces();
  for (const records = new Cursor(bytes); records.left >= 8 && budget.take(TOKENS, STRING_TOKENS);) {
    const [options, type, length] = [records.uint(2), records.uint(2), records.uint(4)];
    if ((options & CONTAINER) === CONTAINER) continue;
    const record = records.upTo(length);
    if (type === PPT.string) {
      const value = record.toString("utf16le");
      if (/^\S+$/.test(value)) reportHyperlink(value, inspection);
    } else if (type === PPT.wideText || type === PPT.narrowText) {
      text.add(`${record.toString(type === PPT.wideText ? "utf16le" : "latin1")}\n`);
    } else if (type === PPT.object) {
      // Macros and embedded objects alike are compound files, most often compressed.
      if (!budget.take(PARTS)) break;
      const object = options >> 4
        ? inflate(record.subarray(4), { format: "zlib", budget })
        : budget.take(UNPACKED_BYTES, record.length) && record;
      if (object) inspection.part(object);
    }
  }
  reportText(breakLines(text.take(), CONTROL), inspection);
}
