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
  // The first word may be the vendor.
  if (!vendor && words.length > 1) readings.push({ vendor: words[0], key: words.slice(1).join("") });
  const { names } = index, near = [];
  for (const [place, { vendor, key }] of readings.entries()) {
    for (const number of names.startingLike(key)) {
      const isSameVendor = vendor !== "" && names.vendorAt(number) === vendor;
      if (place > 0 && !isSameVendor) continue;
      const score = likeness(key, names.keyAt(number)) + (isSameVendor ? SAME_VENDOR_BONUS : 0);
      if (score >= MIN_LIKENESS && index.recordCount(number)) {
        near.push({ number, score, records: index.recordCount(number) });
      }
    }
  }
  near.sort((a, b) => b.score - a.score || b.records - a.records);
  return [...new Set(near.slice(0, MAX_SUGGESTIONS).map(({ number }) => names.at(number).label))];
}

/** What the two share at their starts and at their ends, which a slip or an added word leaves whole. */
function likeness(a: string, b: string): number {
  const shorter = Math.min(a.length, b.length);
  let start = 0, end = 0;
  while (start < shorter && a[start] === b[start]) start++;
  while (start + end < shorter && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return (start + end) / Math.max(a.length, b.length);
}
