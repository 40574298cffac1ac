/** The form of the model's file, which the main thread checks without loading the reader. */
import { createHash } from "node:crypto";
import { LABELS } from "./labels.ts";

/**
 * The file, little-endian: the SHA-256 of the rest, a float32 bias for each label, a uint32 start for each bucket, then
 * uint16 records. A record is the rest of a feature's hash, `rarity << 8 | count`, and `weight << 5 | label` that often.
 * A word's record includes its pieces, which spares most look-ups.
 */
export const LAYOUT = {
  biasAt: 32,
  bucketsAt: 32 + 4 * LABELS.length,
  recordsAt: 32 + 4 * LABELS.length + 4 * (2 ** 17 + 1),
  buckets: 2 ** 17,
};

/** What a file starts with. The labels count, so that weights for another list of intents are refused. */
export function digestOfWeights(file: Uint8Array): Uint8Array {
  return createHash("sha256").update(LABELS.join()).update(file.subarray(LAYOUT.biasAt)).digest();
}

export function isWholeModel(file: Uint8Array): boolean {
  return file.length >= LAYOUT.recordsAt && digestOfWeights(file).every((byte, at) => byte === file[at]);
}
