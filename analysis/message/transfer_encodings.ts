import { SEXTETS, stringBytes } from "../bytes/mod.ts";

/** Removes a Content-Transfer-Encoding from a body of one character a byte. An unknown one changes nothing. */
export function decodeTransfer(body: string, encoding: string): Uint8Array {
  if (encoding.includes("base64")) return decodeBase64(body);
  const bytes = stringBytes(body);
  if (encoding.includes("quoted-printable")) return decodeQuotedPrintable(bytes);
  if (/^(?:x-)?uue(?:ncode)?$/.test(encoding)) return findUuencoded(body).next().value?.bytes ?? bytes;
  return bytes;
}

/** Skips what is not base64 (RFC 2045 §6.8), and reads on after padding, as mail clients do. */
export function decodeBase64(text: string): Uint8Array {
  try {
    return Uint8Array.fromBase64(text);
  } catch {
    return decodeDamagedBase64(text);
  }
}

const EQUALS = 0x3d;
const LF = 0x0a;

function decodeDamagedBase64(text: string): Uint8Array {
  const out = new Uint8Array(Math.ceil(text.length * 0.75));
  let size = 0, pending = 0, bits = 0;
  for (let i = 0; i < text.length; i++) {
    const code = text.charCodeAt(i);
    // Padding ends a group only where a group may end: after two or three digits.
    if (code === EQUALS && bits < 6) bits = 0;
    const sextet = code < 256 ? SEXTETS[code] : -1;
    if (sextet < 0) continue;
    pending = (pending << 6 | sextet) & 0xffff;
    bits += 6;
    if (bits >= 8) out[size++] = pending >> (bits -= 8);
  }
  return out.subarray(0, size);
}

/** -1 for what is no hexadecimal digit. */
export function hexValue(code: number): number {
  if (code >= 0x30 && code <= 0x39) return code - 0x30;
  const lower = code | 0x20;
  return lower >= 0x61 && lower <= 0x66 ? lower - 0x57 : -1;
}

/** RFC 2045 §6.7. An invalid pair stays as written. Works in place, as the output never overtakes the input. */
function decodeQuotedPrintable(bytes: Uint8Array): Uint8Array {
  let size = 0;
  for (let i = 0, { length } = bytes; i < length; i++) {
    const byte = bytes[i];
    if (byte !== EQUALS) {
      bytes[size++] = byte;
      continue;
    }
    const high = hexValue(bytes[i + 1] ?? 0), low = hexValue(bytes[i + 2] ?? 0);
    if (high >= 0 && low >= 0) {
      bytes[size++] = high << 4 | low;
      i += 2;
      continue;
    }
    let next = i + 1;
    while (bytes[next] === 0x20 || bytes[next] === 0x09 || bytes[next] === 0x0d) next++;
    if (next === bytes.length || bytes[next] === LF) i = next;
    else bytes[size++] = byte;
  }
  return bytes.subarray(0, size);
}

/** Files pasted into text with uuencode, which Outlook still offers as attachments. */
export function* findUuencoded(text: string): Generator<{ name: string; bytes: Uint8Array }, undefined> {
  const begin = /^begin [0-7]{3,4} (\S.*)\r?\n/gm;
  const line = /[ -M`]([ -`]{0,90})\r?\n/y;
  // One buffer serves all the files: no line gives more bytes than it has digits.
  let out: Uint8Array | undefined, size = 0;
  for (let match; (match = begin.exec(text));) {
    out ??= new Uint8Array(text.length - match.index);
    const start = size;
    line.lastIndex = begin.lastIndex;
    for (let row = line.exec(text); row; row = line.exec(text)) {
      begin.lastIndex = line.lastIndex;
      const digits = row[1], count = Math.min(uuDigit(text, row.index), digits.length);
      for (let i = 0; i < count; i++) {
        const at = i + Math.floor(i / 3), shift = 2 * (i % 3 + 1);
        out[size++] = uuDigit(digits, at) << shift | uuDigit(digits, at + 1) >> (6 - shift);
      }
    }
    if (size > start) yield { name: match[1].trim(), bytes: out.subarray(start, size) };
  }
}

/** Spaces, which stand for 0, get lost at the end of a line. */
function uuDigit(text: string, at: number): number {
  return at < text.length ? (text.charCodeAt(at) - 32) & 63 : 0;
}
