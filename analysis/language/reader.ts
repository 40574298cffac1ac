/** Reads each sentence and each pair of neighbours, and keeps each label's best passage. */
import { featuresOf } from "./features.ts";
import { type Label, LABELS } from "./labels.ts";
import type { TextSource } from "../vocabulary.ts";
import type { IntentModel, Sums } from "./model.ts";
import { passagesOf } from "./passages.ts";
import { findPhoneNumbers } from "./shapes.ts";

export const THRESHOLD = 0.55;
/** A pair must be this much surer than a sentence to be quoted in its place. */
const PAIR_HANDICAP = 0.1;
/** How many passages away from a callback's pretext its phone number may stand. */
const PHONE_REACH = 8;
/** In the seven languages the model knows about four features in five, and in their neighbours under half. */
const MIN_KNOWN_SHARE = 0.52;
const MIN_FEATURES_FOR_LANGUAGE = 120;

export interface Reading {
  confidence: number;
  quote: string;
  source: TextSource;
}
export type Readings = Partial<Record<Label, Reading>>;

export interface TextPart {
  text: string;
  source: TextSource;
  isWrapped: boolean;
}

export class Reader {
  readonly readings: Readings = {};
  readonly #model: IntentModel;
  readonly #threshold: number;
  readonly #seen = new Set<string>();
  readonly #ranks = new Map<Label, number>();
  /** Of the subject and the body. */
  #features = 0;
  #known = 0;

  constructor(model: IntentModel, threshold: number = THRESHOLD) {
    this.#model = model;
    this.#threshold = threshold;
  }

  get isInOtherLanguage(): boolean {
    return this.#features >= MIN_FEATURES_FOR_LANGUAGE && this.#known < MIN_KNOWN_SHARE * this.#features;
  }

  read({ text, source, isWrapped }: TextPart): void {
    const passages = passagesOf(text, { isWrapped });
    let previous: Sums | null = null;
    passages.forEach((passage, at) => {
      // The plain part mostly repeats the HTML.
      if (this.#seen.size === this.#seen.add(passage).size) return previous = null;
      const features = featuresOf(passage);
      if (!features.length) return;
      const sums = this.#model.sum(features);
      if (source === "subject" || source === "body") {
        this.#features += features.length;
        this.#known += sums.known;
      }
      const alone = this.#model.probabilities(sums), paired = previous && this.#model.probabilities(previous, sums);
      if (alone) this.#keep(alone, { passages, from: at, to: at, source });
      if (paired) this.#keep(paired, { passages, from: at - 1, to: at, source });
      previous = sums;
    });
  }

  #keep(probabilities: number[], place: { passages: string[]; from: number; to: number; source: TextSource }): void {
    const { passages, from, to, source } = place;
    LABELS.forEach((label, index) => {
      const confidence = probabilities[index];
      if (label === "none" || confidence < this.#threshold) return;
      // What the sender writes comes before what they quote.
      const rank = confidence - (to - from) * PAIR_HANDICAP - Number(source === "quoted");
      if (rank <= (this.#ranks.get(label) ?? -Infinity)) return;
      const near = () => passages.slice(Math.max(0, from - PHONE_REACH), to + 1 + PHONE_REACH).join("\n");
      if (label === "callback" && !findPhoneNumbers(near()).length) return;
      this.#ranks.set(label, rank);
      this.readings[label] = { confidence, quote: passages.slice(from, to + 1).join(" "), source };
    });
  }
}
