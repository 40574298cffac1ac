/** MinHash over pairs of words. Each sentence has rows of its own, so that a long shared footer cannot fill a band. */
import type { Sentence } from "./sentences.ts";

export const BANDS = 3;
/** Sentences with a fifth of their pairs in common agree on a band less than once in a hundred. */
const ROWS = 3;

function mix(value: number): number {
  value = Math.imul(value ^ value >>> 16, 0x85ebca6b);
  value = Math.imul(value ^ value >>> 13, 0xc2b2ae35);
  return value ^ value >>> 16;
}

/** One number for each band. Sentences that differ by a word mostly agree on one. */
export function bandsOf(words: Sentence): number[] {
  const bands: number[] = [];
  for (let band = 0; band < BANDS; band++) {
    let value = band;
    for (let row = 1; row <= ROWS; row++) {
      const seed = mix(band * ROWS + row);
      let least = 0x7fffffff;
      for (let at = 1; at < words.length; at++) {
        least = Math.min(least, mix(Math.imul(words[at - 1], 31) + words[at] ^ seed));
      }
      value = mix(value ^ least);
    }
    bands.push(value);
  }
  return bands;
}
