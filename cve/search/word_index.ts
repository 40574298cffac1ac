import { Bitset } from "./bitset.ts";
import { FullText } from "./full_text.ts";
import { hashText, isCodeWord, MIN_PREFIX_LENGTH } from "./tokenizer.ts";
import { WordMap } from "./word_map.ts";

/** A word becomes common once this many records, and one record in `COMMON_RATIO`, hold it. */
const COMMON_MIN_RECORDS = 200;
const COMMON_RATIO = 50;
/** Bounds their memory: 50 KB each at 400,000 records. */
const MAX_COMMON_WORDS = 768;
const COUNTERS = 2 ** 18;

export interface SavedWords {
  fullText: Uint8Array;
  common: [word: string, slots: Uint32Array][];
}

/**
 * Which slots hold a word. FTS5 takes 50 ms to list the slots of a very common word, so a word that turns out common
 * goes on in a bitset. A search reads both, so when that happens affects only speed.
 */
export class WordIndex {
  #fullText: FullText;
  #common = new WordMap<Bitset>();
  /** Records by hash of word, since this process loaded the index. */
  #counts = new Uint32Array(COUNTERS);
  #counted = 0;

  constructor(saved?: SavedWords) {
    this.#fullText = new FullText(saved?.fullText);
    for (const [word, bits] of saved?.common ?? []) this.#common.add(word, new Bitset(bits));
  }

  /** Slots are new, and ascend. */
  add(rows: readonly { slot: number; words: Iterable<string> }[]): void {
    this.#fullText.add(rows.map(({ slot, words }) => {
      this.#counted++;
      const rare = this.#sift(slot, words);
      const stems = new Set(rare.filter((word) => word.length >= MIN_PREFIX_LENGTH && !isCodeWord(word)).map(stemOf));
      return { slot, words: rare.concat(this.#sift(slot, stems)) };
    }));
  }

  /** Adds the slots that hold the word to `into`. */
  find(word: string, { isPrefix = false, into }: { isPrefix?: boolean; into: Bitset }): Bitset {
    if (isPrefix && word.length === MIN_PREFIX_LENGTH) this.find(stemOf(word), { into });
    else for (const slot of this.#fullText.find(word, { isPrefix })) into.set(slot);
    for (const slots of this.#common.find(word, { isPrefix })) into.or(slots);
    return into;
  }

  compact(): Promise<void> {
    return this.#fullText.compact();
  }

  save(): SavedWords {
    return {
      fullText: this.#fullText.save(),
      common: this.#common.entries().map(([word, { words }]) => [word, words]),
    };
  }

  close(): void {
    this.#fullText.close();
  }

  /** Notes the common words of a slot, and returns the others. */
  #sift(slot: number, words: Iterable<string>): string[] {
    const threshold = Math.max(COMMON_MIN_RECORDS, this.#counted / COMMON_RATIO);
    const rare = [];
    for (const word of words) {
      const common = this.#common.get(word);
      if (common) {
        common.set(slot);
        continue;
      }
      rare.push(word);
      if (++this.#counts[hashText(word) % COUNTERS] >= threshold && this.#common.size < MAX_COMMON_WORDS) {
        // A copy, or the key would keep its whole description alive.
        this.#common.add(structuredClone(word), new Bitset());
      }
    }
    return rare;
  }
}

/** The shortest prefixes cover so many rare words that they are indexed as words of their own. No text has "¶" in a word. */
function stemOf(word: string): string {
  return `¶${word.slice(0, MIN_PREFIX_LENGTH)}`.toWellFormed();
}
