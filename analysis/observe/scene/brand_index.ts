/** Finds brands by their domains, by their names in a text, and by what imitates them. */
import { findParent } from "../../common/mod.ts";
import type { Brand } from "../../policy/mod.ts";
import { type Imitable, Imitations, skeleton } from "./lookalikes.ts";
import { joinedRuns, wordsOf } from "./name_words.ts";

const MAX_ALIAS_WORDS = 5;

export interface Mention {
  brand: Brand;
  alias: string;
  /** The name could be an ordinary word or a surname here. */
  isAmbiguous: boolean;
  /** It is written in more words than the brand has: a disguise in a name, and an accident in prose. */
  isSplit: boolean;
  /** The other words of the text. */
  rest(): string[];
}

/** Equal for names that read the same. */
export function outlineOf(name: string): string {
  return skeleton(wordsOf(name).join(""));
}

export class BrandIndex {
  readonly imitations: Imitations<Imitable & { brand: Brand }>;
  /** Brands of one company may share a domain. */
  readonly #owners = new Map<string, Brand[]>();
  readonly #byAlias = new Map<string, { brand: Brand; alias: string }>();
  /** Most words begin no brand's name, and need not be joined to their neighbours. */
  readonly #aliasStarts: Set<string>;

  constructor(brands: readonly Brand[]) {
    for (const brand of brands) {
      for (const domain of brand.domains) this.#owners.set(domain, [...this.#owners.get(domain) ?? [], brand]);
      for (const alias of [brand.name, ...brand.aliases]) this.#byAlias.set(outlineOf(alias), { brand, alias });
    }
    this.#aliasStarts = new Set(
      this.#byAlias.keys().flatMap((alias) => Array.from(alias, (_, at) => alias.slice(0, at + 1))),
    );
    this.imitations = new Imitations(brands.flatMap((brand) =>
      brand.labels.map((label) => (
        { brand, name: brand.name, label, isCommonWord: !!brand.ambiguous || label.length < 4 }
      ))
    ));
  }

  owning(host: string | null): readonly Brand[] {
    return this.#owners.get(findParent(host ?? "", this.#owners) ?? "") ?? [];
  }

  hasDomain(domain: string): boolean {
    return this.#owners.has(domain);
  }

  /** The brands that a text names, in order, each by its longest name. */
  find(text: string): Mention[] {
    const words = wordsOf(text);
    const byStart = new Map<number, Mention & { end: number }>();
    const runs = joinedRuns(words.map(skeleton), MAX_ALIAS_WORDS, (run) => this.#aliasStarts.has(run));
    for (const { text: run, start, end } of runs) {
      const found = this.#byAlias.get(run);
      if (!found) continue;
      const { brand, alias } = found;
      const aliasWords = wordsOf(alias), isSplit = end - start > aliasWords.length;
      // "U P S" and "a meli" are accidents; a long name split in two is a disguise.
      if (isSplit && run.length < 6) continue;
      if (run.length < 5 && words.slice(start, end).join("") !== aliasWords.join("")) continue;
      const isAmbiguous = (!!brand.ambiguous && aliasWords.length === 1) || run.length < 4;
      const rest = () => [...words.slice(0, start), ...words.slice(end)];
      byStart.set(start, { brand, alias, isAmbiguous, isSplit, end, rest });
    }
    let covered = 0;
    return [...byStart].filter(([start, { end }]) => start >= covered && (covered = end)).map(([, mention]) => mention);
  }

  /** The brands that running text names. An ordinary word counts only when written as the brand, inside a sentence. */
  inProse(text: string): Brand[] {
    const isWrittenAsName = (name: string) => {
      const before = name === name.toUpperCase() ? "(?<!\\p{L})" : "[\\p{L},] ";
      return new RegExp(`${before}${RegExp.escape(name)}(?![\\p{L}-])`, "u").test(text);
    };
    // Once folded, a short name is often a word of some language: "über".
    const mentions = text.split(/[.!?:;,]\s|\n/).flatMap((clause) => this.find(clause)).filter((mention) =>
      !mention.isSplit && ((!mention.isAmbiguous && mention.alias.length > 4) || isWrittenAsName(mention.alias))
    );
    return [...new Set(mentions.map(({ brand }) => brand))];
  }
}
