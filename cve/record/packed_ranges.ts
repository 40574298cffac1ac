/** The stored form of one origin's affected products: JSON without field names, deflated when it is long. */
import { deflateRawSync, inflateRawSync } from "node:zlib";
import { type AffectedProduct, span, type VersionRange } from "./affected.ts";

/** Up to this length it stays text, in the record's own value. */
const MAX_TEXT_CHARS = 1400;
/** What one origin may take. Those of both, with the record, fit in one commit and in one read. */
export const MAX_PACKED_BYTES = 250_000;

const FROM_INCLUSIVE = 1, TO_INCLUSIVE = 2, CONDITIONAL = 4;

export type PackedRanges = string | Uint8Array;
/** A bare version, a conditional one, or a span. */
type PackedRange = string | [version: string] | [from: string, to: string, flags: number];
/** A CPE that only repeats the names is cut to its part. */
type PackedProduct = [vendor: string, product: string, cpe: string, ranges: PackedRange[], ...aliases: string[]];

export function packRanges(products: readonly AffectedProduct[]): PackedRanges {
  const text = JSON.stringify(products.map(packProduct));
  // A copy: KV would store the whole buffer behind a view.
  return text.length <= MAX_TEXT_CHARS ? text : new Uint8Array(deflateRawSync(text, { level: 3 }));
}

export function unpackRanges(packed: PackedRanges): AffectedProduct[] {
  const products: PackedProduct[] = JSON.parse(typeof packed === "string" ? packed : inflateRawSync(packed).toString());
  return products.map(([vendor, product, cpe, ranges, ...aliases]) => ({
    vendor,
    product,
    cpe: cpe.length === 1 ? `cpe:2.3:${cpe}:${vendor}:${product}` : cpe || null,
    ...aliases.length > 0 && { aliases },
    ranges: ranges.map(unpackRange),
  }));
}

function packProduct({ vendor, product, cpe, aliases = [], ranges }: AffectedProduct): PackedProduct {
  const part = cpe?.["cpe:2.3:".length];
  const short = part && cpe === `cpe:2.3:${part}:${vendor}:${product}` ? part : cpe;
  return [vendor, product, short ?? "", ranges.map(packRange), ...aliases];
}

function packRange({ version, from, fromInclusive, to, toInclusive, isConditional }: VersionRange): PackedRange {
  if (version !== undefined) return isConditional ? [version] : version;
  const flags = (fromInclusive ? FROM_INCLUSIVE : 0) | (toInclusive ? TO_INCLUSIVE : 0);
  return [from ?? "", to ?? "", flags | (isConditional ? CONDITIONAL : 0)];
}

function unpackRange(packed: PackedRange): VersionRange {
  if (typeof packed === "string") return { version: packed };
  if (packed.length === 1) return { version: packed[0], isConditional: true };
  const [from, to, flags] = packed;
  return span({
    from,
    fromInclusive: !!(flags & FROM_INCLUSIVE),
    to,
    toInclusive: !!(flags & TO_INCLUSIVE),
    isConditional: !!(flags & CONDITIONAL),
  });
}
