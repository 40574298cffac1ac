/** A multinomial logistic regression over hashed features. tools/train/ writes the file that this reads. */
import { isPiece } from "./features.ts";
import { LABELS } from "./labels.ts";
import { LAYOUT } from "./weights_file.ts";

/** What one step of a stored rarity and of a stored weight is worth. */
export const STEP = { rarity: 1 / 4, weight: 1 };
/** That of a feature which the sentences do not hold. */
export const UNKNOWN_RARITY = 9;
/** Added to each passage's squared length, about two words' worth, so that a fragment cannot be sure of itself. */
export const DAMPING = 1000;

const ZEROS = LABELS.map(() => 0);
const logits = new Float64Array(LABELS.length);

export function bucketOf(feature: number): number {
  return (feature >>> 14) & (LAYOUT.buckets - 1);
}

export function restOf(feature: number): number {
  return feature & 0x3fff;
}

/** The sums of one passage. Those of two neighbours add up to those of both together. */
export interface Sums {
  byLabel: number[];
  squaredLength: number;
  /** How many of its features the model knows. */
  known: number;
}

export class IntentModel {
  readonly #bias: Float32Array;
  readonly #buckets: Uint32Array;
  readonly #records: Uint16Array;

  /** Reads in place, so that workers can share the bytes. */
  constructor(readonly file: ArrayBufferLike) {
    this.#bias = new Float32Array(file, LAYOUT.biasAt, LABELS.length);
    this.#buckets = new Uint32Array(file, LAYOUT.bucketsAt, LAYOUT.buckets + 1);
    this.#records = new Uint16Array(file, LAYOUT.recordsAt);
  }

  /** The SHA-256 of its weights, in hexadecimal. */
  get digest(): string {
    return new Uint8Array(this.file, 0, LAYOUT.biasAt).toHex();
  }

  sum(features: readonly number[]): Sums {
    const buckets = this.#buckets, records = this.#records, byLabel = ZEROS.slice();
    let squares = 0, known = 0;
    for (let index = 0; index < features.length; index++) {
      const feature = features[index], bucket = bucketOf(feature), rest = restOf(feature), end = buckets[bucket + 1];
      let at = buckets[bucket];
      while (at < end && records[at] !== rest) at += 2 + (records[at + 1] & 0xff);
      if (at >= end) continue;
      const head = records[at + 1], last = at + 1 + (head & 0xff);
      squares += (head >> 8) * (head >> 8);
      for (at += 2; at <= last; at++) byLabel[records[at] & 0x1f] += records[at] << 16 >> 21;
      known++;
      if (isPiece(feature)) continue;
      for (; index + 1 < features.length && isPiece(features[index + 1]); index++) known++;
    }
    const squaredLength = squares * STEP.rarity ** 2 + (features.length - known) * UNKNOWN_RARITY ** 2;
    return { byLabel, squaredLength, known };
  }

  /** Each label's probability for a passage, or for two together. Null when `none` is beyond doubt, as it mostly is. */
  probabilities(first: Sums, second?: Sums): number[] | null {
    const scale = STEP.weight / Math.sqrt(DAMPING + first.squaredLength + (second?.squaredLength ?? 0));
    const added = second?.byLabel ?? ZEROS;
    let rival = -Infinity;
    for (let label = 0; label < LABELS.length; label++) {
      logits[label] = this.#bias[label] + scale * (first.byLabel[label] + added[label]);
      if (label > 0 && logits[label] > rival) rival = logits[label];
    }
    if (rival < logits[0] - 2) return null;
    const odds = LABELS.map((_, label) => Math.exp(logits[label] - rival));
    const total = odds.reduce((sum, each) => sum + each);
    return odds.map((each) => each / total);
  }
}
