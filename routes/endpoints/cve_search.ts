import { z } from "zod";
import { CVE_SEVERITIES, CVE_SORTS, type CveList, CveListSchema, presentCveList } from "../../cve/mod.ts";
import { DEFAULT_LANG } from "../../lang.ts";
import { DAY_MS } from "../../time.ts";
import { decodeCursor, encodeCursor } from "../http/page_cursor.ts";
import { booleanParameter, commaList, integerParameter, langParameter, listOf } from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

const MAX_Q_CHARS = 256;
const MAX_CWES = 20;
const DEFAULT_LIMIT = 20;

const SearchQuery = z.object({
  q: z.string().max(MAX_Q_CHARS).optional()
    .describe("The start of an id, or words that must all occur in the description or the products."),
  severity: commaList(CVE_SEVERITIES).optional().describe("Any of these severities."),
  cwe: listOf(z.array(z.string().regex(/^([Cc][Ww][Ee]-)?\d{1,5}$/)).max(MAX_CWES)).optional()
    .describe("Any of these weaknesses, written CWE-79 or 79."),
  kev: booleanParameter.optional().describe("True keeps only the CVEs known to be exploited."),
  ransomware: booleanParameter.optional().describe("True keeps only the CVEs used by ransomware."),
  poc: booleanParameter.optional().describe("With a public proof of concept, or without one."),
  published_within_days: integerParameter(1, 3650).optional().describe("Published within this many days."),
  sort: z.enum(CVE_SORTS).default("recent").describe("By publication, by severity then score, or by EPSS score."),
  limit: integerParameter(1, 100).prefault(DEFAULT_LIMIT).describe("Page size."),
  cursor: z.string().optional().describe("The next_cursor of the previous page."),
  lang: langParameter.default(DEFAULT_LANG).describe("Language of the labels."),
});

export const searchCves = defineRoute({
  operationId: "searchCves",
  method: "GET",
  path: "/v1/cve/search",
  auth: "cve:read",
  summary: "Search the CVE database",
  query: SearchQuery,
  response: { description: "One page of the matching records.", schema: CveListSchema },
  async handle({ query }, { cves, now }) {
    const { sort, limit, cursor, lang, published_within_days: days } = query;
    const filters = effectiveFilters(query);
    const { records, next } = await cves.store.search({
      q: filters.q ?? undefined,
      severities: filters.severity.length ? filters.severity : undefined,
      cwes: filters.cwe.length ? filters.cwe : undefined,
      kev: query.kev,
      ransomware: query.ransomware,
      poc: query.poc,
      publishedSince: days && now().getTime() - days * DAY_MS,
      sort,
      limit,
      after: cursor ? decodeCursor(cursor, sort) : undefined,
    });
    return json(presentCveList(records, { lang, limit, filters, nextCursor: next && encodeCursor(next, sort) }));
  },
});

function effectiveFilters(query: z.output<typeof SearchQuery>): CveList["filters"] {
  return {
    q: query.q?.trim() || null,
    severity: query.severity ?? [],
    cwe: [...new Set(query.cwe?.map((cwe) => `CWE-${Number(cwe.replace(/^cwe-/i, ""))}`))],
    kev: query.kev || null,
    ransomware: query.ransomware || null,
    poc: query.poc ?? null,
    published_within_days: query.published_within_days ?? null,
    sort: query.sort,
  };
}
