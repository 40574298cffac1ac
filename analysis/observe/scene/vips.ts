/** Recognises a listed person's name in any order, case, accents or look-alike letters. */
import { foldText } from "../../language/mod.ts";
import type { Policy } from "../../policy/mod.ts";
import { skeleton } from "./lookalikes.ts";
import { isGenericWord, TITLE_WORDS, withoutUmlauts } from "./name_words.ts";

/** A mail program shows no more of a name. */
const MAX_NAME_LENGTH = 300;
const INITIAL_OR_HONORIFIC = /^(?:[a-z]|dr|prof|mrs?|ms|mme|sir|sra?|dott|ing|herr|frau|jr|phd)$/;

export type Vip = Policy["vips"][number];

/** In any script. */
function wordsIn(name: string): string[] {
  return foldText(name.slice(0, MAX_NAME_LENGTH)).match(/[\p{L}\p{N}]+/gu) ?? [];
}

function outline(word: string): string {
  return skeleton(withoutUmlauts(word));
}

/** In any order, with room for a middle name. */
function standTogether(words: string[], shown: string[]): boolean {
  return shown.some((_, start) => words.every((word) => shown.slice(start, start + words.length + 1).includes(word)));
}

export class Vips {
  /** By the first word of each name, and by the whole name run together, family name first or last. */
  readonly #index = new Map<string, { vip: Vip; words: string[]; isWhole: boolean }[]>();

  constructor(vips: readonly Vip[]) {
    for (const vip of vips) {
      const written = wordsIn(vip.name.toLowerCase());
      // A lure leaves out the initials and titles that a directory lists.
      const proper = written.filter((word) => !INITIAL_OR_HONORIFIC.test(word) && !TITLE_WORDS.has(word));
      const kept = proper.length > 1 ? proper : written, words = kept.map(outline);
      for (const [at] of kept.entries()) {
        this.#add(outline([...kept.slice(at), ...kept.slice(0, at)].join("")), { vip, words, isWhole: true });
      }
      if (words.length > 1) this.#add(words[0], { vip, words, isWhole: false });
    }
  }

  /** Those whose every word is in this name, or whose name it spells with other spacing. */
  named(name: string): Vip[] {
    if (!this.#index.size) return [];
    // Folding takes a Cyrillic capital for its Latin twin, and lower case first keeps it Cyrillic.
    return [...new Set([name, name.toLowerCase()].flatMap((spelling) => this.#find(wordsIn(spelling))))];
  }

  #find(written: string[]): Vip[] {
    const shown = written.map(outline),
      proper = written.filter((word) => !isGenericWord(word) && !TITLE_WORDS.has(word));
    const byWords = shown.flatMap((word) => this.#index.get(word) ?? [])
      .filter(({ words, isWhole }) => isWhole ? words.length > 1 : standTogether(words, shown));
    const bySpelling = [written, proper].flatMap((words) => this.#index.get(outline(words.join(""))) ?? [])
      .filter(({ isWhole }) => isWhole);
    return [...byWords, ...bySpelling].map(({ vip }) => vip);
  }

  #add(key: string, row: { vip: Vip; words: string[]; isWhole: boolean }): void {
    if (!this.#index.has(key)) this.#index.set(key, []);
    this.#index.get(key)!.push(row);
  }
}
