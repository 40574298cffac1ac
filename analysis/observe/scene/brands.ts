import { findParent } from "../../common/mod.ts";
import { type Brand, BRANDS } from "../../policy/mod.ts";
import { type Imitable, Imitations, skeleton } from "./lookalikes.ts";
import { joinedRuns, wordsOf } from "./name_words.ts";

export type { Brand };

const MAX_ALIAS_WORDS = 5;

/** Brands of one company may share a domain. */
const OWNERS = new Map<string, Brand[]>();
const BY_ALIAS = new Map<string, { brand: Brand; alias: string }>();
for (const brand of BRANDS) {
  for (const domain of brand.domains) OWNERS.set(domain, [...OWNERS.get(domain) ?? [], brand]);
  for (const alias of [brand.name, ...brand.aliases]) BY_ALIAS.set(skeleton(wordsOf(alias).join("")), { brand, alias });
}
/** Most words begin no brand's name, and need not be joined to their neighbours. */
const ALIAS_STARTS = new Set(
  BY_ALIAS.keys().flatMap((alias) => Array.from(alias, (_, at) => alias.slice(0, at + 1))),
);

export const BRAND_IMITATIONS = new Imitations<Imitable & { brand: Brand }>(
  BRANDS.flatMap((brand) =>
    brand.labels.map((label) => ({
      brand,
      name: brand.name,
      label,
      isCommonWord: !!brand.ambiguous || label.length < 4,
    }))
  ),
);

export function brandsOwning(host: string | null): readonly Brand[] {
  return OWNERS.get(findParent(host ?? "", OWNERS) ?? "") ?? [];
}

export function isBrandDomain(domain: string): boolean {
  return OWNERS.has(domain);
}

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

/** The brands that a text names, in order, each by its longest name. */
export function findBrands(text: string): Mention[] {
  const words = wordsOf(text);
  const byStart = new Map<number, Mention & { end: number }>();
  const runs = joinedRuns(words.map(skeleton), MAX_ALIAS_WORDS, (run) => ALIAS_STARTS.has(run));
  for (const { text: run, start, end } of runs) {
    const found = BY_ALIAS.get(run);
    if (!found) continue;
    const { brand, alias } = found;
    const aliasWords = wordsOf(alias);
    // "U P S" and "a meli" are accidents; a long name split in two is a disguise.
    if (end - start > aliasWords.length && run.length < 6) continue;
    if (run.length < 5 && words.slice(start, end).join("") !== aliasWords.join("")) continue;
    const isAmbiguous = (!!brand.ambiguous && aliasWords.length === 1) || run.length < 4;
    const isSplit = end - start > aliasWords.length;
    byStart.set(start, {
      brand,
      alias,
      isAmbiguous,
      isSplit,
      end,
      rest: () => [...words.slice(0, start), ...words.slice(end)],
    });
  }
  let covered = 0;
  return [...byStart].filter(([start, { end }]) => start >= covered && (covered = end)).map(([, mention]) => mention);
}

/** The brands that running text names. An ordinary word counts only when written as the brand, inside a sentence. */
export function brandsInProse(text: string): Brand[] {
  const isWrittenAsName = (name: string) => {
    const before = name === name.toUpperCase() ? "(?<!\\p{L})" : "[\\p{L},] ";
    return new RegExp(`${before}${RegExp.escape(name)}(?![\\p{L}-])`, "u").test(text);
  };
  // Once folded, a short name is often a word of some language: "über".
  const mentions = text.split(/[.!?:;,]\s|\n/).flatMap(findBrands).filter(({ alias, isAmbiguous, isSplit }) =>
    !isSplit && ((!isAmbiguous && alias.length > 4) || isWrittenAsName(alias))
  );
  return [...new Set(mentions.map(({ brand }) => brand))];
}
