/** Writes weights in the layout that analysis/language/weights_file.ts gives. */
import { LABELS } from "../../analysis/language/labels.ts";
import { bucketOf, restOf, STEP } from "../../analysis/language/model.ts";
import { digestOfWeights, LAYOUT } from "../../analysis/language/weights_file.ts";
import type { Weights } from "./fit.ts";

/** In stored steps. Dropping smaller weights makes the file several times smaller, and reading as much faster. */
const MIN_WEIGHT = 5;
const MAX_WEIGHT = 1023;

function recordOf({ features, parts, rarities, rows }: Weights, row: number): number[] {
  const weights = Float32Array.from(
    LABELS,
    (_, label) => parts[row].reduce((sum, part) => sum + rarities[part] * rows[part * LABELS.length + label], 0),
  );
  // Probabilities do not change when all of a feature's weights move together, and this brings most to zero.
  const median = weights.toSorted()[LABELS.length >> 1];
  const entries = [...weights].flatMap((weight, label) => {
    const steps = Math.max(-MAX_WEIGHT, Math.min(MAX_WEIGHT, Math.round((weight - median) / STEP.weight)));
    // Many small weights towards `none` are what keeps honest mail quiet.
    const least = label === 0 ? 1 : MIN_WEIGHT * Math.sqrt(parts[row].length);
    return Math.abs(steps) < least ? [] : [(steps << 5 | label) & 0xffff];
  });
  const rarity = Math.min(255, Math.round(Math.hypot(...parts[row].map((part) => rarities[part])) / STEP.rarity));
  return [restOf(features[row]), rarity << 8 | entries.length, ...entries];
}

export function pack(weights: Weights): Uint8Array<ArrayBuffer> {
  const byBucket = Map.groupBy(weights.features.keys(), (row) => bucketOf(weights.features[row]));
  const starts = [0], records: number[] = [];
  for (let bucket = 0; bucket < LAYOUT.buckets; bucket++) {
    for (const row of byBucket.get(bucket) ?? []) records.push(...recordOf(weights, row));
    starts.push(records.length);
  }
  const file = new Uint8Array(LAYOUT.recordsAt + 2 * records.length);
  new Float32Array(file.buffer, LAYOUT.biasAt, LABELS.length).set(weights.bias);
  new Uint32Array(file.buffer, LAYOUT.bucketsAt, starts.length).set(starts);
  new Uint16Array(file.buffer, LAYOUT.recordsAt).set(records);
  file.set(digestOfWeights(file));
  return file;
}
