/** The words of names, signatures and domains. */
import type { Facts } from "../../facts.ts";
import { foldText, inAllLanguages, type Wording } from "../../language/mod.ts";

/** Names and signatures are short; a longer text is read only this far. */
const MAX_TEXT_LENGTH = 3000;
const OPENING_LENGTH = 1500;
const ADDRESS_OR_LINK = /(?<![^ ])[^ ]*?(?:@|:\/\/|www\.)[^ ]*/g;

export const ROLE_WORDS: ReadonlySet<string> = new Set(inAllLanguages("roles"));
export const TITLE_WORDS: ReadonlySet<string> = new Set(inAllLanguages("titles"));
export const BAIT_WORDS: ReadonlySet<string> = new Set(inAllLanguages("baits"));
const FILLER_WORDS = new Set(inAllLanguages("fillers"));

export function isGenericWord(word: string): boolean {
  return ROLE_WORDS.has(word) || FILLER_WORDS.has(word) || /^\d+$/.test(word);
}

/** Folded words, in ASCII. */
export function wordsOf(text: string): string[] {
  return foldText(text.slice(0, MAX_TEXT_LENGTH)).match(/[a-z0-9]+/g) ?? [];
}

/** A domain or a keyboard spells `ä` as `ae`, which folding makes `a`. */
export function withoutUmlauts(word: string): string {
  return word.replace(/([aou])e/g, "$1");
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

/** Whether these words spell out a domain's label, or the distinctive part of it. */
export function namesLabel(words: readonly string[], label: string): boolean {
  const whole = label.replaceAll("-", "");
  const parts = label.split("-").filter((part) => part.length > 3 && !isGenericWord(part));
  if (!parts.length && label.split("-").every(isGenericWord)) return false;
  for (const { text } of joinedRuns(words, 4, (run) => whole.includes(run))) {
    if (text === whole || parts.includes(text)) return true;
    // "Acme" sends from acmemail or getacme.
    const isAffix = text.length > 2 && text.length * 2 >= whole.length &&
      (whole.startsWith(text) || whole.endsWith(text));
    if (isAffix && !isGenericWord(text)) return true;
  }
  return false;
}

/** The start of the text, without the addresses and links in it. */
export function openingProse({ own, quoted }: Wording): string {
  // A line on top makes all the rest look quoted.
  return (own.trim() ? own : quoted).slice(0, OPENING_LENGTH).replace(ADDRESS_OR_LINK, "");
}

/** Of the subject and the opening, which in a short message includes the signature. */
export function signatureWords({ message, wording }: Facts): string[] {
  return wordsOf(`${message.subject.slice(0, 200)}\n${openingProse(wording)}`);
}
