import { Buffer } from "node:buffer";

/** The value of each base64 digit by its code, and -1 for any other byte. */
export const SEXTETS: Int8Array = new Int8Array(256).fill(-1);
[..."ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/"].forEach((digit, value) => {
  SEXTETS[digit.charCodeAt(0)] = value;
});

const PLUS = 0x2b, MINUS = 0x2d;

/** RFC 2152. */
export function decodeUtf7(bytes: Uint8Array): string {
  const units = new Uint16Array(bytes.length);
  let size = 0;
  for (let at = 0, { length } = bytes; at < length;) {
    const byte = bytes[at++];
    if (byte !== PLUS) {
      units[size++] = byte;
      continue;
    }
    const start = at;
    for (let pending = 0, bits = 0; at < length && SEXTETS[bytes[at]] >= 0; at++) {
      pending = pending << 6 | SEXTETS[bytes[at]];
      if ((bits += 6) >= 16) units[size++] = pending >> (bits -= 16);
    }
    if (at === start) units[size++] = PLUS;
    if (bytes[at] === MINUS) at++;
  }
  return Buffer.from(units.buffer, 0, 2 * size).toString("utf16le");
}
