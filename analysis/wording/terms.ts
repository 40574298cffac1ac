/** The vocabulary, with its concepts and words numbered. */
import { Lexicon } from "../common/lexicon.ts";
import { wordSet } from "../lists/words.ts";
import { ACCOUNT_CONCEPTS } from "./vocabulary/accounts.ts";
import { COMMON_CONCEPTS } from "./vocabulary/common.ts";
import { MONEY_CONCEPTS } from "./vocabulary/money.ts";
import { SCAM_CONCEPTS } from "./vocabulary/scams.ts";

export interface Term {
  concept: number;
  /** The ids of the words allowed at each place. */
  places: Set<number>[];
}

/**
 * A concept is a list of terms between commas. In a term, `/` separates the words allowed at one place, `#` is any
 * number, `~` adds the endings of a request (imperative, infinitive) and `+` those of every tense.
 */
const CONCEPTS: Record<string, string> = {
  ...COMMON_CONCEPTS,
  ...ACCOUNT_CONCEPTS,
  ...MONEY_CONCEPTS,
  ...SCAM_CONCEPTS,
};
const CONCEPT_NAMES = Object.keys(CONCEPTS);
const REQUEST_ENDINGS = ["", "e", "es", "er", "ez", "iez", "ing"];
const ENDINGS = new Map([
  ["~", REQUEST_ENDINGS],
  ["+", [...REQUEST_ENDINGS, "s", "ed", "ee", "ees", "ent", "era", "eront", "ons", "ant", "ation", "ion", "ement"]],
]);
/** Articles are dropped, so that one phrase covers all its variants. */
const ARTICLES = wordSet("the a an le la les l un une des de d du of");
const [NUMBER, LONG_NUMBER] = ["#", "######"];
const MIN_PLURAL_LENGTH = 5;

/** The form under which a folded word is looked up: singular, `#` for a number and `######` for a long one. */
function keyOf(word: string): string {
  if (ARTICLES.has(word)) return "";
  return numberKey(word, 0, word.length) ?? word.slice(0, singularEnd(word, 0, word.length));
}

function numberKey(text: string, start: number, end: number): string | null {
  if (!(text.charCodeAt(start) <= 57)) return null;
  return end - start < LONG_NUMBER.length ? NUMBER : LONG_NUMBER;
}

function singularEnd(text: string, start: number, end: number): number {
  return end - start >= MIN_PLURAL_LENGTH && (text.charCodeAt(end - 1) | 32) === 115 ? end - 1 : end;
}

function formsOf(place: string): string[] {
  const forms = place.split("/").flatMap((word) =>
    ENDINGS.get(word.at(-1)!)?.map((ending) => word.slice(0, -1) + ending) ?? word
  );
  return forms.map(keyOf).filter(Boolean);
}

function readVocabulary(): { lexicon: Lexicon; terms: Term[] } {
  const written = Object.values(CONCEPTS).flatMap((terms, concept) =>
    terms.split(",").map((term) => ({
      concept,
      places: term.trim().split(/\s+/).map(formsOf).filter((forms) => forms.length),
    }))
  );
  const words = new Set(ARTICLES);
  for (const { places } of written) for (const forms of places) for (const form of forms) words.add(form);
  const lexicon = new Lexicon(words);
  const idsOf = (forms: string[]) => new Set(forms.map((form) => lexicon.idOf(form)));
  return { lexicon, terms: written.map(({ concept, places }) => ({ concept, places: places.map(idsOf) })) };
}

export const { lexicon: LEXICON, terms: TERMS } = readVocabulary();

/** The id of `keyOf` a word, or null for an article. ASCII needs no folding, so it is read where it stands. */
export function wordId(text: string, start = 0, end: number = text.length): number | null {
  const number = numberKey(text, start, end);
  const id = number ? LEXICON.idOf(number) : LEXICON.idOf(text, start, singularEnd(text, start, end));
  // The articles were numbered first.
  return id >= 1 && id <= ARTICLES.size ? null : id;
}

export function conceptId(name: string): number {
  const id = CONCEPT_NAMES.indexOf(name);
  if (id < 0) throw new Error(`Unknown concept "${name}".`);
  return id;
}

export const CONCEPT_COUNT = CONCEPT_NAMES.length;
