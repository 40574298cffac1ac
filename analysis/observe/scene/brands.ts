/** The brands that earn trust, and those whose names can be borrowed, which a team's partners join. */
import { type Brand, BRANDS, type Policy } from "../../policy/mod.ts";
import { BrandIndex, outlineOf } from "./brand_index.ts";
import { labelOf } from "./lookalikes.ts";
import { isGenericWord, wordsOf } from "./name_words.ts";

export type { Brand };

export const BUILT_IN_BRANDS: BrandIndex = new BrandIndex(BRANDS);

/** Built-in ones only: a partner's own mail gets no discount. */
export function brandsOwning(host: string | null): readonly Brand[] {
  return BUILT_IN_BRANDS.owning(host);
}

/** "Ferrolux GmbH" also signs "Ferrolux". */
function shortNames(name: string): string[] {
  const words = wordsOf(name), end = words.findLastIndex((word) => !isGenericWord(word)) + 1;
  return end > 0 && end < words.length ? [words.slice(0, end).join(" ")] : [];
}

export function withPartners(partners: Policy["partners"]): BrandIndex {
  if (!partners.length) return BUILT_IN_BRANDS;
  const brands = [...BRANDS], places = new Map<string, number>();
  const claim = ({ name, aliases }: Brand, place: number) => {
    for (const alias of [name, ...aliases]) places.set(outlineOf(alias), place);
  };
  brands.forEach(claim);
  for (const { name, domains } of partners) {
    // A name that is already known gains these domains. Two owners of one name would accuse each other.
    const aliases = shortNames(name), place = (outlineOf(name) ? places.get(outlineOf(name)) : null) ?? brands.length;
    const known = brands[place] ??
      { name, aliases: aliases.filter((alias) => !places.has(outlineOf(alias))), domains: [], labels: [] };
    const labels = domains.map(labelOf).filter((label) => !isGenericWord(label));
    brands[place] = { ...known, domains: [...known.domains, ...domains], labels: [...known.labels, ...labels] };
    claim(brands[place], place);
  }
  return new BrandIndex(brands);
}
