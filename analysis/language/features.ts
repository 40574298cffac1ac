/** A passage as the model sees it: the hashes of its words, of their 4- and 5-letter pieces, and of word pairs. */
import { foldText } from "./fold.ts";

const FNV_PRIME = 0x01000193;
const [WORD, PAIR, PIECE] = [0x811c9dc5, 0x5bd1e995, 0x27d4eb2f];
const EDGE = 0x20, ZERO = 0x30, CURRENCY = 0x24;
/** A longer run of letters is read as several words. */
const MAX_WORD_LENGTH = 60;

/** "p a s s w o r d", "P.A.S.S". */
const SPACED_LETTERS = /(?<![a-z\d'])[a-z]([ .*_·-])(?:[a-z]\1){2,}[a-z](?![a-z\d'])/g;
/** For the digits inside a word, the letter that each stands for. */
const DIGIT_LETTERS = [..."oizeasbtbg"].map((letter) => letter.charCodeAt(0));

const word = new Uint16Array(MAX_WORD_LENGTH + 2).fill(EDGE);

function isDigit(code: number): boolean {
  return code >= 0x30 && code <= 0x39;
}

/** In folded text. Beyond ASCII, all but punctuation, symbols and emoji. */
function isLetter(code: number): boolean {
  if (code < 0x80) return code >= 0x61 && code <= 0x7a;
  return (code >= 0xc0 && code < 0x2000) || (code >= 0x3040 && code < 0xd800);
}

function isCurrency(code: number): boolean {
  return code === 0x24 || code === 0xa3 || code === 0x20ac;
}

function mix(hash: number, code: number): number {
  return Math.imul(hash ^ code, FNV_PRIME);
}

/** The pieces of a word come right after it. */
export function isPiece(feature: number): boolean {
  return (feature & 1) === 1;
}

/** Adds the features of `word[1…length]`, and its hash to the passage's `words`. */
function addWord(features: number[], length: number, words: number[]): void {
  let hash = WORD;
  for (let at = 1; at <= length; at++) hash = mix(hash, word[at]);
  hash = hash >> 1 & ~1;
  if (words.length) features.push(mix(Math.imul(words[words.length - 1], PAIR), hash) >> 1 & ~1);
  // Saying a word again makes a passage no surer.
  const isRepeated = words.includes(hash);
  words.push(hash);
  if (isRepeated) return;
  features.push(hash);
  word[length + 1] = EDGE;
  for (let at = 0; length > 2 && at <= length - 2; at++) {
    const piece = mix(mix(mix(mix(PIECE, word[at]), word[at + 1]), word[at + 2]), word[at + 3]);
    features.push(piece >> 1 | 1);
    if (at < length - 2) features.push(mix(piece, word[at + 4]) >> 1 | 1);
  }
}

/**
 * Hashes of 31 bits, which V8 keeps unboxed. Disguised words give those of the plain ones: `l` and `i` are one letter,
 * and a digit or two among letters are letters. Any number is `0`.
 */
export function featuresOf(passage: string): number[] {
  const text = foldText(passage).replace(SPACED_LETTERS, (run, gap) => run.replaceAll(gap, ""));
  const features: number[] = [], words: number[] = [];
  let length = 0, digits = 0;
  for (let at = 0; at <= text.length; at++) {
    const code = at < text.length ? text.charCodeAt(at) : EDGE;
    if (isLetter(code)) word[++length] = code === 0x6c ? 0x69 : code;
    else if (isDigit(code)) {
      word[++length] = DIGIT_LETTERS[code - ZERO];
      digits++;
    }
    if ((isLetter(code) || isDigit(code)) && length < MAX_WORD_LENGTH) continue;
    if (digits * 3 > length) word[length = 1] = ZERO;
    if (length) addWord(features, length, words);
    length = digits = 0;
    if (!isCurrency(code)) continue;
    word[1] = CURRENCY;
    addWord(features, 1, words);
  }
  return features;
}
