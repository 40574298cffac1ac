/** Reads a query's text, and asks the product index what the search index cannot know. */
import { readCpe } from "../match/cpe.ts";
import type { CveQuery, Plan, ProductScope, Release } from "./query.ts";
import { isIdPrefix } from "./text_match.ts";
import { type Term, termsOf } from "./tokenizer.ts";

/** As in "cisco adaptive security appliance software". */
const MAX_NAME_WORDS = 5;
/** Further versions in a query are only looked for in the text. */
const MAX_RELEASES = 4;

/** Ids are numbers. */
export interface Products {
  idsAffecting(scope: ProductScope): Promise<Iterable<number>>;
  listsProduct(name: string): Promise<(id: number) => boolean>;
  knowsProduct(name: string): Promise<boolean>;
  hasAllRanges(): Promise<boolean>;
}

export async function planSearch(query: CveQuery, products: Products): Promise<Plan> {
  // Ids copied from documents often have typographic hyphens.
  const chunks = (query.q ?? "").trim().replace(/\p{Pd}/gu, "-").split(/\s+/);
  const cpes = [query.cpe ?? "", ...chunks].map(readCpe).filter((cpe) => cpe !== null);
  const text = chunks.filter((chunk) => !readCpe(chunk)).join(" ");
  const scopes = [], unknownNames = [];
  for (const { vendor, product, version, form } of [{ ...query, form: undefined }, ...cpes]) {
    if (!vendor && !product) continue;
    // A CPE that leaves its version open takes the query's.
    const scope = {
      vendor: vendor ?? undefined,
      product,
      version: product ? version ?? query.version : undefined,
      form,
    };
    const ids = [...await products.idsAffecting(scope)];
    scopes.push({ scope, ids });
    const isKnown = ids.length > 0 || [...await products.idsAffecting({ ...scope, version: undefined })].length > 0;
    if (!isKnown) unknownNames.push([vendor, product].filter(Boolean).join(" "));
  }
  const idPrefix = isIdPrefix(text) ? text : undefined, terms = idPrefix ? [] : termsOf(text);
  const isAboutProducts = scopes.length > 0 || (terms.length > 1 && terms.some(({ version }) => version));
  const lacksRanges = isAboutProducts && !await products.hasAllRanges();
  return { ...await findReleases(terms, products), idPrefix, scopes, unknownNames, lacksRanges };
}

async function findReleases(all: Term[], products: Products): Promise<Pick<Plan, "terms" | "releases">> {
  const free = new Set(all), releases: Release[] = [];
  for (const term of all.filter(({ version }) => version).slice(0, MAX_RELEASES)) {
    for (const words of namesBeside(all, all.indexOf(term))) {
      if (!words.every((word) => free.has(word) && !word.version)) continue;
      const product = words.map(({ word }) => word).join(" ").replace(/ version$/, "");
      if (!await products.knowsProduct(product)) continue;
      const terms = [...words, term];
      const covering = await products.idsAffecting({ product, version: term.version!.text });
      releases.push({ product, terms, covering, isOfProduct: await products.listsProduct(product) });
      for (const taken of terms) free.delete(taken);
      break;
    }
  }
  return { terms: [...free], releases };
}

/** The runs of terms that end just before `place`, then those that start just after it; the longest first. */
function* namesBeside(terms: Term[], place: number): Generator<Term[]> {
  for (let start = Math.max(0, place - MAX_NAME_WORDS); start < place; start++) yield terms.slice(start, place);
  for (let last = Math.min(terms.length - 1, place + MAX_NAME_WORDS); last > place; last--) {
    yield terms.slice(place + 1, last + 1);
  }
}
