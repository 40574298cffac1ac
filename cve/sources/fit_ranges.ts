import type { AffectedProduct } from "../record/affected.ts";
import { MAX_PACKED_BYTES, packRanges } from "../record/packed_ranges.ts";

/**
 * Past `MAX_PACKED_BYTES`, the products with the most ranges lose them all, and so every version of theirs is possibly
 * affected. Undefined when the names alone are too many: the record then counts as lacking its ranges.
 */
export function fitRanges(products: AffectedProduct[]): AffectedProduct[] | undefined {
  // No character takes more than six bytes in JSON, which spares nearly all records the exact measure.
  if (products.reduce((sum, product) => sum + charsOf(product), 0) * 6 <= MAX_PACKED_BYTES) return products;
  let most = products.reduce((most, { ranges }) => Math.max(most, ranges.length), 0);
  while (packRanges(products).length > MAX_PACKED_BYTES) {
    if (most === 0) return undefined;
    most >>= 1;
    products = products.map((product) => product.ranges.length > most ? { ...product, ranges: [{}] } : product);
  }
  return products;
}

/** With some to spare for each item's punctuation. */
function charsOf({ vendor, product, cpe, aliases = [], ranges }: AffectedProduct): number {
  let chars = vendor.length + product.length + (cpe?.length ?? 0) + aliases.join().length + 4;
  for (const { version = "", from = "", to = "" } of ranges) chars += version.length + from.length + to.length + 2;
  return chars;
}
