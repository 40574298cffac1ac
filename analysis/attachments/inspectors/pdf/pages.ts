import type { Document } from "./document.ts";
import { Dict, type Value } from "./lexer.ts";

export interface Page {
  dict: Dict;
  /** Its own, or inherited. */
  resources: Dict | undefined;
}

/** In reading order. */
export function firstPages(document: Document, count: number): Page[] {
  const pages: Page[] = [];
  const seen = new Set<Value>();
  const pending: [Value, Dict | undefined][] = [[document.catalog?.get("Pages"), undefined]];
  for (let next; pages.length < count && (next = pending.pop());) {
    const dict = document.resolve(next[0]);
    if (!(dict instanceof Dict) || seen.has(dict)) continue;
    const resources = document.dict(dict, "Resources") ?? next[1];
    const kids = document.get(dict, "Kids");
    if (!Array.isArray(kids)) pages.push({ dict, resources });
    else if (!seen.has(kids)) { for (const kid of kids.toReversed()) pending.push([kid, resources]); }
    seen.add(dict).add(kids);
  }
  if (pages.length) return pages;
  const orphans = document.dicts.filter((dict) => dict.get("Type") === "Page").slice(0, count);
  return orphans.map((dict) => ({ dict, resources: document.dict(dict, "Resources") }));
}
