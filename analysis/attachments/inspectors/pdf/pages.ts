import type { Content } from "./content.ts";
import type { Document } from "./document.ts";
import { Dict, type Value } from "./lexer.ts";

export interface Page {
  dict: Dict;
  /** Its own, or inherited. */
  resources: Dict | undefined;
}

/** In reading order. */
export function pagesOf(document: Document): Page[] {
  const pages: Page[] = [];
  const seen = new Set<Value>();
  const pending: [Value, Dict | undefined][] = [[document.catalog?.get("Pages"), undefined]];
  for (let next; (next = pending.pop());) {
    const dict = document.resolve(next[0]);
    if (!(dict instanceof Dict) || seen.has(dict)) continue;
    const resources = document.dict(dict, "Resources") ?? next[1];
    const kids = document.get(dict, "Kids");
    if (!Array.isArray(kids)) pages.push({ dict, resources });
    else if (!seen.has(kids)) { for (const kid of kids.toReversed()) pending.push([kid, resources]); }
    seen.add(dict).add(kids);
  }
  if (pages.length) return pages;
  const orphans = document.dicts.filter((dict) => dict.get("Type") === "Page");
  return orphans.map((dict) => ({ dict, resources: document.dict(dict, "Resources") }));
}

/** What a page draws, then what its annotations draw over it. Lazy, since many pages may share one long list. */
export function* contentsOf(document: Document, { dict, resources }: Page): Generator<Content> {
  for (const stream of document.list(dict, "Contents")) yield { stream, resources };
  for (const annotation of document.list(dict, "Annots")) {
    const stream = document.dict(document.get(annotation, "AP"), "N");
    yield { stream, resources: stream?.get("Resources") ?? resources };
  }
}
