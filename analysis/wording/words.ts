import { foldText } from "./fold.ts";
import { wordId } from "./terms.ts";

/** The words of a text, folded, with where each one lies in the original. */
export interface Words {
  /** In the vocabulary's lexicon. */
  ids: number[];
  starts: number[];
  ends: number[];
  sentences: number[];
  /** Indexes of the words written with invisible characters or look-alike letters. */
  disguised: number[];
}

const WORD_PART = /[\p{L}\p{M}\p{N}\p{So}\p{Cf}\p{Default_Ignorable_Code_Point}]/u;
const PLAIN_LATIN = /^[^\p{L}]*[\w\xc0-\u017f\u0300-\u036f]+[^\p{L}]*$/u;
const STYLED_LETTER = /[\u24b6-\u24e9\ud835]/;
const SYMBOL = /\p{So}/u;
const CURRENCY = wordId("eur")!;
const MAX_WORD_LENGTH = 120;

function isWideWordPart(text: string, at: number): boolean {
  const code = text.charCodeAt(at);
  if (code >= 0xc0 && code <= 0x17f) return true;
  // Mathematical letters and tag characters belong to words; emoji do not.
  if (code >= 0xdc00 && code <= 0xdfff) return isStyledPair(text.charCodeAt(at - 1));
  if (isStyledPair(code) || STYLED_LETTER.test(text[at])) return true;
  return WORD_PART.test(text[at]) && !SYMBOL.test(text[at]);
}

function isStyledPair(high: number): boolean {
  return high === 0xd835 || high === 0xdb40;
}

export function splitWords(text: string): Words {
  const words: Words = { ids: [], starts: [], ends: [], sentences: [], disguised: [] };
  let sentence = 0;
  let start = -1;
  let isWide = false;
  const add = (id: number, end: number) => {
    words.ids.push(id);
    words.starts.push(start);
    words.ends.push(end);
    words.sentences.push(sentence);
  };
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : 32;
    const lower = code | 32;
    if (code > 127 ? isWideWordPart(text, at) : (lower >= 97 && lower <= 122) || (code >= 48 && code <= 57)) {
      if (start < 0) start = at;
      if (code > 127) isWide = true;
      continue;
    }
    if (isWide) {
      const raw = text.slice(start, at), folded = foldText(raw);
      const id = folded ? wordId(folded) : null;
      if (id !== null && raw.length <= MAX_WORD_LENGTH && !PLAIN_LATIN.test(raw)) {
        words.disguised.push(words.ids.length);
      }
      if (id !== null) add(id, at);
      isWide = false;
    } else if (start >= 0) {
      const id = wordId(text, start, at);
      if (id !== null) add(id, at);
    }
    if (code === 36 || code === 0xa3 || code === 0x20ac) {
      start = at;
      add(CURRENCY, at + 1);
    } else if (code === 46 || code === 33 || code === 63) {
      if (at + 1 === text.length || text.charCodeAt(at + 1) <= 32) sentence++;
    } else if (code === 10 && (at + 1 === text.length || text.charCodeAt(at + 1) < 97)) {
      // A line that goes on in lower case was only wrapped.
      sentence++;
    }
    start = -1;
  }
  return words;
}
