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
const ACTL = 0x6163544c;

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
    const toGray = rowConverter({ ...format, ...chunks });
    const gray = new Uint8Array(size.width * size.height);
    const step = Math.max(1, (format.depth * format.channels) >> 3);
    let start = 1;
    for (const { left, top, across, down, columns, stride, ...pass } of passes) {
      // A viewer shows the rows that a cut file still has.
      const rows = Math.min(pass.rows, Math.floor((raw.length - start + 1) / (stride + 1)));
      unfilter(raw, { start, rows, stride, step });
      for (let row = 0; row < rows; row++, start += stride + 1) {
        const first = (top + row * down) * size.width + left;
        toGray(raw.subarray(start, start + stride), gray.subarray(first, first + (columns - 1) * across + 1), across);
      }
    }
    return { ...size, gray };
  }
  return { ...size, memoryBytes: rawBytes + size.width * size.height, isAnimated: isAnimated(file), decode };
}

/** An animation is announced before the image data. */
function isAnimated(file: Buffer): boolean {
  for (let at = 8; at + 8 <= file.length; at += 12 + file.readUInt32BE(at)) {
    const type = file.readUInt32BE(at + 4);
    if (type === ACTL || type === IDAT) return type === ACTL;
  }
  return false;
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
  let above: Uint8Array = new Uint8Array(stride);
  for (let row = 0; row < rows; row++, start += stride + 1) {
    const filter = raw[start - 1];
    if (filter > 4) throw new Error("The PNG has an unknown filter");
    const line = raw.subarray(start, start + stride);
    UNFILTERS[filter](line, above, step);
    above = line;
  }
}

/** By filter type: none, left, up, their average, Paeth. Each has its own loop, as these visit every byte. */
const UNFILTERS: ((line: Uint8Array, above: Uint8Array, step: number) => void)[] = [
  () => {},
  (line, _above, step) => {
    for (let at = step; at < line.length; at++) line[at] += line[at - step];
  },
  (line, above) => {
    for (let at = 0; at < line.length; at++) line[at] += above[at];
  },
  (line, above, step) => {
    for (let at = 0; at < line.length; at++) line[at] += ((at < step ? 0 : line[at - step]) + above[at]) >> 1;
  },
  (line, above, step) => {
    for (let at = 0; at < line.length; at++) {
      line[at] += at < step ? above[at] : paeth(line[at - step], above[at], above[at - step]);
    }
  },
];

function paeth(left: number, up: number, corner: number): number {
  // As in any flat area.
  if (up === corner) return left;
  const toLeft = Math.abs(up - corner), toUp = Math.abs(left - corner), toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** Writes the gray of each pixel of `line` to every `across`-th byte of `gray`. */
type RowConverter = (line: Uint8Array, gray: Uint8Array, across: number) => void;

/** Of 16 bits, the high byte is enough. */
function rowConverter(image: Format & Chunks): RowConverter {
  const { depth, channels, transparency } = image;
  const sample = depth >> 3, step = sample * channels;
  if (channels === 1) {
    const shades = shadesOf(image), bits = Math.min(depth, 8), mask = (1 << bits) - 1;
    return (line, gray, across) => {
      for (let to = 0, bit = 0; to < gray.length; to += across, bit += depth) {
        gray[to] = shades[(line[bit >> 3] >> (8 - bits - (bit & 7))) & mask];
      }
    };
  }
  if (channels === 2) {
    return (line, gray, across) => {
      for (let to = 0, at = 0; to < gray.length; to += across, at += step) {
        gray[to] = overBackdrop(line[at], line[at + sample]);
      }
    };
  }
  const clear = transparency?.length === 6 ? [2, 4, 6].map((end) => transparency[end - sample]) : [-1];
  return (line, gray, across) => {
    for (let to = 0, at = 0; to < gray.length; to += across, at += step) {
      const red = line[at], green = line[at + sample], blue = line[at + 2 * sample];
      const shade = luminance(red, green, blue);
      if (channels === 4) gray[to] = overBackdrop(shade, line[at + 3 * sample]);
      else gray[to] = red === clear[0] && green === clear[1] && blue === clear[2] ? BACKDROP : shade;
    }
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
