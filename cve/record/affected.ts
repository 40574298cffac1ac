/** Which versions of which products a CVE affects. Part of the stored form. */

/** One version, or a span of them. A span with neither end, like a product with no range, says nothing of versions. */
export interface VersionRange {
  /** With CPE's update field joined on, as in `9.3-p2`. */
  version?: string;
  from?: string;
  fromInclusive?: boolean;
  to?: string;
  toInclusive?: boolean;
  /** It holds only on some platform, or in some edition. */
  isConditional?: boolean;
}

export interface AffectedProduct {
  vendor: string;
  product: string;
  /** Part, vendor and product only, as in `cpe:2.3:a:apache:log4j`. */
  cpe: string | null;
  /** Other spellings of the product in this record, package names included. */
  aliases?: string[];
  ranges: VersionRange[];
}

/** A span in its one stored shape: an empty end is left out, and an end that is there says whether it is included. */
export function span({ from, fromInclusive, to, toInclusive, isConditional }: VersionRange): VersionRange {
  const range: VersionRange = {};
  if (from) {
    range.from = from;
    range.fromInclusive = !!fromInclusive;
  }
  if (to) {
    range.to = to;
    range.toInclusive = !!toInclusive;
  }
  if (isConditional) range.isConditional = true;
  return range;
}

export function conditional(range: VersionRange): VersionRange {
  return { ...range, isConditional: true };
}
