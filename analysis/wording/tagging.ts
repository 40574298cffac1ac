import { ACCOUNT_CONCEPTS } from "./vocabulary/accounts.ts";
import { COMMON_CONCEPTS } from "./vocabulary/common.ts";
import { MONEY_CONCEPTS } from "./vocabulary/money.ts";
import { SCAM_CONCEPTS } from "./vocabulary/scams.ts";
import { keyOf, type Words } from "./words.ts";

/** For each concept found, the indexes of the words where it starts, in rising order. */
export type Tags = Map<string, number[]>;

interface Term {
  concept: string;
  /** The words allowed at the second place; only "" for a term of one word. */
  second: Iterable<string>;
  /** The words allowed from the third place on. */
  following: Set<string>[];
}

/**
 * A concept is a list of terms between commas. In a term, `/` separates the words allowed at one place, `#` is any
 * number, `~` adds the endings of a request (imperative, infinitive) and `+` those of every tense.
 */
export const CONCEPTS: Record<string, string> = {
  ...COMMON_CONCEPTS,
  ...ACCOUNT_CONCEPTS,
  ...MONEY_CONCEPTS,
  ...SCAM_CONCEPTS,
};
const REQUEST_ENDINGS = ["", "e", "es", "er", "ez", "iez", "ing"];
const ENDINGS = new Map([
  ["~", REQUEST_ENDINGS],
  ["+", [...REQUEST_ENDINGS, "s", "ed", "ee", "ees", "ent", "era", "eront", "ons", "ant", "ation", "ion", "ement"]],
]);
/** How far, in words, advice or a disclaimer silences its own sentence. */
const ADVICE_REACH = 40;

function formsOf(place: string): Set<string> {
  const forms = place.split("/").flatMap((word) =>
    ENDINGS.get(word.at(-1)!)?.map((ending) => word.slice(0, -1) + ending) ?? word
  );
  return new Set(forms.map(keyOf).filter(Boolean));
}

function indexTerms(): Map<string, Term[]> {
  const index = new Map<string, Term[]>();
  for (const [concept, terms] of Object.entries(CONCEPTS)) {
    for (const written of terms.split(",")) {
      const [first, second = [""], ...following] = written.trim().split(/\s+/).map(formsOf).filter((forms) =>
        forms.size > 0
      );
      const term = { concept, second, following };
      for (const key of first) append(index, key, term);
    }
  }
  return index;
}

function append(index: Map<string, Term[]>, key: string, term: Term): void {
  if (!index.get(key)?.push(term)) index.set(key, [term]);
}

const TERMS: Map<string, Term[] | Map<string, Term[]>> = indexTerms();

function termsStartingWith(key: string): Map<string, Term[]> | undefined {
  const terms = TERMS.get(key);
  if (!Array.isArray(terms)) return terms;
  // "Your" and "you" start hundreds of terms, so those of a word are indexed by their second when it is first met.
  const index = new Map<string, Term[]>();
  for (const term of terms) for (const second of term.second) append(index, second, term);
  TERMS.set(key, index);
  return index;
}

export function isVocabulary(key: string): boolean {
  return TERMS.has(key);
}

/** Finds every concept, except in sentences that give security advice or a legal disclaimer. */
export function tagWords({ keys, sentences }: Words): Tags {
  const tags: Tags = new Map();
  const tag = (at: number, terms: Term[] | undefined) => {
    if (!terms) return;
    for (const { concept, following } of terms) {
      let matched = 0;
      while (matched < following.length && following[matched].has(keys[at + matched + 2])) matched++;
      if (matched < following.length) continue;
      const places = tags.get(concept);
      if (!places) tags.set(concept, [at]);
      else if (places.at(-1) !== at) places.push(at);
    }
  };
  for (let at = 0; at < keys.length; at++) {
    const bySecond = termsStartingWith(keys[at]);
    if (!bySecond) continue;
    tag(at, bySecond.get(""));
    tag(at, bySecond.get(keys[at + 1]));
  }
  const advice = tags.get("advice");
  if (!advice) return tags;
  const silenced = new Uint8Array(keys.length);
  for (const at of advice) {
    for (let near = Math.max(0, at - ADVICE_REACH); near <= at + ADVICE_REACH; near++) {
      if (sentences[near] === sentences[at]) silenced[near] = 1;
    }
  }
  for (const [concept, places] of tags) tags.set(concept, places.filter((at) => !silenced[at]));
  return tags;
}
