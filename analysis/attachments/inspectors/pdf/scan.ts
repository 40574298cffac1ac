import { byteString } from "../../../bytes/mod.ts";
import { type Allowance, Dict, Keyword, Lexer, type Value } from "./lexer.ts";

export interface PdfObject {
  id: number;
  generation: number;
  value: Value;
}

interface Scan {
  objects: PdfObject[];
  trailers: Dict[];
  /** So many objects run into one another that the scan gave up. */
  isTangled: boolean;
}

/** Damaged objects are read again from their start, up to this many times the file's length in all. */
const MAX_PASSES = 4;
const MARK = /(?<!\d)(\d{1,10})[\0\s]{1,64}(\d{1,10})[\0\s]{0,64}obj|trailer/g;
const STREAM_END = /\s{0,4}endstream/y;

/** Every object and trailer of every revision, in file order. The cross-reference table is the sender's to write. */
export function scanObjects(bytes: Uint8Array, allowance: Allowance): Scan {
  const source = byteString(bytes);
  const lexer = new Lexer(source, allowance);
  const objects: PdfObject[] = [];
  const trailers: Dict[] = [];
  let characters = source.length * MAX_PASSES;
  MARK.lastIndex = 0;
  for (let mark; allowance.values >= 0 && characters >= 0 && (mark = MARK.exec(source));) {
    const start = lexer.at = MARK.lastIndex;
    const value = lexer.next();
    // A trailer may hold the whole catalog, so it counts as the unused object 0.
    objects.push({ id: Number(mark[1] ?? 0), generation: Number(mark[2] ?? 0), value });
    if (value instanceof Dict && (!mark[1] || value.get("Type") === "XRef")) trailers.push(value);
    const after = lexer.next();
    const word = after instanceof Keyword ? after.word : "";
    if (word === "endobj") MARK.lastIndex = lexer.at;
    else if (word === "stream" && value instanceof Dict) {
      if (source[lexer.at] === "\r") lexer.at++;
      if (source[lexer.at] === "\n") lexer.at++;
      const body = lexer.at;
      lexer.at = streamEnd(lexer, value.get("Length"));
      value.stream = bytes.subarray(body, lexer.at);
      if (lexer.at < source.length) MARK.lastIndex = lexer.at;
    }
    characters -= lexer.at - start;
  }
  return { objects, trailers, isTangled: characters < 0 };
}

function streamEnd({ source, at }: Lexer, length: Value): number {
  if (typeof length === "number" && length >= 0) {
    STREAM_END.lastIndex = at + length;
    if (STREAM_END.test(source)) return at + Math.floor(length);
  }
  const end = source.indexOf("endstream", at);
  return end < 0 ? source.length : end;
}
