import type { Buffer } from "node:buffer";
import { BACKDROP, grayPalette, type Picture } from "./picture.ts";

// The QR decoder's own GIF reader paints transparency black, and goes on unpacking after the last pixel.

const [EXTENSION, GRAPHIC_CONTROL, FRAME] = [0x21, 0xf9, 0x2c];
const MAX_CODES = 4096;
/** First row and step. */
const INTERLACED = [[0, 8], [4, 8], [2, 4], [1, 2]];

/** The first frame, which is all that some mail clients show. */
export function openGif(file: Buffer): Picture {
  let at = 13, colours = file.subarray(0, 0), clear = -1;
  function readColours(flags: number): void {
    if (flags & 0x80) colours = file.subarray(at, at += 6 << (flags & 7));
  }
  readColours(file[10]);
  while (file[at] === EXTENSION) {
    if (file[at + 1] === GRAPHIC_CONTROL) clear = file[at + 3] & 1 ? file[at + 6] : -1;
    at = afterBlocks(file, at + 2);
  }
  if (file[at] !== FRAME) throw new Error("The GIF has no frame");
  const width = file.readUInt16LE(at + 5), height = file.readUInt16LE(at + 7), flags = file[at + 9];
  at += 10;
  readColours(flags);

  function decode() {
    const indexes = unpack(file.subarray(at), width * height);
    const palette = grayPalette(colours);
    if (clear >= 0) palette[clear] = BACKDROP;
    recolour(indexes, palette);
    const gray = new Uint8Array(indexes.length);
    let from = 0;
    for (const [top, down] of flags & 0x40 ? INTERLACED : [[0, 1]]) {
      for (let row = top; row < height; row += down) gray.set(indexes.subarray(from, from += width), row * width);
    }
    return { width, height, gray };
  }
  let next = afterBlocks(file, at + 1);
  while (file[next] === EXTENSION) next = afterBlocks(file, next + 2);
  return { width, height, memoryBytes: 2 * width * height, isAnimated: file[next] === FRAME, decode };
}

function afterBlocks(file: Buffer, at: number): number {
  while (file[at]) at += file[at] + 1;
  return at + 1;
}

function recolour(pixels: Uint8Array, palette: Uint8Array): void {
  for (let at = 0; at < pixels.length; at++) pixels[at] = palette[pixels[at]];
}

/** LZW in sub-blocks. Each code stands for a run of earlier output. A cut file gives what a viewer would show. */
function unpack(data: Uint8Array, count: number): Uint8Array {
  const output = new Uint8Array(count), starts = new Int32Array(MAX_CODES), lengths = new Int32Array(MAX_CODES);
  const rootBits = data[0], reset = 1 << rootBits;
  if (!(rootBits >= 1 && rootBits <= 8)) throw new Error("The GIF has an impossible code size");
  let at = 1, blockLeft = 0, held = 0, heldBits = 0;
  let codeBits = rootBits + 1, next = reset + 2, previousLength = 0;
  for (let to = 0; to < count;) {
    for (; heldBits < codeBits; heldBits += 8, blockLeft--) {
      blockLeft ||= data[at++];
      if (!blockLeft || at >= data.length) return output;
      held |= data[at++] << heldBits;
    }
    const code = held & ((1 << codeBits) - 1);
    held >>= codeBits;
    heldBits -= codeBits;
    if (code === reset + 1) break;
    if (code === reset) {
      codeBits = rootBits + 1;
      next = reset + 2;
      previousLength = 0;
      continue;
    }
    if (previousLength && next < MAX_CODES) {
      starts[next] = to - previousLength;
      lengths[next++] = previousLength + 1;
      if (next >= 1 << codeBits && next < MAX_CODES) codeBits++;
    }
    if (code >= next) throw new Error("The GIF uses a code that it has not defined");
    previousLength = code < reset ? 1 : lengths[code];
    const end = Math.min(count, to + previousLength);
    if (code < reset) output[to++] = code;
    for (let from = starts[code]; to < end;) output[to++] = output[from++];
  }
  return output;
}
