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
