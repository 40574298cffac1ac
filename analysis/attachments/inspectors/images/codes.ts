import { findTextLinks } from "../../../links/mod.ts";
import type { Inspection } from "../../inspection.ts";
import { IMAGES, MARKS, PIXELS } from "./limits.ts";
import { countCornerMarks } from "./corner_marks.ts";
import { requireDecoder } from "./decoder.ts";
import type { Picture, Pixels, Size } from "./picture.ts";

/** The smallest code, at one pixel a module. */
const MIN_SIDE = 21;
/** A signature banner may hold a code, but a strip both this long and this thin is a rule or a line of text. */
const STRIP = { ratio: 8, thickness: 64 };
const MAX_IMAGE_PIXELS = 16_000_000;
const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
/** Encoders write about ten. */
const MAX_SCANS = 32;

/** Phones open these too: any scheme with an authority, and a bare host with a path. */
const SCHEME = /^[a-z][a-z\d+.-]{0,30}:\/\/\S+$/i;
const HOST_AND_PATH = /^[a-z\d][a-z\d.-]{0,252}\.[a-z]{2,24}(?::\d{1,5})?[/?#]\S*$/i;

export function mayHoldCode({ width, height }: Size): boolean {
  const short = Math.min(width, height);
  return short >= STRIP.thickness || (short >= MIN_SIDE && Math.max(width, height) <= short * STRIP.ratio);
}

/** Reports the QR codes of an image. It checks the size and spends the budget itself, before anything is decoded. */
export function scanPicture(picture: Picture, inspection: Inspection): void {
  if (!mayHoldCode(picture)) return;
  const { width, height, memoryBytes, scans = 1 } = picture;
  const skip = (en: string, fr: string) =>
    inspection.skipped({ en: `not searched for QR codes: ${en}`, fr: `codes QR non recherchés : ${fr}` });
  if (width * height > MAX_IMAGE_PIXELS || memoryBytes > MAX_MEMORY_BYTES) {
    return skip(`${width} × ${height} pixels is too large`, `${width} × ${height} pixels, c'est trop grand`);
  }
  if (scans > MAX_SCANS) return skip(`more than ${MAX_SCANS} JPEG scans`, `plus de ${MAX_SCANS} passes JPEG`);
  const decoder = requireDecoder();
  if (!decoder) return skip("the decoder could not be loaded", "le décodeur n'a pas pu être chargé");
  if (!inspection.budget.take(IMAGES) || !inspection.budget.take(PIXELS, width * height)) return;
  const image = picture.decode();
  if ("gray" in image && !inspection.budget.take(MARKS, countCornerMarks(image))) return;
  for (const text of new Set(decoder.read(image))) report(text, inspection);
}

/** For pixels that are already decoded. */
export function scanPixels(pixels: Pixels, inspection: Inspection): void {
  const { width, height, gray } = pixels;
  if (gray.length < width * height) throw new Error("The image has fewer pixels than it declares");
  scanPicture({ width, height, memoryBytes: gray.length, decode: () => pixels }, inspection);
}

function report(text: string, inspection: Inspection): void {
  inspection.finding("qr_code", text);
  for (const raw of urlsIn(text.trim())) inspection.link({ raw, source: "image", qr: true });
}

function urlsIn(text: string): string[] {
  if (SCHEME.test(text)) return [text];
  if (HOST_AND_PATH.test(text)) return [`http://${text}`];
  return findTextLinks(text).map(({ raw }) => raw);
}
