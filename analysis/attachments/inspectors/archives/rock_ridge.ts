/** The Unix names of a disc image (RRIP 4.1.4), kept in the system use area of each record (SUSP 4 and 5.1). */
import { Buffer } from "node:buffer";
import { decodeText } from "../../../bytes/mod.ts";

const SECTOR = 2048, ENTRY_HEADER = 4, NAME_AT = 5, CONTINUATION_SIZE = 28;
const NAME = 0x4e4d, CONTINUATION = 0x4345, TERMINATOR = 0x5354; // NM, CE and ST
/** A record has a handful of entries, and its continuations can loop. */
const MAX_ENTRIES = 32;

/** Empty when the record has none. */
export function rockRidgeName(area: Buffer, image: Buffer): string {
  const pieces: Buffer[] = [];
  let next: Buffer | null = null;
  for (let count = 0, at = 0; count < MAX_ENTRIES; count++) {
    const length = area[at + 2];
    const kind = length >= ENTRY_HEADER && at + length <= area.length ? area[at] << 8 | area[at + 1] : TERMINATOR;
    if (kind === TERMINATOR) {
      if (!next) break;
      [area, at, next] = [next, 0, null];
      continue;
    }
    if (kind === NAME) pieces.push(area.subarray(at + NAME_AT, at + length));
    if (kind === CONTINUATION && length >= CONTINUATION_SIZE) {
      const start = area.readUInt32LE(at + 4) * SECTOR + area.readUInt32LE(at + 12);
      next = image.subarray(start, start + area.readUInt32LE(at + 20));
    }
    at += length;
  }
  return pieces.length > 0 ? decodeText(Buffer.concat(pieces), null) : "";
}
