import type { Lang, Localized } from "../../lang.ts";
import type { SyncStatus } from "../sync/sync.ts";
import { severityOf } from "../record/severity.ts";
import type { CveFacts, CveSeverity, CveSummaryFacts } from "../record/types.ts";
import type { CveCounts } from "../search/query.ts";
import { presentAffected } from "./affected.ts";
import { presentMetrics } from "./cvss_metrics.ts";
import { presentMitigation } from "./mitigation.ts";
import type { Cve, CveList, CveStats, CveSummary } from "./schemas.ts";

const SEVERITY_LABELS: Record<CveSeverity, Localized> = {
  critical: { en: "Critical", fr: "Critique" },
  high: { en: "High", fr: "Élevée" },
  medium: { en: "Medium", fr: "Moyenne" },
  low: { en: "Low", fr: "Faible" },
  unknown: { en: "Unknown", fr: "Inconnue" },
};

export function presentCveSummary(facts: CveSummaryFacts, lang: Lang): CveSummary {
  const { id, cvss, epss, description, kev } = facts;
  const severity = severityOf(cvss);
  return {
    object: "cve",
    id,
    url: `https://www.cve.org/CVERecord?id=${id}`,
    severity,
    severity_label: SEVERITY_LABELS[severity][lang],
    cvss: { score: cvss?.score ?? null, vector: cvss?.vector ?? null, version: cvss?.version ?? null },
    epss: epss && { score: epss.score, percentile: epss.percentile },
    description: { en: description.en ?? null, fr: description.fr ?? null },
    products: facts.products,
    cwe: facts.cwe,
    kev: kev !== null,
    ransomware: kev?.ransomware ?? false,
    has_poc: facts.dedicatedPoc || facts.hasExploit,
    published_at: presentTime(facts.publishedAt),
    modified_at: presentTime(facts.modifiedAt),
    changed_at: presentTime(facts.changedAt || null),
    stub: facts.isStub ?? false,
  };
}

export function presentCve(facts: CveFacts, { source, lang }: { source: Cve["source"]; lang: Lang }): Cve {
  const summary = presentCveSummary(facts, lang);
  const flags = { kev: summary.kev, ransomware: summary.ransomware, poc: summary.has_poc, rejected: facts.rejected };
  return {
    ...summary,
    source,
    cvss_metrics: presentMetrics(facts.cvss, lang),
    kev_details: facts.kev &&
      { name: facts.kev.name ?? null, date_added: facts.kev.dateAdded ?? null, due_date: facts.kev.dueDate ?? null },
    affected: (facts.affected ?? []).map(presentAffected),
    mitigation: presentMitigation(facts),
    tags: [...new Set([...facts.tags, ...Object.entries(flags).filter(([, isSet]) => isSet).map(([tag]) => tag)])],
    exploits: {
      has_poc: summary.has_poc,
      dedicated_poc: facts.dedicatedPoc,
      pocs: facts.pocs.map(({ name, url, stars, description }) => ({ name, url, stars, description })),
    },
    references: facts.references.map(({ name, url }) => ({ name: name ?? URL.parse(url)?.hostname ?? url, url })),
    references_total: facts.referencesTotal ?? facts.references.length,
    updated_at: presentTime(facts.updatedAt || null),
  };
}

export function presentCveList(
  records: readonly CveSummaryFacts[],
  page: { lang: Lang; limit: number; filters: CveList["filters"]; warnings: string[]; nextCursor: string | null },
): CveList {
  return {
    object: "list",
    count: records.length,
    limit: page.limit,
    has_more: page.nextCursor !== null,
    next_cursor: page.nextCursor,
    filters: page.filters,
    warnings: page.warnings,
    data: records.map((record) => presentCveSummary(record, page.lang)),
  };
}

export function presentCveStats(
  counts: CveCounts,
  { refreshedAt, status }: { refreshedAt: Date | null; status: SyncStatus },
): CveStats {
  // An offline import holds the same lease as a sync.
  const canSync = status.sources.some(({ name, isEnabled }) => isEnabled && name.startsWith("nvd_"));
  return {
    object: "cve.stats",
    total: counts.total,
    kev: counts.kev,
    ransomware: counts.ransomware,
    critical: counts.critical,
    published_last_7_days: counts.publishedLast7Days,
    refreshed_at: refreshedAt?.toISOString() ?? null,
    sync: { first_sync: canSync && status.isFirstSync, years_missing: status.missingYears.length },
  };
}

function presentTime(time: number | null): string | null {
  return time === null ? null : new Date(time).toISOString();
}
