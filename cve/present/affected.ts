import type { AffectedProduct, VersionRange } from "../record/affected.ts";
import type { Cve } from "./schemas.ts";

type Affected = Cve["affected"][number];

export function presentAffected({ vendor, product, cpe, ranges }: AffectedProduct): Affected {
  return { vendor: vendor || null, product, cpe, ranges: ranges.map(presentRange) };
}

function presentRange(range: VersionRange): Affected["ranges"][number] {
  const conditional = range.isConditional ?? false;
  if (range.version !== undefined) return { version: range.version, conditional };
  return {
    from: range.from ?? null,
    from_inclusive: range.fromInclusive ?? false,
    to: range.to ?? null,
    to_inclusive: range.toInclusive ?? false,
    conditional,
  };
}
