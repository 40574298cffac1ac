import type { Budget } from "../../../common/mod.ts";
import { findTextLinks } from "../../../links/mod.ts";
import type { Inspection } from "../../inspection.ts";
import { IMAGES, MARK_STEPS, PIXELS, SEARCH_STEPS } from "./limits.ts";
import { type Decoder, MAX_CODES_PER_IMAGE, requireDecoder } from "./decoder.ts";
import type { Picture, Size } from "./picture.ts";

/** The smallest code, at one pixel a module. */
const MIN_SIDE = 21;
/** A signature banner may hold a code, but a strip both this long and this thin is a rule or a line of text. */
const STRIP = { ratio: 8, thickness: 64 };
const MAX_IMAGE_PIXELS = 16_000_000;
const MAX_MEMORY_BYTES = 64 * 1024 * 1024;
/** Encoders write about ten. */
const MAX_SCANS = 32;
/** The most that unpacking and searching a picture without corner marks takes. */
const PLAIN_STEPS = { pixel: 5, pixelOfScan: 0.5, byte: 8 };

const MORE_CODES = {
  en: `any QR codes past the first ${MAX_CODES_PER_IMAGE} of a picture`,
  fr: `les éventuels codes QR au-delà des ${MAX_CODES_PER_IMAGE} premiers d'une image`,
};
const LATER_FRAMES = {
  en: "not searched for QR codes: the frames after the first",
  fr: "codes QR non recherchés : les images de l'animation après la première",
};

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
  const { budget } = inspection;
  const spent = [SEARCH_STEPS, MARK_STEPS].find((limit) => !budget.left(limit));
  if (spent) return void budget.take(spent);
  if (!budget.take(IMAGES) || !budget.take(PIXELS, width * height)) return;
  const codes = search(picture, { decoder, budget });
  for (const text of new Set(codes)) report(text, inspection);
  if (codes.length === MAX_CODES_PER_IMAGE) inspection.skipped(MORE_CODES);
  if (picture.isAnimated) inspection.skipped(LATER_FRAMES);
}

function search(picture: Picture, { decoder, budget }: { decoder: Decoder; budget: Budget }): string[] {
  const { width, height, scans = 1 } = picture;
  const image = picture.decode();
  const plainSteps = Math.ceil(
    width * height * (PLAIN_STEPS.pixel + scans * PLAIN_STEPS.pixelOfScan) +
      ("gray" in image ? 0 : image.length * PLAIN_STEPS.byte),
  );
  // One step more than is left, so that the limit which stops the search is the one to report it.
  const maxSteps = 1 + Math.min(budget.left(SEARCH_STEPS), plainSteps + budget.left(MARK_STEPS));
  const { codes, isDamaged, steps } = decoder.read(image, maxSteps);
  budget.takeUpTo(SEARCH_STEPS, steps);
  budget.takeUpTo(MARK_STEPS, Math.max(steps - plainSteps, 0));
  if (isDamaged) throw new Error("The image cannot be decoded");
  return codes;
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
