import type { Cve, CveBatch, CveList, CveMatch, CveStats, CveSummary } from "../../../cve/mod.ts";
import type { Example } from "../../route.ts";

const ID = "CVE-2021-44228";
const STORED_AT = "2026-10-01T06:00:00.000Z";
const COMPONENT = { product: "log4j", version: "2.14.1" };
const ENGLISH = { lang: "en" };

const RISK = {
  id: ID,
  severity: "critical",
  cvss: { score: 10, vector: "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:C/C:H/I:H/A:H", version: "3.1" },
  epss: { score: 0.94, percentile: 0.99 },
  kev: true,
} as const;

const SUMMARY: CveSummary = {
  object: "cve",
  ...RISK,
  url: `https://www.cve.org/CVERecord?id=${ID}`,
  severity_label: "Critical",
  description: { en: "Text that Log4j writes to a log can make it load and run remote code.", fr: null },
  products: ["Apache Log4j"],
  cwe: ["CWE-917"],
  ransomware: true,
  has_poc: true,
  published_at: "2021-12-10T10:15:09.143Z",
  modified_at: "2026-02-20T16:15:59.363Z",
  changed_at: STORED_AT,
  stub: false,
};

const RECORD: Cve = {
  ...SUMMARY,
  source: "database",
  cvss_metrics: [{ key: "AV", label: "Attack vector", value: "Network", danger: 3 }],
  kev_details: { name: "Log4j remote code execution", date_added: "2021-12-10", due_date: "2021-12-24" },
  affected: [{
    vendor: "apache",
    product: "log4j",
    cpe: "cpe:2.3:a:apache:log4j",
    ranges: [{ from: "2.13.0", from_inclusive: true, to: "2.15.0", to_inclusive: false, conditional: false }],
  }],
  mitigation: { en: "Update Log4j.", fr: "Les consignes n'existent qu'en anglais : consultez mitigation.en." },
  tags: ["kev", "ransomware", "poc"],
  exploits: { has_poc: true, dedicated_poc: false, pocs: [] },
  references: [{ name: "logging.apache.org", url: "https://logging.apache.org/security.html" }],
  references_total: 1,
  updated_at: STORED_AT,
};

const LIST: CveList = {
  object: "list",
  count: 1,
  limit: 20,
  has_more: false,
  next_cursor: null,
  filters: {
    q: "log4j",
    severity: [],
    cwe: [],
    kev: true,
    ransomware: null,
    poc: null,
    published_within_days: null,
    vendor: null,
    product: null,
    version: null,
    cpe: null,
    changed_since: null,
    kev_added_since: null,
    sort: "recent",
  },
  warnings: [],
  data: [SUMMARY],
};

const STATS: CveStats = {
  object: "cve.stats",
  total: 312_480,
  kev: 1450,
  ransomware: 296,
  critical: 28_115,
  published_last_7_days: 934,
  refreshed_at: STORED_AT,
  sync: { first_sync: false, years_missing: 0 },
};

const MATCH: CveMatch = {
  object: "cve.match",
  complete: true,
  results: [{
    component: COMPONENT,
    status: "affected",
    reason: null,
    products: ["apache:log4j"],
    total: 1,
    highest_severity: "critical",
    cves: [{ ...RISK, fixed_in: "2.15.0", certainty: "confirmed" }],
  }],
};

export const CVE_EXAMPLES = {
  get: { params: { id: ID }, query: ENGLISH, answer: RECORD },
  search: { query: { q: "log4j", kev: "true", ...ENGLISH }, answer: LIST },
  stats: { answer: STATS },
  match: { query: ENGLISH, body: { mediaType: "application/json", value: { components: [COMPONENT] } }, answer: MATCH },
  batch: {
    query: ENGLISH,
    body: { mediaType: "application/json", value: { ids: [ID, "CVE-2021-0000"] } },
    answer: { object: "cve.batch", data: [SUMMARY], not_found: ["CVE-2021-0000"] } satisfies CveBatch,
  },
} satisfies Record<string, Example>;
