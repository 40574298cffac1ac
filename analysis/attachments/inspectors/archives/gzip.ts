/** gzip (RFC 1952). Checksums are not checked, since some programs unpack a file whatever they say. */
import { Buffer } from "node:buffer";
import type { Limit } from "../../../common/mod.ts";
import { asBuffer, Cursor, decodeText } from "../../../bytes/mod.ts";
import type { Inspection, Inspector } from "../../inspection.ts";
import { inflateStream } from "../../inflate.ts";
import { listMembers } from "./listing.ts";
import { beforeNul } from "./members.ts";

const HEADER_SIZE = 10, TRAILER_SIZE = 8, FLAG = { checksum: 2, extra: 4, name: 8, comment: 16 };
const UNPACKED_SUFFIX = new Map([[".tgz", ".tar"], [".svgz", ".svg"]]);
/** Writers that join streams put 64 KiB or more in each. */
const JOINED_STREAMS: Limit = {
  amount: 2000,
  honest: 1000,
  name: { en: "2,000 joined gzip streams", fr: "2 000 flux gzip mis bout à bout" },
};
const TRAILING_BYTES = { en: "the bytes after its gzip stream", fr: "les octets qui suivent son flux gzip" };

function terminated(header: Cursor): Uint8Array {
  return header.take(beforeNul(header.bytes.subarray(header.at)).length + 1).subarray(0, -1);
}

function readHeader(bytes: Uint8Array): { name: Uint8Array; packed: Uint8Array } {
  const header = new Cursor(bytes), flags = header.take(HEADER_SIZE)[3];
  if (flags & FLAG.extra) header.take(header.uint(2));
  const name = flags & FLAG.name ? terminated(header) : new Uint8Array();
  if (flags & FLAG.comment) terminated(header);
  if (flags & FLAG.checksum) header.take(2);
  return { name, packed: header.take(header.left) };
}

function startsStream(bytes: Uint8Array): boolean {
  return bytes[0] === 0x1f && bytes[1] === 0x8b && bytes[2] === 8;
}

/** Tapes and mail programs add zeros and line ends. */
function isPadding(bytes: Uint8Array): boolean {
  return bytes.every((byte) => byte <= 0x20);
}

/** Streams that follow one another are one file. */
function unpack(bytes: Uint8Array, inspection: Inspection): Uint8Array | null {
  const { budget } = inspection, pieces: Uint8Array[] = [];
  let rest = bytes;
  try {
    do {
      const { packed } = readHeader(rest), stream = inflateStream(packed, { format: "raw", budget });
      if (!stream) return null;
      pieces.push(stream.bytes);
      rest = packed.subarray(stream.packedLength + TRAILER_SIZE);
    } while (startsStream(rest) && budget.take(JOINED_STREAMS));
  } catch (error) {
    // A damaged stream at the end must not hide those before it.
    if (pieces.length === 0) throw error;
  }
  if (!isPadding(rest)) inspection.skipped(TRAILING_BYTES);
  return pieces.length === 1 ? pieces[0] : Buffer.concat(pieces);
}

export const inspectGzip: Inspector = (bytes, inspection) => {
  const name = decodeText(readHeader(bytes).name, null) ||
    inspection.name?.replace(/\.(?:gz|gzip|z|tgz|svgz)$/i, (suffix) => UNPACKED_SUFFIX.get(suffix.toLowerCase()) ?? "");
  const size = asBuffer(bytes).readUInt32LE(bytes.length - 4);
  listMembers([{ name: name || null, size, read: () => unpack(bytes, inspection) }], inspection);
};
