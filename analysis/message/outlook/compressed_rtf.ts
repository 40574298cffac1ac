/** MS-OXRTFCP. */
import { Buffer } from "node:buffer";
import { asBuffer } from "../../bytes/mod.ts";

/** The format fixes what the dictionary holds at the start. */
const PRELOAD = Buffer.from(
  "{\\rtf1\\ansi\\mac\\deff0\\deftab720{\\fonttbl;}{\\f0\\fnil \\froman \\fswiss \\fmodern \\fscript \\fdecor " +
    "MS Sans SerifSymbolArialTimes New RomanCourier{\\colortbl\\red0\\green0\\blue0\r\n" +
    "\\par \\pard\\plain\\f0\\fs20\\b\\i\\u\\tab\\tx",
);
const HEADER_BYTES = 16;
const WINDOW = 4096;
/** A reference of two bytes gives 17 at most. */
const MAX_EXPANSION = 9;

/** Stops at `maxBytes`. The declared sizes and the checksum are not used. Null for an unknown method. */
export function decompressRtf(packed: Uint8Array, maxBytes: number): Uint8Array | null {
  const method = asBuffer(packed).toString("latin1", 8, 12);
  if (method === "MELA") return packed.subarray(HEADER_BYTES, HEADER_BYTES + maxBytes);
  if (method !== "LZFu") return null;
  const out = new Uint8Array(PRELOAD.length + Math.min(packed.length * MAX_EXPANSION, maxBytes));
  out.set(PRELOAD);
  let size = PRELOAD.length;
  for (let at = HEADER_BYTES, flags = 1; size < out.length; flags >>= 1) {
    if (flags === 1) flags = packed[at++] | 0x100;
    if (at + (flags & 1) >= packed.length) break;
    if (!(flags & 1)) {
      out[size++] = packed[at++];
      continue;
    }
    const reference = packed[at++] << 8 | packed[at++];
    const distance = (size - (reference >> 4)) & (WINDOW - 1);
    if (distance === 0) break;
    const end = Math.min(size + (reference & 15) + 2, out.length);
    for (; size < end; size++) out[size] = size < distance ? 0 : out[size - distance];
  }
  return out.subarray(PRELOAD.length, size);
}
