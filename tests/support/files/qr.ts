import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { crc32, deflateSync } from "node:zlib";
import { prepareZXingModule, writeBarcode } from "zxing-wasm/writer";

const wasm = new WebAssembly.Module(readFileSync(new URL(import.meta.resolve("zxing-wasm/writer/zxing_writer.wasm"))));
prepareZXingModule({
  overrides: { instantiateWasm: (imports, receive) => receive(new WebAssembly.Instance(wasm, imports)) },
});

/** `{width, height, gray}` of a black code on white. `margin` is in pixels, and the canvas may be larger than the code. */
export async function qrPixels(text, { scale = 4, margin = 4 * scale, canvas = [] } = {}) {
  const { symbol } = await writeBarcode(text, { format: "QRCode" });
  const side = symbol.width * scale;
  const [width = side + 2 * margin, height = side + 2 * margin] = canvas;
  const gray = new Uint8Array(width * height).fill(255);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      gray[(y + margin) * width + x + margin] =
        symbol.data[Math.floor(y / scale) * symbol.width + Math.floor(x / scale)];
    }
  }
  return { width, height, gray };
}

export async function qrPng(text, options) {
  return png(await qrPixels(text, options), options);
}

export async function qrGif(text, options) {
  return gif(await qrPixels(text, options), options);
}

export async function qrJpeg(text) {
  return jpeg(await qrPixels(text, { scale: 1 }));
}

const be16 = (value) => [value >> 8, value & 255];
const be32 = (value) => [...be16(value >>> 16), ...be16(value & 0xffff)];
const le16 = (value) => be16(value).reverse();
const join = (parts) => new Uint8Array(Buffer.concat(parts.map((part) => Buffer.from(part))));

/** `dark` and `light` are the samples of a pixel: gray, gray and alpha, RGB or RGBA. `raw` replaces the rows. */
export function png({ width, height, gray }, { dark = [0], light = [255], raw = undefined } = {}) {
  const stride = 1 + width * dark.length;
  if (!raw) {
    raw = new Uint8Array(stride * height);
    gray.forEach((shade, i) => raw.set(shade ? light : dark, Math.floor(i / width) + 1 + i * dark.length));
  }
  const chunk = (type, data) => {
    const body = join([type, data]);
    return join([be32(data.length), body, be32(crc32(body))]);
  };
  return join([
    [0x89],
    "PNG\r\n\x1a\n",
    chunk("IHDR", [...be32(width), ...be32(height), 8, [0, 4, 2, 6][dark.length - 1], 0, 0, 0]),
    chunk("IDAT", deflateSync(raw)),
    chunk("IEND", []),
  ]);
}

/** Its codes are all literal and 8 bits wide. When `transparent`, both colours are black and one is not painted. */
export function gif({ width, height, gray }, { transparent = false, frames = 1 } = {}) {
  const size = [...le16(width), ...le16(height)];
  const blocks = [];
  for (let at = 0; at < gray.length; at += 100) {
    const indexes = gray.subarray(at, at + 100).map((shade) => shade ? 1 : 0);
    blocks.push([indexes.length + 1, 128, ...indexes]);
  }
  const frame = join([[0x21, 0xf9, 4, +transparent, 0, 0, 1, 0, 0x2c, 0, 0, 0, 0, ...size, 0, 7], ...blocks, [
    1,
    129,
    0,
  ]]);
  const colours = [0, 0, 0, ...Array(3).fill(transparent ? 0 : 255)];
  return join(["GIF89a", size, [0x80, 0, 0], colours, ...Array(frames).fill(frame), ";"]);
}

/** Each pixel becomes a flat block of 8 × 8. With several `scans`, it is progressive and repeats its first scan. */
export function jpeg({ width, height, gray }, { scans = 1 } = {}) {
  const segment = (marker, data) => [0xff, marker, ...be16(data.length + 2), ...data];
  const isProgressive = scans > 1;
  let bits = "", previous = 0;
  for (const shade of gray) {
    const level = shade ? 127 : -127, change = level - previous;
    const length = 32 - Math.clz32(Math.abs(change));
    bits += length.toString(2).padStart(4, "0");
    if (length) bits += (change < 0 ? change + (1 << length) - 1 : change).toString(2).padStart(length, "0");
    if (!isProgressive) bits += "0";
    previous = level;
  }
  const data = bits.match(/.{1,8}/g).map((byte) => parseInt(byte.padEnd(8, "1"), 2));
  const scan = [
    ...segment(0xda, [1, 1, 0, 0, isProgressive ? 0 : 63, 0]),
    ...data.flatMap((b) => b === 255 ? [b, 0] : b),
  ];
  return join([
    [0xff, 0xd8],
    segment(0xdb, [0, ...Array(64).fill(8)]),
    segment(isProgressive ? 0xc2 : 0xc0, [8, ...be16(height * 8), ...be16(width * 8), 1, 1, 0x11, 0]),
    segment(0xc4, [0, 0, 0, 0, 9, ...Array(12).fill(0), ...Array(9).keys()]),
    segment(0xc4, [0x10, 1, ...Array(15).fill(0), 0]),
    ...Array(scans).fill(scan),
    [0xff, 0xd9],
  ]);
}
