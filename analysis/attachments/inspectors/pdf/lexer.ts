import { Buffer } from "node:buffer";
import { byteString } from "../../../bytes/mod.ts";

/** One character a byte. A name is a plain string. */
export class PdfString {
  #bytes: string;
  #text?: string;
  /** Applied on first reading: most strings are never read. */
  decipher?: (bytes: Uint8Array) => Uint8Array;

  constructor(bytes: string) {
    this.#bytes = bytes;
  }

  get bytes(): string {
    if (this.decipher) this.#bytes = byteString(this.decipher(Buffer.from(this.#bytes, "latin1")));
    this.decipher = undefined;
    return this.#bytes;
  }

  get text(): string {
    return this.#text ??= this.#decode();
  }

  #decode(): string {
    const isBigEndian = this.bytes.startsWith("\xfe\xff");
    if (isBigEndian || this.bytes.startsWith("\xff\xfe")) {
      const units = Buffer.from(this.bytes.slice(2, this.bytes.length & ~1), "latin1");
      return (isBigEndian ? units.swap16() : units).toString("utf16le");
    }
    return this.bytes.startsWith("\xef\xbb\xbf") ? Buffer.from(this.bytes.slice(3), "latin1").toString() : this.bytes;
  }
}

export class Ref {
  constructor(readonly id: number) {}
}

export class Keyword {
  constructor(readonly word: string) {}
}

export class Dict extends Map<string, Value> {
  /** The body, still packed, when this is a stream. */
  stream?: Uint8Array;
}

export type Value = number | string | PdfString | Ref | Keyword | Dict | Value[] | undefined;

/** What parsing may still cost, shared by the lexers of one file or page. */
export interface Allowance {
  values: number;
}

const MAX_NESTING = 64;
const MAX_NAME_LENGTH = 1024;
/** A dictionary takes the memory of several plain values. */
const DICT_COST = 4;
const [REGULAR, SPACE, DELIMITER] = [0, 1, 2];
const CLASSES = new Uint8Array(256);
for (const character of "\0\t\n\f\r ") CLASSES[character.charCodeAt(0)] = SPACE;
for (const character of "()<>[]{}/%") CLASSES[character.charCodeAt(0)] = DELIMITER;
const ESCAPES = new Map([[110, 10], [114, 13], [116, 9], [98, 8], [102, 12]]);
/** Pages are full of these, and buffers cost far more than decoding them does. */
const FEW_GLYPHS = /^(?:[\da-f]{2}){0,32}$/i;
const REF_TAIL = /[\0\s]{1,64}\d{1,10}[\0\s]{1,64}R(?![A-Za-z])/y;

export function decodeHex(digits: string): Buffer {
  const clean = Buffer.allocUnsafe(digits.length);
  let length = 0;
  for (let at = 0; at < digits.length; at++) {
    const code = digits.charCodeAt(at);
    if (CLASSES[code] === DELIMITER) break;
    if (CLASSES[code] === REGULAR) clean[length++] = code;
  }
  return Buffer.from(clean.toString("latin1", 0, length) + "0", "hex");
}

/** Reads the values of ISO 32000 section 7.3. It never fails: stray syntax comes out as keywords. */
export class Lexer {
  at = 0;

  constructor(readonly source: string, readonly allowance: Allowance) {}

  /** Undefined at the end of the source or of the allowance. */
  next(depth = 0): Value {
    const first = this.#peek();
    if (first === undefined || --this.allowance.values < 0) return undefined;
    const start = this.at++;
    if (first === "/") return this.#name();
    if (first === "(") return this.#literal();
    if (first === "[" && depth < MAX_NESTING) return this.#list("]", depth);
    if (first === "<" && this.source[this.at] !== "<") return this.#hex();
    if (first === "<" && depth < MAX_NESTING) return this.#dict(depth);
    if (CLASSES[first.charCodeAt(0)] === DELIMITER) return new Keyword(first);
    const word = this.#word(start);
    const number = first <= "9" && word.length <= MAX_NAME_LENGTH ? Number(word) : NaN;
    if (!Number.isFinite(number)) return new Keyword(word);
    REF_TAIL.lastIndex = this.at;
    if (!REF_TAIL.test(this.source)) return number;
    this.at = REF_TAIL.lastIndex;
    return new Ref(number);
  }

  #peek(): string | undefined {
    for (let isComment = false; this.at < this.source.length; this.at++) {
      const code = this.source.charCodeAt(this.at);
      if (isComment) isComment = code !== 10 && code !== 13;
      else if (code === 37) isComment = true;
      else if (CLASSES[code] !== SPACE) return this.source[this.at];
    }
  }

  #word(start: number): string {
    while (this.at < this.source.length && CLASSES[this.source.charCodeAt(this.at)] === REGULAR) this.at++;
    return this.source.slice(start, this.at);
  }

  #name(): string {
    const name = this.#word(this.at).slice(0, MAX_NAME_LENGTH);
    if (!name.includes("#")) return name;
    return name.replace(/#([\da-f]{2})/gi, (_, digits) => String.fromCharCode(parseInt(digits, 16)));
  }

  #list(closer: string, depth: number): Value[] {
    const items: Value[] = [];
    while (this.#peek() !== closer) {
      const item = this.next(depth + 1);
      if (item === undefined || (item instanceof Keyword && item.word === "endobj")) return items;
      items.push(item);
    }
    this.at += this.source.startsWith(">>", this.at) ? 2 : 1;
    return items;
  }

  #dict(depth: number): Dict {
    this.at++;
    this.allowance.values -= DICT_COST;
    const items = this.#list(">", depth);
    const dict = new Dict();
    for (let index = 0; index < items.length; index++) {
      const key = items[index];
      if (typeof key === "string") dict.set(key, items[++index]);
    }
    return dict;
  }

  #hex(): PdfString {
    const start = this.at;
    this.at = this.source.indexOf(">", start) + 1 || this.source.length + 1;
    const digits = this.source.slice(start, this.at - 1);
    if (!FEW_GLYPHS.test(digits)) return new PdfString(decodeHex(digits).toString("latin1"));
    let bytes = "";
    for (let at = 0; at < digits.length; at += 2) bytes += String.fromCharCode(parseInt(digits.slice(at, at + 2), 16));
    return new PdfString(bytes);
  }

  #literal(): PdfString {
    const start = this.at;
    for (let open = 1; this.at < this.source.length; this.at++) {
      const code = this.source.charCodeAt(this.at);
      if (code === 92) this.at++;
      else if (code === 40) open++;
      else if (code === 41 && --open === 0) break;
    }
    const body = this.source.slice(start, this.at++);
    return new PdfString(body.includes("\\") ? unescaped(body) : body);
  }
}

function unescaped(body: string): string {
  const bytes = Buffer.allocUnsafe(body.length);
  let length = 0;
  for (let at = 0; at < body.length;) {
    let code = body.charCodeAt(at++);
    if (code === 92) {
      const start = at;
      for (code = 0; at < start + 3 && body[at] >= "0" && body[at] <= "7"; at++) code = code * 8 + Number(body[at]);
      if (at === start) {
        code = body.charCodeAt(at++);
        if (code === 13 && body[at] === "\n") at++;
        if (code === 13 || code === 10) continue;
        code = ESCAPES.get(code) ?? code;
      }
    }
    bytes[length++] = code;
  }
  return bytes.toString("latin1", 0, length);
}
