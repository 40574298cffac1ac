/** Splits RTF into its tokens. A regular expression would make an array for each, and 8 MiB holds millions. */
import { hexValue } from "../transfer_encodings.ts";

export interface RtfListener {
  /** A control word or symbol. `value` is 1 when it has none. */
  control(word: string, value: number): void;
  /** Text, one character a byte. */
  bytes(bytes: string): void;
  open(): void;
  /** False stops the scan. */
  close(): boolean;
}

const MAX_WORD_LENGTH = 32, MAX_DIGITS = 10;
const BACKSLASH = 0x5c, OPEN = 0x7b, CLOSE = 0x7d, CR = 0x0d, LF = 0x0a, QUOTE = 0x27, MINUS = 0x2d, SPACE = 0x20;

const isLetter = (code: number) => (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
const isDigit = (code: number) => code >= 0x30 && code <= 0x39;
const isSyntax = (code: number) => code === BACKSLASH || code === OPEN || code === CLOSE;
const isText = (code: number) => !isSyntax(code) && code !== CR && code !== LF;

export function scanRtf(source: string, listener: RtfListener): void {
  for (let at = 0; at < source.length;) {
    const start = at, code = source.charCodeAt(at++);
    if (code === BACKSLASH) at = at < source.length ? readControl(source, at, listener) : at;
    else if (code === OPEN) listener.open();
    else if (code === CLOSE && !listener.close()) return;
    else if (isText(code)) {
      while (at < source.length && isText(source.charCodeAt(at))) at++;
      listener.bytes(source.slice(start, at));
    }
  }
}

/** Reads what follows a backslash, and returns where it ends. */
function readControl(source: string, start: number, listener: RtfListener): number {
  const code = source.charCodeAt(start);
  if (isLetter(code)) return readWord(source, start, listener);
  const byte = code === QUOTE
    ? hexValue(source.charCodeAt(start + 1)) << 4 | hexValue(source.charCodeAt(start + 2))
    : -1;
  if (byte >= 0) listener.bytes(String.fromCharCode(byte));
  else if (isSyntax(code)) listener.bytes(source[start]);
  else listener.control(source[start], 1);
  return start + (byte >= 0 ? 3 : 1);
}

function readWord(source: string, start: number, listener: RtfListener): number {
  let at = start;
  while (at - start < MAX_WORD_LENGTH && isLetter(source.charCodeAt(at))) at++;
  const word = source.slice(start, at);
  const isNegative = source.charCodeAt(at) === MINUS && isDigit(source.charCodeAt(at + 1));
  if (isNegative) at++;
  let value = 0, digits = 0;
  for (; digits < MAX_DIGITS && isDigit(source.charCodeAt(at)); digits++) {
    value = value * 10 + source.charCodeAt(at++) - 0x30;
  }
  if (source.charCodeAt(at) === SPACE) at++;
  if (word === "bin") return isNegative ? at : at + value;
  listener.control(word, !digits ? 1 : isNegative ? -value : value);
  return at;
}
