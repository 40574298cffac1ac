import { idToNumber, isStorableId, MAX_SEQUENCE_DIGITS, YEAR_SPAN } from "../record/id.ts";
import { Bitset } from "./bitset.ts";
import type { Column } from "./column.ts";
import type { Plan, ProductScope } from "./query.ts";
import type { Term } from "./tokenizer.ts";

const YEAR_PREFIX = /^cve(?:-(\d{0,4}))?$/i;
const SEQUENCE_PREFIX = /^(?:cve-)?(\d{4})-(\d*)$/i;

export interface Texts {
  ids: Column;
  find(word: string, options: { isPrefix: boolean }): Bitset;
  slotsOf(ids: Iterable<number>): Bitset;
  stubsAbout(scope: ProductScope): Bitset;
  /** The slots whose versions are indexed whole. The others come from an older snapshot, which has only their parts. */
  wholeVersions: Bitset;
}

export function isIdPrefix(text: string): boolean {
  return YEAR_PREFIX.test(text) || SEQUENCE_PREFIX.test(text);
}

/** The id that a prefix spells in full, as a number. */
export function exactId(prefix = ""): number | undefined {
  const id = prefix.replace(/^(cve-)?/i, "CVE-");
  return isStorableId(id) ? idToNumber(id) : undefined;
}

/** Narrows `matches` to the records that the query names, by id, words or product. */
export function matchText(matches: Bitset, { plan, texts }: { plan: Plan; texts: Texts }): void {
  for (const { scope, ids } of plan.scopes) matches.and(texts.slotsOf(ids).or(texts.stubsAbout(scope)));
  if (plan.idPrefix) matches.and(matchIdPrefix(plan.idPrefix, texts.ids));
  matchTerms(matches, { terms: plan.terms, texts });
  for (const { product, terms, covering, isOfProduct } of plan.releases) {
    // The product's own records are judged by their ranges alone, since their text often names the fixed version.
    const mentions = matchTerms(matches.clone(), { terms, texts }).keep((slot) => !isOfProduct(texts.ids.values[slot]));
    matches.and(texts.slotsOf(covering).or(texts.stubsAbout({ product })).or(mentions));
  }
}

function matchTerms(matches: Bitset, { terms, texts }: { terms: readonly Term[]; texts: Texts }): Bitset {
  const distinct = new Map(terms.map((term) => [`${term.version?.text ?? term.word} ${term.isPrefix}`, term]));
  for (const { word, isPrefix, version } of distinct.values()) {
    if (matches.isEmpty) break;
    const found = texts.find(word, { isPrefix });
    if (version) {
      const parts = version.parts.map((word) => ({ word, isPrefix: false }));
      found.or(matchTerms(matches.clone().andNot(texts.wholeVersions), { terms: parts, texts }));
      // The first part is left out, because a text may join it to a "v".
      if (version.hasSuffix) matchTerms(found, { terms: parts.slice(1), texts });
    }
    matches.and(found);
  }
  return matches;
}

function matchIdPrefix(text: string, ids: Column): Bitset {
  const partial = YEAR_PREFIX.exec(text);
  if (partial) {
    const digits = partial[1] ?? "", years = 10 ** (4 - digits.length);
    return ids.between(Number(digits) * years * YEAR_SPAN, (Number(digits) + 1) * years * YEAR_SPAN);
  }
  const [, year, digits] = SEQUENCE_PREFIX.exec(text)!;
  if (digits.length > MAX_SEQUENCE_DIGITS) return new Bitset();
  const start = Number(year) * YEAR_SPAN, prefix = Number(`1${digits}`);
  return ids.between(start, start + YEAR_SPAN).keep((slot) => {
    const sequence = ids.values[slot] - start;
    let scale = 1;
    while ((prefix + 1) * scale <= sequence) scale *= 10;
    return sequence >= prefix * scale;
  });
}
