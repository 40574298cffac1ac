/** Opens opaque-signed S/MIME (RFC 5652 §5.1). The signature is not checked. */
import { Buffer } from "node:buffer";
import { asBuffer } from "../bytes/mod.ts";

const SIGNED_DATA = Buffer.from("06092a864886f70d010702", "hex");
const DATA = Buffer.from("06092a864886f70d010701", "hex");
/** Only a version and a few digest names come before the content. */
const MAX_PREAMBLE_BYTES = 512;
const EXPLICIT = 0xa0, OCTETS = 0x04, CHUNKED_OCTETS = 0x24;

/** The MIME entity inside, or null for anything else, such as encrypted mail or a detached signature. */
export function signedContent(bytes: Uint8Array): Uint8Array | null {
  const head = asBuffer(bytes).subarray(0, MAX_PREAMBLE_BYTES);
  const type = head.subarray(0, 24).includes(SIGNED_DATA) ? head.indexOf(DATA) : -1;
  if (type < 0 || bytes[type + DATA.length] !== EXPLICIT) return null;
  let { start: at } = readLength(bytes, type + DATA.length);
  if (bytes[at] === CHUNKED_OCTETS) at = readLength(bytes, at).start;
  const content = new Uint8Array(bytes.length);
  let size = 0;
  while (bytes[at] === OCTETS) {
    const { start, length } = readLength(bytes, at);
    const end = Math.min(start + length, bytes.length);
    for (at = start; at < end; at++) content[size++] = bytes[at];
  }
  return size ? content.subarray(0, size) : null;
}

/** Of the BER element at `at`. An indefinite length reads as 0. */
function readLength(bytes: Uint8Array, at: number): { start: number; length: number } {
  const first = bytes[at + 1] ?? 0;
  if (first < 0x80) return { start: at + 2, length: first };
  const start = at + 2 + first - 0x80;
  return { start, length: bytes.subarray(at + 2, start).reduce((length, byte) => length * 256 + byte, 0) };
}
