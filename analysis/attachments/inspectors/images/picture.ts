export interface Size {
  width: number;
  height: number;
}

/** One byte a pixel, row by row, from 0 (black) to 255 (white). */
export interface Pixels extends Size {
  gray: Uint8Array;
}

/** An image of which only the header has been read. */
export interface Picture extends Size {
  /** What decoding will hold at once. */
  memoryBytes: number;
  /** How often decoding goes over the whole image, if more than once. */
  scans?: number;
  /** It has further frames, which are not decoded. */
  isAnimated?: boolean;
  /** Its pixels, or the file itself when the QR decoder reads that format safely. Throws on damage. */
  decode(): Pixels | Uint8Array;
}

/** What shows through transparency: a gray against which both dark and white codes stand out. */
export const BACKDROP = 208;

export function luminance(red: number, green: number, blue: number): number {
  return (306 * red + 601 * green + 117 * blue + 512) >> 10;
}

export function overBackdrop(gray: number, alpha: number): number {
  return alpha === 255 ? gray : BACKDROP + (((gray - BACKDROP) * alpha) >> 8);
}

/** The gray of each index, from red, green and blue triples. */
export function grayPalette(colours: Uint8Array): Uint8Array {
  const palette = new Uint8Array(256);
  for (let i = 0; i < Math.min(256, colours.length / 3); i++) {
    palette[i] = luminance(colours[3 * i], colours[3 * i + 1], colours[3 * i + 2]);
  }
  return palette;
}
