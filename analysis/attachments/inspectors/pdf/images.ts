import { Buffer } from "node:buffer";
import { mayHoldCode, scanPixels } from "../images/mod.ts";
import { IMAGES, PIXELS } from "../images/limits.ts";
import type { Document } from "./document.ts";
import { Dict, PdfString, type Value } from "./lexer.ts";

const COMPONENTS = new Map<Value, number>([["DeviceRGB", 3], ["RGB", 3], ["CalRGB", 3], ["Lab", 3], ["DeviceCMYK", 4], [
  "CMYK",
  4,
]]);

/** Searches the images that these resources hold, through nested forms and patterns. */
export function scanImages(document: Document, resources: Value[]): void {
  const found = new Set<Value>();
  const add = (value: Value) => found.add(document.resolve(value));
  const addGroups = (owner: Value) => {
    for (const key of ["XObject", "Pattern"]) {
      const group = document.dict(owner, key);
      if (!found.has(group)) group?.forEach(add);
      found.add(group);
    }
  };
  resources.forEach(addGroups);
  for (const dict of found) {
    if (!(dict instanceof Dict) || !dict.stream) continue;
    if (document.get(dict, "Subtype") === "Image") scanImage(document, dict);
    else addGroups(dict.get("Resources"));
  }
}

export function scanImage(document: Document, image: Dict): void {
  const width = Math.floor(document.number(image, "Width") ?? 0);
  const height = Math.floor(document.number(image, "Height") ?? 0);
  if (width < 1 || height < 1 || !mayHoldCode({ width, height })) return;
  const { inspection } = document;
  const filter = document.resolve(document.list(image, "Filter").at(-1));
  const isJpeg = filter === "DCTDecode" || filter === "DCT";
  // Asking for too much has the refusal reported before anything is unpacked.
  if (!inspection.budget.left(IMAGES) && !inspection.budget.take(IMAGES)) return;
  if (!isJpeg && width * height > inspection.budget.left(PIXELS)) {
    return void inspection.budget.take(PIXELS, width * height);
  }
  const samples = document.read(image);
  if (!samples) return;
  if (isJpeg) return inspection.part(samples);
  const bits = document.number(image, "BitsPerComponent") ?? 1;
  const { components, shades } = colourSpace(document, { space: document.get(image, "ColorSpace"), bits });
  const rowBytes = Math.ceil(width * components * bits / 8);
  if (![1, 2, 4, 8, 16].includes(bits) || samples.length < rowBytes * (height - 1)) return void document.skip("damage");
  const flip = document.list(image, "Decode")[0] === 1 ? 255 : 0;
  const depth = Math.min(bits, 8);
  const mask = (1 << depth) - 1;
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
  scanPixels({ width, height, gray }, inspection);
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
    ? Buffer.from(lookup.bytes, "latin1")
    : null;
  const step = componentsOf(document, base);
  return {
    components: 1,
    shades: shades.map((_, index) => lightness(palette?.subarray(index * step, (index + 1) * step) ?? [index])),
  };
}
