import { byteString } from "../../../bytes/mod.ts";
import type { Budget } from "../../../common/mod.ts";
import { inflate } from "../../inflate.ts";
import { UNPACKED_BYTES } from "../../limits.ts";
import { decodeHex } from "./lexer.ts";

export interface FilterOptions {
  budget: Budget;
  parameter(key: string): number | undefined;
}

/** Null when the budget refuses, which it reports itself. It may throw on damage. */
type Filter = (bytes: Uint8Array, options: FilterOptions) => Uint8Array | null;

const flate: Filter = (bytes, options) => {
  // Readers ignore the checksum after the data, so a wrong one must hide nothing.
  const unpacked = inflate(bytes.subarray(2), { format: "raw", budget: options.budget });
  return unpacked && unpredict(unpacked, options);
};

const asciiHex: Filter = (bytes, { budget }) =>
  budget.take(UNPACKED_BYTES, bytes.length) ? decodeHex(byteString(bytes)) : null;

const ascii85: Filter = (bytes, { budget }) => {
  let groups = Math.ceil(bytes.length / 5);
  for (const code of bytes) if (code === 122) groups++;
  if (!budget.take(UNPACKED_BYTES, groups * 4)) return null;
  const view = new DataView(new ArrayBuffer(groups * 4));
  let [length, count, group] = [0, 0, 0];
  for (const code of bytes) {
    if (code === 126) break;
    if (code === 122) length += 4;
    if (code < 33 || code > 117) continue;
    group = group * 85 + code - 33;
    if (++count < 5) continue;
    view.setUint32(length, group);
    length += 4;
    count = group = 0;
  }
  if (count) view.setUint32(length, (group + 1) * 85 ** (5 - count) - 1);
  return new Uint8Array(view.buffer, 0, length + Math.max(count - 1, 0));
};

const END_OF_RUNS = 128;

/** A length under 128 precedes one byte more than it says; a larger one repeats the next byte (ISO 32000-2, 7.4.5). */
const runLength: Filter = (bytes, { budget }) => {
  let size = 0;
  for (let at = 0; at + 1 < bytes.length && bytes[at] !== END_OF_RUNS;) {
    const code = bytes[at++];
    size += code < END_OF_RUNS ? Math.min(code + 1, bytes.length - at) : 257 - code;
    at += code < END_OF_RUNS ? code + 1 : 1;
  }
  if (!budget.take(UNPACKED_BYTES, size)) return null;
  const output = new Uint8Array(size);
  for (let at = 0, to = 0; to < size;) {
    const code = bytes[at++];
    if (code > END_OF_RUNS) output.fill(bytes[at++], to, to += 257 - code);
    else for (const end = Math.min(to + code + 1, size); to < end;) output[to++] = bytes[at++];
  }
  return output;
};

export const FILTERS = new Map<unknown, Filter>([
  ["FlateDecode", flate],
  ["Fl", flate],
  ["ASCIIHexDecode", asciiHex],
  ["AHx", asciiHex],
  ["ASCII85Decode", ascii85],
  ["A85", ascii85],
  ["RunLengthDecode", runLength],
  ["RL", runLength],
]);

/** Undoes the TIFF or PNG predictor in place. */
function unpredict(bytes: Uint8Array, { parameter }: FilterOptions): Uint8Array {
  const predictor = parameter("Predictor") ?? 1;
  if (predictor < 2) return bytes;
  const bits = (parameter("Colors") ?? 1) * (parameter("BitsPerComponent") ?? 8);
  const step = Math.ceil(bits / 8);
  const width = Math.ceil(bits * (parameter("Columns") ?? 1) / 8);
  if (step < 1 || width < 1) throw new Error("The predictor has empty rows.");
  let to = 0;
  for (let from = 0; from < bytes.length;) {
    const type = predictor === 2 ? 1 : bytes[from++];
    const length = Math.min(width, bytes.length - from);
    for (let column = 0; column < length; column++, to++) {
      const left = column < step ? 0 : bytes[to - step];
      const up = to < width ? 0 : bytes[to - width];
      let guess = type === 1 ? left : type === 2 ? up : type === 3 ? (left + up) >> 1 : 0;
      if (type === 4) guess = paeth(left, up, column < step || to < width ? 0 : bytes[to - width - step]);
      bytes[to] = bytes[from++] + guess;
    }
  }
  return bytes.subarray(0, to);
}

function paeth(left: number, up: number, corner: number): number {
  const fromLeft = Math.abs(up - corner);
  const fromUp = Math.abs(left - corner);
  const fromCorner = Math.abs(left + up - 2 * corner);
  return fromLeft <= fromUp && fromLeft <= fromCorner ? left : fromUp <= fromCorner ? up : corner;
}
