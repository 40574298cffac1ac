/** The words of a sentence that every copy keeps, as hashes. Plain ASCII is read in place, as this runs on all mail. */
import { foldText } from "../../language/mod.ts";

export const MIN_WORDS = 3;
const MAX_WORDS = 40;
const MAX_SENTENCE_LENGTH = 600;
const FNV = { basis: 0x811c9dc5 | 0, prime: 0x01000193 };

/** A number, a token, an address or a host. */
const VARIABLE = /[\d@_=/$€£]|\w\.\w/;
const NAME = /^\P{L}{0,3}\p{Lu}/u;
const WORD = /[a-z]+|[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]|\p{L}+/gu;

export function isVariable(token: string): boolean {
  return VARIABLE.test(token);
}

export function wordsIn(text: string): string[] {
  return foldText(text).match(WORD) ?? [];
}

function hashWord(word: string): number {
  let hash = FNV.basis;
  for (let at = 0; at < word.length; at++) hash = Math.imul(hash ^ word.charCodeAt(at), FNV.prime);
  return hash;
}

function isLetter(code: number): boolean {
  return (code | 0x20) >= 0x61 && (code | 0x20) <= 0x7a;
}

function isSpace(code: number): boolean {
  return code <= 0x20 || code === 0xa0 || code === 0x202f;
}

/** Names, days and currencies bear capitals. They stay only where little else is written. */
export function skeletonOf(sentence: string): number[] {
  const all: number[] = [], common: number[] = [], end = Math.min(sentence.length, MAX_SENTENCE_LENGTH);
  for (let at = 0; at < end && all.length < MAX_WORDS; at++) {
    const start = at;
    let hash = FNV.basis;
    for (; at < end && isLetter(sentence.charCodeAt(at)); at++) {
      hash = Math.imul(hash ^ (sentence.charCodeAt(at) | 0x20), FNV.prime);
    }
    const lettersEnd = at;
    while (at < end && !isSpace(sentence.charCodeAt(at))) at++;
    if (at === start) continue;
    if (at === lettersEnd) {
      all.push(hash);
      if (sentence.charCodeAt(start) >= 0x61) common.push(hash);
      continue;
    }
    const token = sentence.slice(start, at), words = isVariable(token) ? [] : wordsIn(token).map(hashWord);
    all.push(...words);
    if (words.length && !NAME.test(token)) common.push(...words);
  }
  return common.length >= MIN_WORDS ? common : all;
}
