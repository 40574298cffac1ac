import type { Buffer } from "node:buffer";
import { constants, inflateSync } from "node:zlib";
import { BACKDROP, grayPalette, luminance, overBackdrop, type Picture, type Size } from "./picture.ts";

// The QR decoder's own PNG reader drops transparency, and inflates without a limit.

/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
const INDEXED = 3;
/** First column, first row, and the steps between columns and between rows. */
const WHOLE = [[0, 0, 1, 1]];
const ADAM7 = [[0, 0, 8, 8], [4, 0, 8, 8], [0, 4, 4, 8], [2, 0, 4, 4], [0, 2, 2, 4], [1, 0, 2, 2], [0, 1, 1, 2]];
/** Viewers tolerate data past the last row, and some encoders write a little. */
const SPARE_BYTES = 64 * 1024;
const [IHDR, PLTE, TRNS, IDAT, IEND] = [0x49484452, 0x504c5445, 0x74524e53, 0x49444154, 0x49454e44];

interface Format {
  depth: number;
  channels: number;
  isIndexed: boolean;
}

interface Chunks {
  packed: Uint8Array;
  colours?: Buffer;
  transparency?: Buffer;
}

export function openPng(file: Buffer): Picture {
  const size = { width: file.readUInt32BE(16), height: file.readUInt32BE(20) };
  const format = { depth: file[24], channels: CHANNELS[file[25]], isIndexed: file[25] === INDEXED };
  if (file.readUInt32BE(12) !== IHDR || !format.channels || ![1, 2, 4, 8, 16].includes(format.depth)) {
    throw new Error("The PNG header is damaged");
  }
  const passes = (file[28] ? ADAM7 : WHOLE).map((pass) => layOut(pass, { ...size, ...format }));
  const rawBytes = passes.reduce((sum, { rows, stride }) => sum + rows * (stride + 1), 0);

  function decode() {
    const chunks = readChunks(file);
    const maxOutputLength = rawBytes + SPARE_BYTES;
    const options = { maxOutputLength, chunkSize: maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH };
    const raw = inflateSync(chunks.packed, options);
    const grayAt = sampler(raw, { ...format, ...chunks });
    const gray = new Uint8Array(size.width * size.height);
    const step = Math.max(1, (format.depth * format.channels) >> 3);
    let start = 1;
    for (const { left, top, across, down, columns, stride, ...pass } of passes) {
      // A viewer shows the rows that a cut file still has.
      const rows = Math.min(pass.rows, Math.floor((raw.length - start + 1) / (stride + 1)));
      unfilter(raw, { start, rows, stride, step });
      for (let row = 0; row < rows; row++, start += stride + 1) {
        let to = (top + row * down) * size.width + left;
        for (let column = 0; column < columns; column++, to += across) gray[to] = grayAt(start, column);
      }
    }
    return { ...size, gray };
  }
  return { ...size, memoryBytes: rawBytes + size.width * size.height, decode };
}

function layOut([left, top, across, down]: number[], { width, height, depth, channels }: Size & Format) {
  const columns = Math.ceil((width - left) / across);
  const rows = Math.ceil((height - top) / down);
  return { left, top, across, down, columns, rows, stride: Math.ceil(columns * channels * depth / 8) };
}

function readChunks(file: Buffer): Chunks {
  const chunks: Chunks = { packed: new Uint8Array(file.length) };
  let length = 0;
  for (let at = 8, end; at + 8 <= file.length; at = end + 4) {
    const type = file.readUInt32BE(at + 4);
    end = Math.min(file.length, at + 8 + file.readUInt32BE(at));
    if (type === IEND) break;
    if (type === IDAT) length += file.copy(chunks.packed, length, at + 8, end);
    else if (type === PLTE) chunks.colours = file.subarray(at + 8, end);
    else if (type === TRNS) chunks.transparency = file.subarray(at + 8, end);
  }
  return { ...chunks, packed: chunks.packed.subarray(0, length) };
}

/** In place. Each row is `stride` bytes after its filter byte, and `step` bytes make a pixel. */
function unfilter(
  raw: Uint8Array,
  { start, rows, stride, step }: Record<"start" | "rows" | "stride" | "step", number>,
) {
  for (let row = 0; row < rows; row++, start += stride + 1) {
    const filter = raw[start - 1];
    if (filter > 4) throw new Error("The PNG has an unknown filter");
    if (!filter) continue;
    for (let at = start, second = start + step, end = start + stride; at < end; at++) {
      const left = at < second ? 0 : raw[at - step];
      const up = row ? raw[at - stride - 1] : 0;
      if (filter === 1) raw[at] += left;
      else if (filter === 2) raw[at] += up;
      else if (filter === 3) raw[at] += (left + up) >> 1;
      else raw[at] += paeth(left, up, row && at >= second ? raw[at - stride - 1 - step] : 0);
    }
  }
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner), toUp = Math.abs(left - corner), toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Gives the gray of a pixel from the start of its row and its column. Of 16 bits, the high byte is enough. */
function sampler(raw: Uint8Array, image: Format & Chunks): (start: number, column: number) => number {
  const { depth, channels, transparency } = image;
  const sample = depth >> 3, step = sample * channels;
  if (channels === 1) {
    const shades = shadesOf(image), mask = (1 << depth) - 1;
    if (sample) return (start, column) => shades[raw[start + column * step]];
    return (start, column) => shades[(raw[start + (column * depth >> 3)] >> (8 - depth - (column * depth & 7))) & mask];
  }
  if (channels === 2) {
    return (start, column) => overBackdrop(raw[start + column * step], raw[start + column * step + sample]);
  }
  const clear = transparency?.length === 6 ? [2, 4, 6].map((end) => transparency[end - sample]) : [-1];
  return (start, column) => {
    const at = start + column * step, red = raw[at], green = raw[at + sample], blue = raw[at + 2 * sample];
    if (channels === 4) return overBackdrop(luminance(red, green, blue), raw[at + 3 * sample]);
    return red === clear[0] && green === clear[1] && blue === clear[2] ? BACKDROP : luminance(red, green, blue);
  };
}

/** The gray of each value of a one-channel image. */
function shadesOf({ depth, isIndexed, colours, transparency }: Format & Chunks): Uint8Array {
  if (isIndexed) {
    if (!colours) throw new Error("The PNG has no palette");
    return grayPalette(colours).map((gray, index) => overBackdrop(gray, transparency?.[index] ?? 255));
  }
  const white = Math.min(255, (1 << depth) - 1), clear = transparency?.[depth === 16 ? 0 : 1];
  return new Uint8Array(white + 1).map((_, value) => value === clear ? BACKDROP : value * 255 / white);
}
