import type { AffectedProduct } from "../record/affected.ts";
import { MAX_PACKED_BYTES, packRanges } from "../record/packed_ranges.ts";

/** So few products and ranges fit whatever their names, which spares most records the measure. */
const ALWAYS_FITTING_ITEMS = 60;

/**
 * Past `MAX_PACKED_BYTES`, the products with the most ranges lose them all, and so every version of theirs is possibly
 * affected. Undefined when the names alone are too many: the record then counts as lacking its ranges.
 */
export function fitRanges(products: AffectedProduct[]): AffectedProduct[] | undefined {
  const items = products.reduce((sum, { ranges, aliases }) => sum + 1 + ranges.length + (aliases?.length ?? 0), 0);
  if (items <= ALWAYS_FITTING_ITEMS) return products;
  let most = products.reduce((most, { ranges }) => Math.max(most, ranges.length), 0);
  while (packRanges(products).length > MAX_PACKED_BYTES) {
    if (most === 0) return undefined;
    most >>= 1;
    products = products.map((product) => product.ranges.length > most ? { ...product, ranges: [{}] } : product);
  }
  return products;
}
