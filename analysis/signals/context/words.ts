import { foldText, inAllLanguages } from "../../language/mod.ts";

/** Names and signatures are short; a longer text is read only this far. */
const MAX_TEXT_LENGTH = 3000;

export const ROLE_WORDS: ReadonlySet<string> = new Set(inAllLanguages("roles"));
export const TITLE_WORDS: ReadonlySet<string> = new Set(inAllLanguages("titles"));
const FILLER_WORDS = new Set(inAllLanguages("fillers"));

export function isGenericWord(word: string): boolean {
  return ROLE_WORDS.has(word) || FILLER_WORDS.has(word) || /^\d+$/.test(word);
}

/** Folded words, in ASCII. */
export function wordsOf(text: string): string[] {
  return foldText(text.slice(0, MAX_TEXT_LENGTH)).match(/[a-z0-9]+/g) ?? [];
}

/** Every run of up to `longest` neighbouring words, joined: "harbour works" also gives "harbourworks". */
export function* joinedRuns(
  words: readonly string[],
  longest: number,
  mayMatch: (run: string) => boolean = () => true,
): Generator<{ text: string; start: number; end: number }> {
  for (let start = 0; start < words.length; start++) {
    let text = "";
    for (let end = start + 1; end <= Math.min(words.length, start + longest); end++) {
      if (!mayMatch(text += words[end - 1])) break;
      yield { text, start, end };
    }
  }
}
