/** Shorter prefixes match too much to mean anything. */
export const MIN_PREFIX_LENGTH = 3;

/** Longer runs are hashes and payloads. They are cut alike in records and in queries. */
const MAX_WORD_LENGTH = 64;

/** Runs of letters and digits, without case or accents. */
export function splitWords(text: string): string[] {
  const isAscii = !/[^\t-~]/.test(text);
  const words = isAscii
    ? text.toLowerCase().match(/[a-z0-9]+/g)
    : text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "").match(/[\p{L}\p{N}]+/gu);
  return words?.map((word) => word.length > MAX_WORD_LENGTH ? [...word].slice(0, MAX_WORD_LENGTH).join("") : word) ??
    [];
}

const DOTTED_NUMBER = /(?<!\d)\d+(?:\.\d+)+/g;
/** In a query it stands apart, and may have a suffix, as in `1.0.2k` and `2.0-beta9`. */
const TYPED_VERSION = /(?<![\p{L}\p{N}.])v?(\d+(?:\.\d+)+)((?:[._-]?[a-z\d])*)/giu;

/** One thing that a query asks for. */
export interface Term {
  /** A word of the index. */
  word: string;
  isPrefix: boolean;
  /** As typed, and as plain words. */
  version?: { text: string; parts: string[]; hasSuffix: boolean };
}

/** Its plain words, and each dotted version once more as a whole. */
export function indexedWords(text: string): Set<string> {
  return new Set(splitWords(text).concat(versionWords(text)));
}

export function versionWords(text: string): string[] {
  return text.match(DOTTED_NUMBER)?.map(versionWord) ?? [];
}

export function termsOf(text: string): Term[] {
  const pieces = text.split(TYPED_VERSION), terms: Term[] = [];
  for (let i = 0; i < pieces.length; i += 3) {
    const [plain, number, suffix] = pieces.slice(i, i + 3), words = splitWords(plain);
    for (const [place, word] of words.entries()) {
      terms.push({ word, isPrefix: !number && place === words.length - 1 && word.length >= MIN_PREFIX_LENGTH });
    }
    if (!number) break;
    const version = { text: number + suffix, parts: splitWords(number + suffix), hasSuffix: suffix !== "" };
    terms.push({ word: versionWord(number), isPrefix: true, version });
  }
  return terms;
}

/** Each part is closed, so that as a prefix 2.14 finds 2.14.1 and not 2.140. */
function versionWord(number: string): string {
  return `§${number.slice(0, MAX_WORD_LENGTH).replaceAll(".", "·")}·`;
}

/** Whether the word is a weakness or a version, and not one of the text. */
export function isCodeWord(word: string): boolean {
  return word.startsWith("§");
}

/** A weakness as a word of the index. No text has "§" in a word, so no query can collide with it. */
export function cweWord(cwe: string): string {
  return `§${cwe.replace(/\D/g, "")}`;
}

/** FNV-1a. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let i = 0; i < text.length; i++) hash = Math.imul(hash ^ text.charCodeAt(i), 0x01000193);
  return hash >>> 0;
}
