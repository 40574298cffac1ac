/** Fits the weights by seeded stochastic gradient descent (AdaGrad). */
import { featuresOf, isPiece } from "../../analysis/language/features.ts";
import { LABELS } from "../../analysis/language/labels.ts";
import { DAMPING, UNKNOWN_RARITY } from "../../analysis/language/model.ts";
import { seededRandom } from "../../tests/support/random.ts";
import type { Sentence } from "./sentences.ts";

const EPOCHS = 14;
/** The result is the mean of the last epochs of several runs. One alone swings with the order of its examples. */
const RUNS = 6;
const AVERAGED_EPOCHS = 6;
const RATE = 0.5;
/** Unseen mail has words that the sentences lack, so this share of features is hidden at each step. */
const DROPOUT = 0.6;
/** How often a sentence is read beside a neutral one, as the reader's pairs are. */
const JOINED_SHARE = 0.4;
/** Honest mail holds real resets and invoices too, so its `none` is less sure than a sentence's label. */
const HONEST_WEIGHT = 0.5;
const BIAS_RATE = 0.01;
const FIRST_SQUARE = 0.001;
/** A smaller error is skipped, which spares most labels most steps. */
const MIN_ERROR = 0.002;
const CLASSES = LABELS.length;

export interface Weights {
  /** Only features of the project's own sentences, so that nothing of the honest mail is kept. */
  features: number[];
  /** For each, its own row, and for a word those of its pieces too. */
  parts: number[][];
  rarities: Float32Array;
  /** A row of labels for each feature. */
  rows: Float32Array;
  bias: Float32Array;
}

interface Example {
  label: number;
  /** The row of each feature, or -1. */
  rows: number[];
  weight: number;
  language: string;
}

function countFeatures(passages: number[][]): Map<number, number> {
  const counts = new Map<number, number>();
  for (const features of passages) {
    for (const feature of new Set(features)) counts.set(feature, (counts.get(feature) ?? 0) + 1);
  }
  return counts;
}

function wordsWithPieces(passages: number[][]): Map<number, number[]> {
  const words = new Map<number, number[]>();
  let word: number[] = [];
  for (const feature of passages.flat()) {
    if (isPiece(feature)) word.push(feature);
    else words.set(feature, word = [feature]);
  }
  return words;
}

class Descent {
  readonly #weights: Weights;
  readonly #squares: Float32Array;
  readonly #random: () => number;

  constructor(weights: Weights, random: () => number) {
    this.#weights = weights;
    this.#squares = new Float32Array(weights.rows.length).fill(FIRST_SQUARE);
    this.#random = random;
  }

  step({ label, weight }: Example, passage: number[]): void {
    const { rows, rarities, bias } = this.#weights, squares = this.#squares;
    const kept: number[] = [], sums = LABELS.map(() => 0);
    let squaredLength = DAMPING;
    for (const row of passage) {
      squaredLength += (row < 0 ? UNKNOWN_RARITY : rarities[row]) ** 2;
      if (row < 0 || this.#random() < DROPOUT) continue;
      kept.push(row);
      for (let at = 0; at < CLASSES; at++) sums[at] += rarities[row] * rows[row * CLASSES + at];
    }
    const scale = 1 / Math.sqrt(squaredLength), boost = scale / (1 - DROPOUT);
    const odds = sums.map((sum, at) => Math.exp(bias[at] + boost * sum)), total = odds.reduce((a, b) => a + b);
    odds.forEach((each, at) => {
      const error = weight * (each / total - Number(at === label));
      if (Math.abs(error) < MIN_ERROR * weight) return;
      bias[at] -= BIAS_RATE * error;
      for (const row of kept) {
        const gradient = error * scale * rarities[row], cell = row * CLASSES + at;
        rows[cell] -= RATE * gradient / Math.sqrt(squares[cell] += gradient * gradient);
      }
    });
  }
}

export function fit(sentences: readonly Sentence[], honest: readonly string[]): Weights {
  const [own, others] = [sentences.map(({ text }) => text), honest].map((texts) => texts.map(featuresOf));
  const [inOwn, inOthers] = [own, others].map(countFeatures);
  const features = [...inOwn.keys()];
  const rowOf = new Map(features.map((feature, row) => [feature, row])), pieces = wordsWithPieces(own);
  const total = own.length + HONEST_WEIGHT * others.length;
  const weights: Weights = {
    features,
    parts: features.map((feature) => (pieces.get(feature) ?? [feature]).map((part) => rowOf.get(part)!)),
    rarities: Float32Array.from(
      features,
      (feature) => Math.log(total / (inOwn.get(feature)! + HONEST_WEIGHT * (inOthers.get(feature) ?? 0))),
    ),
    rows: new Float32Array(features.length * CLASSES),
    bias: new Float32Array(CLASSES),
  };
  const toRows = (passage: number[]) => passage.map((feature) => rowOf.get(feature) ?? -1);
  const examples: Example[] = [
    ...sentences.map(({ label, language }, at) => (
      { label: LABELS.indexOf(label), rows: toRows(own[at]), weight: 1, language }
    )),
    ...others.map((passage) => ({ label: 0, rows: toRows(passage), weight: HONEST_WEIGHT, language: "honest" })),
  ];
  return { ...weights, ...averageRuns(examples, weights) };
}

function averageRuns(examples: Example[], blank: Weights): Pick<Weights, "rows" | "bias"> {
  const neutral = Map.groupBy(examples.filter(({ label }) => label === 0), ({ language }) => language);
  const random = seededRandom(1), mean = { rows: blank.rows.slice(), bias: blank.bias.slice() };
  for (let run = 0; run < RUNS; run++) {
    const weights = { ...blank, rows: blank.rows.slice(), bias: blank.bias.slice() },
      descent = new Descent(weights, random);
    for (let epoch = 0; epoch < EPOCHS; epoch++) {
      for (const { example } of examples.map((example) => ({ example, key: random() })).sort((a, b) => a.key - b.key)) {
        const neighbours = random() < JOINED_SHARE ? neutral.get(example.language) : undefined;
        const neighbour = neighbours?.[Math.floor(random() * neighbours.length)];
        descent.step(example, neighbour ? example.rows.concat(neighbour.rows) : example.rows);
      }
      if (epoch < EPOCHS - AVERAGED_EPOCHS) continue;
      for (const part of ["rows", "bias"] as const) {
        for (let at = 0; at < mean[part].length; at++) mean[part][at] += weights[part][at] / (RUNS * AVERAGED_EPOCHS);
      }
    }
  }
  return mean;
}
