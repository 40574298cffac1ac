import { MAX_SEQUENCE_DIGITS, YEAR_SPAN } from "../record/id.ts";
import { Bitset } from "./bitset.ts";
import type { Column } from "./column.ts";
import type { WordIndex } from "./word_index.ts";
import { MIN_PREFIX_LENGTH, splitWords } from "./tokenizer.ts";

const YEAR_PREFIX = /^cve(?:-(\d{0,4}))?$/i;
const SEQUENCE_PREFIX = /^(?:cve-)?(\d{4})-(\d*)$/i;

/** Narrows `matches` to the records that `q` names, by id prefix or by words. */
export function matchText(matches: Bitset, { q, ids, words }: { q: string; ids: Column; words: WordIndex }): void {
  // Ids copied from documents often have typographic hyphens.
  const text = q.trim().replace(/\p{Pd}/gu, "-");
  const byId = matchIdPrefix(text, ids);
  if (byId) return void matches.and(byId);
  const wanted = splitWords(text);
  const last = wanted.pop();
  for (const word of new Set(wanted)) if (matches.and(words.find(word)).size === 0) return;
  if (last) matches.and(words.find(last, { isPrefix: last.length >= MIN_PREFIX_LENGTH }));
}

function matchIdPrefix(text: string, ids: Column): Bitset | null {
  const partial = YEAR_PREFIX.exec(text);
  if (partial) {
    const digits = partial[1] ?? "", years = 10 ** (4 - digits.length);
    return ids.between(Number(digits) * years * YEAR_SPAN, (Number(digits) + 1) * years * YEAR_SPAN);
  }
  const [, year, digits] = SEQUENCE_PREFIX.exec(text) ?? [];
  if (!year) return null;
  if (digits.length > MAX_SEQUENCE_DIGITS) return new Bitset();
  const start = Number(year) * YEAR_SPAN, prefix = Number(`1${digits}`);
  const found = ids.between(start, start + YEAR_SPAN);
  found.words.forEach((word, run) => {
    for (let slot = run * 32; word !== 0 && slot < run * 32 + 32; slot++) {
      const sequence = ids.values[slot] - start;
      let scale = 1;
      while ((prefix + 1) * scale <= sequence) scale *= 10;
      if (sequence < prefix * scale) found.words[run] &= ~(1 << slot);
    }
  });
  return found;
}
