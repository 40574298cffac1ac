/** Messages in which one field, one count or one of each grows with a scale, while all else stays. */
import { Buffer } from "node:buffer";
import { FULL_SCALE } from "./cost.ts";
import { growField } from "./messages.ts";
import type { Data, Mutator } from "./mutator.ts";
import { SHAPES } from "./shapes.ts";
import { TOKENS } from "./tokens.ts";

/** At full scale: enough for a square to stand out, while linear work takes a few milliseconds. */
const FIELD_LENGTH = 60_000;
const ITEMS = 4000;
/** Most fields end at the first odd character, and only a plain one reaches what lies behind. */
const PLAIN_UNITS = ["a", "a.", "a ", "a/", "a-", "1", "é", "ā", "%41"];

/** What a shape builds with. Sizes are those at full scale. */
export interface Growth {
  /** A long text. */
  field(length?: number): string;
  /** Many items, each with an id of its own. */
  list<T>(item: (id: number) => T, count?: number): T[];
  /** The same, joined. */
  many(item: (id: number) => string, count?: number): string;
  /** A choice that is the same at every scale. */
  pick<T>(choices: readonly T[]): T;
}

export function growthOf(mutator: Mutator, scale: number): Growth {
  const scaled = (size: number) => Math.ceil(size * scale / FULL_SCALE);
  const list = <T>(item: (id: number) => T, count = ITEMS) => Array.from({ length: scaled(count) }, (_, i) => item(i));
  return {
    field(length = FIELD_LENGTH) {
      const piece = () => mutator.pick(mutator.pick([TOKENS, PLAIN_UNITS]));
      const unit = Array.from({ length: 1 + mutator.below(2) }, piece).join("");
      // Distinct items defeat caches, and an odd end makes a pattern go back over the whole.
      const isNumbered = mutator.below(4) === 0, end = mutator.pick(["", piece()]);
      const count = Math.ceil(length / (Buffer.byteLength(unit) + (isNumbered ? 4 : 0)));
      return list((id) => isNumbered ? unit + id.toString(36).padStart(4, "0") : unit, count).join("") + end;
    },
    list,
    many: (item, count) => list(item, count).join(""),
    pick: (choices) => mutator.pick(choices),
  };
}

/** Two mutators of one seed give the same message at two scales. */
export function grownMessage(mutator: Mutator, scale: number): { label: string; input: Data } {
  const growth = growthOf(mutator, scale);
  if (mutator.below(4) === 0) return { label: "a field of a sample", input: growField(mutator, growth.field()) };
  const [label, shape] = mutator.pick(Object.entries(SHAPES));
  return { label, input: shape(growth) };
}
