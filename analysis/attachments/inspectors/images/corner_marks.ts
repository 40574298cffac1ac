/** The decoder's time grows with the square of the corner marks that it finds, so they are counted before it runs. */
import type { Pixels } from "./picture.ts";

const ROW_STEP = 7;
/** From the centre of a mark outwards, a module at a time. */
const RING_IS_DARK = [true, true, false, true];

/** An estimate from a sample of rows. One QR code has three. */
export function countCornerMarks(pixels: Pixels): number {
  const { width, height, gray } = pixels;
  let count = 0;
  for (let y = 0; y < height; y += ROW_STEP) {
    const row = gray.subarray(y * width, (y + 1) * width), threshold = midShade(row);
    for (let x = 1, start = 0, before = 0, middle = 0; x < width; x++) {
      if (row[x] < threshold === row[start] < threshold) continue;
      // The centre is three modules wide, between two rings of one.
      const after = x - start, module = middle / 3;
      if (Math.abs(before - module) < module / 2 && Math.abs(after - module) < module / 2) {
        const centre = { x: Math.floor(start - middle / 2), y, module, threshold };
        if (hasRings(pixels, centre)) count += ROW_STEP / module;
      }
      before = middle;
      middle = after;
      start = x;
    }
  }
  return Math.round(count);
}

function midShade(row: Uint8Array): number {
  let darkest = 255, lightest = 0;
  for (let x = 0; x < row.length; x++) {
    darkest = Math.min(darkest, row[x]);
    lightest = Math.max(lightest, row[x]);
  }
  return (darkest + lightest) / 2;
}

/** Dark on light, or the reverse. */
function hasRings(
  { width, gray }: Pixels,
  { x, y, module, threshold }: Record<"x" | "y" | "module" | "threshold", number>,
): boolean {
  const isLikeCentre = (across: number, down: number) =>
    gray[(y + Math.round(down * module)) * width + x + Math.round(across * module)] < threshold ===
      gray[y * width + x] < threshold;
  for (let down = -3; down <= 3; down++) {
    for (let across = -3; across <= 3; across++) {
      if (isLikeCentre(across, down) !== RING_IS_DARK[Math.max(Math.abs(across), Math.abs(down))]) return false;
    }
  }
  return true;
}
