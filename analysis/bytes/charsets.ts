import { Buffer, isUtf8 } from "node:buffer";
import { decode as decodeRareCharset } from "libmime/lib/charset";
import { decodeUtf7 } from "./utf7.ts";

type Decode = (bytes: Uint8Array) => string;

const encoder = new TextEncoder();
const lenientUtf8 = new TextDecoder("utf-8");
const japanese = new TextDecoder("iso-2022-jp");
const western = new TextDecoder("windows-1252");

/** Labels that say nothing about 8-bit bytes. */
const VAGUE_LABEL = /^(?:(?:us-?)?ascii|7bit|8bit|unknown.*|x-unknown|default.*|)$/;
/** libmime reads these spellings into an array of numbers, many times the size of the text. */
const JIS_LABEL = /^(?:jis|iso-?2022-?jp)/, EUC_JP_LABEL = /^eucjp/;
/** Longer than any registered name. */
const MAX_LABEL_LENGTH = 64;

/** A Buffer over the same memory. */
export function asBuffer(bytes: Uint8Array): Buffer {
  return Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}

/** One character a byte: string searches are many times faster than Buffer's. */
export function byteString(bytes: Uint8Array): string {
  return asBuffer(bytes).toString("latin1");
}

/** The reverse of `byteString`. Deno's own `Buffer.from(text, "latin1")` goes through an array of numbers. */
export function stringBytes(text: string): Buffer {
  const bytes = Buffer.allocUnsafe(text.length);
  // ASCII is the same in UTF-8, which is encoded natively.
  if (text.length > 64 && encoder.encodeInto(text, bytes).read === text.length) return bytes;
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** The bytes as text when they are valid UTF-8. */
export function tryUtf8(bytes: Uint8Array): string | null {
  return isUtf8(bytes) ? lenientUtf8.decode(bytes) : null;
}

/** The UTF-16 flavour that a byte-order mark announces. */
export function utf16Mark(bytes: Uint8Array): "utf-16le" | "utf-16be" | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  return bytes[0] === 0xfe && bytes[1] === 0xff ? "utf-16be" : null;
}

/** Decodes as a mail client would. A missing, vague or unknown label never loses the ASCII part. */
export function decodeText(bytes: Uint8Array, charset: string | null): string {
  return decoderOf(utf16Mark(bytes) ?? charset)(bytes);
}

/** For many short texts: making a decoder, or failing to, costs far more than decoding a word. */
export function decoderOf(charset: string | null): Decode {
  const label = charset?.trim().slice(0, MAX_LABEL_LENGTH).toLowerCase() ?? "";
  if (label === "utf-8" || label === "utf8") return (bytes) => lenientUtf8.decode(bytes);
  if (VAGUE_LABEL.test(label)) return (bytes) => tryUtf8(bytes) ?? western.decode(bytes);
  // The libraries refuse UTF-7, but Outlook shows it, so it could hide a link.
  if (/utf-?7$/.test(label)) return decodeUtf7;
  try {
    const decoder = new TextDecoder(
      JIS_LABEL.test(label) ? "iso-2022-jp" : EUC_JP_LABEL.test(label) ? "euc-jp" : label,
    );
    return (bytes) => decoder.decode(bytes);
  } catch {
    return (bytes) => decodeRareCharset(asBuffer(bytes), label);
  }
}

/** Reads raw header bytes: UTF-8 (RFC 6532) when valid, else the charset of the message's text. */
export function headerDecoder(fallbackCharset: string | null): (raw: string) => string {
  let fallback: Decode | undefined;
  return (raw) => {
    // deno-lint-ignore no-control-regex
    if (!/[\x1b\x80-\xff]/.test(raw)) return raw;
    const bytes = stringBytes(raw);
    if (raw.includes("\x1b$")) return japanese.decode(bytes);
    return tryUtf8(bytes) ??
      (fallback ??= decoderOf(/utf/i.test(fallbackCharset ?? "") ? null : fallbackCharset))(bytes);
  };
}
