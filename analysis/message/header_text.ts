import libmime from "libmime";
import { truncate } from "../common/mod.ts";
import { headerDecoder } from "../bytes/mod.ts";
import { HeaderBlock } from "./header_block.ts";
import type { MimePart } from "./mime_parts.ts";

const FIELD_NAME = /^[!-9;-~]+[ \t]*:/;

/** Unfolds the fields of a part. A line that is no field, such as an Exchange banner, is skipped. */
export function readHeaderBlock(lines: MimePart["lines"], fallbackCharset: string | null): HeaderBlock {
  const fields = [];
  for (const line of lines) {
    if (!FIELD_NAME.test(line)) continue;
    const colon = line.indexOf(":");
    fields.push({ name: line.slice(0, colon).trimEnd(), value: line.slice(colon + 1) });
  }
  const decode = headerDecoder(fallbackCharset);
  return new HeaderBlock(fields, (value) => decode(value.replace(/\r?\n/g, "")).trim());
}

/** The lines of a header block that are no fields. */
export function strayLines(lines: MimePart["lines"]): string[] {
  return lines.filter((line) => !FIELD_NAME.test(line) || /^https?:\/\//i.test(line));
}

/** Decodes encoded words (RFC 2047). */
export function decodeWords(value: string): string {
  return value.includes("=?") ? libmime.decodeWords(value) : value;
}

/** One bounded line: control characters, which an encoded word can carry, become spaces. */
export function displayText(text: string, maxLength: number): string {
  return truncate(text.replace(/\p{Cc}+/gu, " ").trim(), maxLength).toWellFormed();
}

/** A parameter of a structured field, with RFC 2231 and the common misuse of RFC 2047 decoded. */
export function fieldParameter(value: string | null, name: string): string | null {
  if (!value?.toLowerCase().includes(name)) return null;
  const { params } = libmime.parseHeaderValue(value);
  return params[name] ? decodeWords(params[name]) : null;
}
