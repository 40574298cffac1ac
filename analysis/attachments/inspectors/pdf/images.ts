import { Buffer } from "node:buffer";
import { IMAGES, mayHoldCode, PIXELS, type Pixels, scanPicture, type Size } from "../images/mod.ts";
import type { Document } from "./document.ts";
import { Dict, PdfString, type Value } from "./lexer.ts";

const COMPONENTS = new Map<Value, number>([["DeviceRGB", 3], ["RGB", 3], ["CalRGB", 3], ["Lab", 3], ["DeviceCMYK", 4], [
  "CMYK",
  4,
]]);

const MAX_PALETTE_BYTES = 256 * 4;

/** Searches the images of one document, each once. */
export class ImageSearch {
  #seen = new Set<Value>();

  constructor(readonly document: Document) {}

  /** Those that these resources hold, through forms and patterns. Small ones go first, so a large one hides none. */
  scan(resources: Iterable<Value>): void {
    const { document } = this;
    const images = this.#gather(resources).map((image) => ({ image, ...sizeOf(document, image) }));
    for (const { image } of images.sort((a, b) => a.width * a.height - b.width * b.height)) {
      if (!scanImage(document, image)) return;
    }
  }

  #gather(resources: Iterable<Value>): Dict[] {
    const { document } = this;
    const owners = [...resources], images: Dict[] = [];
    const isNew = (value: Value) => !this.#seen.has(value) && this.#seen.add(value);
    for (const owner of owners) {
      for (const group of [document.dict(owner, "XObject"), document.dict(owner, "Pattern")]) {
        if (!group || !isNew(group)) continue;
        for (const item of group.values()) {
          const dict = document.resolve(item);
          if (!(dict instanceof Dict && dict.stream && isNew(dict))) continue;
          if (document.get(dict, "Subtype") === "Image") images.push(dict);
          else owners.push(dict.get("Resources"));
        }
      }
    }
    return images;
  }
}

function sizeOf(document: Document, image: Dict): Size {
  const [width, height] = ["Width", "Height"].map((key) => Math.max(Math.floor(document.number(image, key) ?? 0), 0));
  return { width, height };
}

/** False when the budget has no room for an image of this size. */
export function scanImage(document: Document, image: Dict): boolean {
  const size = sizeOf(document, image), pixels = size.width * size.height;
  if (!mayHoldCode(size)) return true;
  const { inspection } = document, { budget } = inspection;
  // Asking for too much has the refusal reported before anything is unpacked.
  if (!budget.left(IMAGES)) return budget.take(IMAGES);
  if (pixels > budget.left(PIXELS)) return budget.take(PIXELS, pixels);
  const samples = document.read(image);
  if (!samples) return true;
  const filter = document.resolve(document.list(image, "Filter").at(-1));
  if (filter === "DCTDecode" || filter === "DCT") inspection.part(samples);
  else scanSamples(document, { image, samples });
  return true;
}

function scanSamples(document: Document, { image, samples }: { image: Dict; samples: Uint8Array }): void {
  const { width, height } = sizeOf(document, image);
  const bits = document.number(image, "BitsPerComponent") ?? 1;
  const { components, shades } = colourSpace(document, { space: document.get(image, "ColorSpace"), bits });
  const rowBytes = Math.ceil(width * components * bits / 8);
  if (![1, 2, 4, 8, 16].includes(bits) || samples.length < rowBytes * (height - 1)) return void document.skip("damage");
  const flip = document.list(image, "Decode")[0] === 1 ? 255 : 0;
  const depth = Math.min(bits, 8);
  const mask = (1 << depth) - 1;
  function decode(): Pixels {
    const gray = new Uint8Array(width * height);
    const pixel = new Uint8Array(components);
    for (let y = 0, to = 0; y < height; y++) {
      for (let x = 0, bit = 0, row = y * rowBytes; x < width; x++) {
        for (let channel = 0; channel < components; channel++, bit += bits) {
          pixel[channel] = shades[samples[row + (bit >> 3)] >> (8 - depth - (bit & 7)) & mask];
        }
        gray[to++] = lightness(pixel) ^ flip;
      }
    }
    return { width, height, gray };
  }
  scanPicture({ width, height, memoryBytes: width * height, decode }, document.inspection);
}

function lightness(colour: ArrayLike<number>): number {
  if (colour.length < 3) return colour[0];
  const mixed = (colour[0] + 2 * colour[1] + colour[2]) >> 2;
  return colour.length === 3 ? mixed : Math.max(255 - mixed - colour[3], 0);
}

function componentsOf(document: Document, space: Value): number {
  const [family, profile] = Array.isArray(space) ? space : [space];
  const count = family === "ICCBased" ? document.number(profile, "N") : COMPONENTS.get(family);
  return count === 3 || count === 4 ? count : 1;
}

/** `shades` turns a sample into a level from 0 to 255. */
function colourSpace(document: Document, { space, bits }: { space: Value; bits: number }) {
  const [family, base, , lookup] = Array.isArray(space) ? space.slice(0, 4).map((item) => document.resolve(item)) : [];
  const shades = new Uint8Array(256);
  if (family !== "Indexed" && family !== "I") {
    const scale = (family === "Separation" ? -255 : 255) / (2 ** Math.min(bits, 8) - 1);
    return {
      components: componentsOf(document, space),
      shades: shades.map((_, sample) => (scale < 0 ? 255 : 0) + sample * scale),
    };
  }
  const palette = lookup instanceof Dict
    ? document.read(lookup)
    : lookup instanceof PdfString
    ? Buffer.from(lookup.bytes.slice(0, MAX_PALETTE_BYTES), "latin1")
    : null;
  const step = componentsOf(document, base);
  return {
    components: 1,
    shades: shades.map((_, index) => lightness(palette?.subarray(index * step, (index + 1) * step) ?? [index])),
  };
}
