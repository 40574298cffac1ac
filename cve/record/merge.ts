import { distinctProducts, distinctReferences } from "./distinct.ts";
import { distinctAffected } from "./distinct_affected.ts";
import { CVSS_VERSIONS } from "./severity.ts";
import type { CveRecord, Cvss, SourceRecord, StoredCve } from "./types.ts";

/** One account of a CVE from those of its origins, of which there is at least one. */
export function mergeOrigins({ nvd, program, updatedAt }: StoredCve): CveRecord {
  if (!nvd || !program) return alone((nvd ?? program)!, updatedAt);

  const [older, newer] = (nvd.modifiedAt ?? 0) > (program.modifiedAt ?? 0) ? [program, nvd] : [nvd, program];
  // What was said before a rejection, or before its withdrawal, no longer holds.
  if (newer.rejected || older.rejected) return alone(newer, updatedAt);

  const references = distinctReferences([...nvd.references, ...program.references]);
  const referencesTotal = Math.max(nvd.referencesTotal ?? 0, program.referencesTotal ?? 0);
  return {
    id: nvd.id,
    // NVD's date comes first so that a live lookup does not move a record in the search order.
    publishedAt: nvd.publishedAt ?? program.publishedAt,
    modifiedAt: newer.modifiedAt,
    rejected: false,
    description: { ...older.description, ...newer.description },
    cvss: rank(program.cvss) < rank(nvd.cvss) ? program.cvss : nvd.cvss,
    products: distinctProducts([...nvd.products, ...program.products]),
    // NVD repeats the assigner's ranges beside its own, so a record lacks its ranges as long as NVD's account does.
    ...nvd.affected && { affected: distinctAffected([...nvd.affected, ...program.affected ?? []]) },
    cwe: [...new Set([...nvd.cwe, ...program.cwe])],
    references,
    ...referencesTotal > references.length && { referencesTotal },
    tags: [...new Set([...nvd.tags, ...program.tags])],
    hasExploit: nvd.hasExploit || program.hasExploit,
    mitigation: { ...nvd.mitigation, ...program.mitigation },
    updatedAt,
  };
}

function alone({ origin: _, ...record }: SourceRecord, updatedAt: number): CveRecord {
  return Object.assign(record, { updatedAt });
}

/** A score of 0.0 comes after every real one. */
function rank(cvss: Cvss | null): number {
  if (!cvss) return Infinity;
  return CVSS_VERSIONS.indexOf(cvss.version) + (cvss.score === 0 ? CVSS_VERSIONS.length : 0);
}
