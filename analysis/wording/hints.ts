/**
 * A loose reading: which topics the opening of a text brings together, however it is phrased. Honest mail matches it all
 * the time, so it counts only where the sender or a link already gives cause for doubt.
 */
import { collapseSpace } from "../common/text.ts";
import { foldText } from "./fold.ts";
import type { LureFamily, Wording } from "./types.ts";
import { type Topic, TOPICS } from "./vocabulary/topics.ts";

/** A lure comes to the point; further down are footers. */
const OPENING_LENGTH = 700;
const MIN_STEM_LENGTH = 4;

const SHAPES = {
  amount: /[$€£] ?\d|\d ?(?:[$€£]|eur|usd|gbp|chf|dollars?)|\b\d{1,3}[, ]\d{3}\b|\d[.,]\d\d\b/,
  hugeAmount: /\d{3}[, .]000\b|\d[, .]\d{3}[, .]\d{3}\b|\d ?m\b/,
  accountNumber: /\b[a-z]{2}\d\d(?: ?[a-z\d]{4}){3}|\b\d\d-\d\d-\d\d\b/,
  wallet: /\b(?:bc1[a-z\d]{25}|0x[a-f\d]{40}|[13][a-z\d]{25,34}\b)/,
  phone: /(?:\+|\b0|\b1[ .-]|\()\d[\d ().-]{7,16}\d/,
};
type Mark = Topic | keyof typeof SHAPES;
/** Each has a digit. */
const SHAPE_ROWS = Object.entries(SHAPES) as [Mark, RegExp][];

/** Each family is any of its alternatives, and each alternative all of its marks. */
const COMBINATIONS: Partial<Record<LureFamily, Mark[][]>> = {
  credentials: [["account", "trouble"], ["account", "verify"], ["signIn"]],
  shared_document: [["document", "view"]],
  fee: [["parcel", "pay"], ["parcel", "amount"], ["parcel", "trouble"], ["trouble", "pay"]],
  refund: [["refund", "amount"], ["refund", "verify"]],
  workplace_notice: [["salary", "view"], ["salary", "verify"]],
  legal_threat: [["legal"]],
  payment_change: [["bank", "change", "pay"], ["accountNumber", "change", "pay"], ["bank", "change", "salary"], [
    "accountNumber",
    "former",
  ]],
  payment_request: [["pay", "amount"], ["pay", "hush"], ["amount", "hush"], ["pay", "accountNumber"], [
    "pay",
    "document",
  ]],
  gift_card: [["giftCard", "buy"], ["prepaid"]],
  secrecy: [["hush"]],
  callback: [["phone", "charge", "undo"], ["phone", "call", "amount"], ["phone", "charge", "amount"]],
  extortion: [["threat", "wallet"], ["threat", "coin", "amount"]],
  advance_fee: [["story", "fortune"], ["story", "hugeAmount"]],
  device_code: [["code", "enter"]],
};

const COMBINATION_ROWS = Object.entries(COMBINATIONS);

/** By their first letters, so that a word costs one look-up. */
const ENTRIES = Map.groupBy(
  (Object.entries(TOPICS) as [Topic, string][]).flatMap(([topic, entries]) =>
    entries.split(/\s+/).map((entry) => {
      const [first, second] = entry.replace("*", "").split("_");
      return { topic, first, second, isStem: entry.endsWith("*") };
    })
  ),
  ({ first }) => first.slice(0, MIN_STEM_LENGTH),
);

export interface Hints {
  /** For each family that the topics suggest, a line that bears on it. */
  lures: Wording["lures"];
  has(mark: Mark): boolean;
}

export function readHints({ subject, own }: { subject: string; own: string }): Hints {
  const opening = `${subject.slice(0, 200)}\n${
    own.slice(0, 4 * OPENING_LENGTH).replace(/https?:\/\/\S+/g, "").slice(0, OPENING_LENGTH)
  }`;
  const lines = new Map<Mark, string>();
  // The body comes last, so its lines win over the subject as evidence.
  for (const line of opening.split("\n").filter((text) => text.trim())) {
    const folded = foldText(line);
    if (/\d/.test(folded)) { for (const [mark, shape] of SHAPE_ROWS) if (shape.test(folded)) lines.set(mark, line); }
    const words = folded.match(/[a-z0-9]+/g) ?? [];
    words.forEach((word, index) => {
      for (const { topic, first, second, isStem } of ENTRIES.get(word.slice(0, MIN_STEM_LENGTH)) ?? []) {
        const matches = isStem ? word.startsWith(first) : word === first && (!second || second === words[index + 1]);
        if (matches && (lines.get(topic) ?? subject) === subject) lines.set(topic, line);
      }
    });
  }
  const lures: Wording["lures"] = {};
  for (const [family, alternatives] of COMBINATION_ROWS) {
    const marks = alternatives.find((wanted) => wanted.every((mark) => lines.has(mark)));
    if (marks) lures[family as LureFamily] = collapseSpace(lines.get(marks.at(-1)!)!).slice(0, 200);
  }
  return { lures, has: (mark) => lines.has(mark) };
}
