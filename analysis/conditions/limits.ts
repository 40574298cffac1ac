import type { Limit } from "../common/mod.ts";

export const MAX_CONDITION_LENGTH = 8000;
/** Brackets, calls and fields, one inside another. */
export const MAX_NESTING = 64;
/** The same with operators, of which `a || b || c` nests two. */
export const MAX_DEPTH = 250;
export const MAX_PATTERNS = 50;
export const MAX_PATTERN_LENGTH = 2000;
/** Characters and branches, with each `{n}` written out. */
export const MAX_PATTERN_NODES = 4000;

/** A step is one term of a condition, or a few characters read. This fits two nested loops over 1,000 links. */
export const MAX_RULE_STEPS = 20_000_000;
/** Each rule has these whatever the others have spent, so that a costly rule cannot starve a cheap one. */
export const OWN_STEPS = 25_000;
/** What rules spend beyond their own steps. */
export const SHARED_STEPS: Limit = {
  amount: 60_000_000,
  name: { en: "60 million steps of rules", fr: "60 millions d'étapes de règles" },
};
/** The characters of the strings that a rule has built and still holds. */
export const MAX_HELD = 16_000_000;
/** An item of a list counts as this many characters. */
export const ITEM_SIZE = 16;
