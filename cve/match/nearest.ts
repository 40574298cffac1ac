import type { Component } from "./component.ts";
import type { ProductIndex } from "./product_index.ts";
import { productKeyOf, vendorKeyOf, wordsOf } from "./spelling.ts";

const MAX_SUGGESTIONS = 5;
/** The share of the longer name that the two must have in common. */
const MIN_LIKENESS = 0.5;
const SAME_VENDOR_BONUS = 0.25;

/** The known products that an unknown one may have been meant for, likeliest first. */
export function nearestProducts(index: ProductIndex, component: Component): string[] {
  const words = wordsOf(component.product);
  const vendor = vendorKeyOf(component.vendor ?? "");
  const readings = [{ vendor, key: productKeyOf(words, vendor) }];
  if (!vendor && words.length > 1 && index.names.ofVendor(words[0]).length) {
    readings.push({ vendor: words[0], key: words.slice(1).join("") });
  }
  const near = [];
  for (const { vendor, key } of readings) {
    for (const name of index.names.startingLike(key)) {
      const score = likeness(key, name.key) + (vendor && name.vendor === vendor ? SAME_VENDOR_BONUS : 0);
      const records = index.recordCount(name.number);
      if (score >= MIN_LIKENESS && records) near.push({ label: name.label, score, records });
    }
  }
  near.sort((a, b) => b.score - a.score || b.records - a.records || (a.label < b.label ? -1 : 1));
  return [...new Set(near.map(({ label }) => label))].slice(0, MAX_SUGGESTIONS);
}

/** What the two share at their starts and at their ends, which a slip or an added word leaves whole. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let start = 0, end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return (start + end) / Math.max(a.length, b.length);
}
