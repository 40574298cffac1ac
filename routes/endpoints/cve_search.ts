import { z } from "zod";
import { CVE_SEVERITIES, CVE_SORTS, type CveList, CveListSchema, faultOf, presentCveList } from "../../cve/mod.ts";
import { DEFAULT_LANG, type Lang } from "../../lang.ts";
import { DAY_MS } from "../../time.ts";
import { CVE_EXAMPLES } from "../docs/examples/cves.ts";
import { ApiError } from "../errors/api_error.ts";
import { decodeCursor, encodeCursor } from "../http/page_cursor.ts";
import {
  booleanParameter,
  commaList,
  integerParameter,
  langParameter,
  listOf,
  momentParameter,
  unknownNames,
} from "../http/parameters.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

const MAX_Q_CHARS = 256;
const MAX_CWES = 20;
const DEFAULT_LIMIT = 20;
const MAX_NAMED_UNKNOWN = 10;

const Name = z.string().trim().max(MAX_Q_CHARS).optional();

const SearchQuery = z.object({
  q: z.string().max(MAX_Q_CHARS).optional()
    .describe("The start of an id, a CPE name, a product and its version, or words that must all occur."),
  vendor: Name.describe("Affects a product of this vendor."),
  product: Name.describe("Affects this product."),
  version: Name.describe("Affects this version of the product."),
  cpe: Name.describe("Affects the product, and the version if there is one, of this CPE name."),
  severity: commaList(CVE_SEVERITIES).optional().describe("Any of these severities."),
  cwe: listOf(z.array(z.string().regex(/^([Cc][Ww][Ee]-)?\d{1,5}$/)).max(MAX_CWES)).optional()
    .describe("Any of these weaknesses, written CWE-79 or 79."),
  kev: booleanParameter.optional().describe("True keeps only the CVEs known to be exploited."),
  ransomware: booleanParameter.optional().describe("True keeps only the CVEs used by ransomware."),
  poc: booleanParameter.optional().describe("With a public proof of concept, or without one."),
  published_within_days: integerParameter(1, 3650).optional().describe("Published within this many days."),
  changed_since: momentParameter.optional().describe("A date or a timestamp: changed_at is this or later."),
  kev_added_since: momentParameter.optional().describe("A date or a timestamp: CISA listed it on this day or later."),
  sort: z.enum(CVE_SORTS).default("recent").describe(
    "By publication, by severity then score, by EPSS score, or by changed_at.",
  ),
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
  example: CVE_EXAMPLES.search,
  async handle({ query, request }, { cves, now }) {
    const { sort, limit, cursor, lang, published_within_days: days } = query;
    const fault = faultOf(query);
    if (fault) throw new ApiError("invalid_parameter", fault);
    const filters = effectiveFilters(query);
    const { records, next, caveats } = await cves.store.search({
      q: filters.q ?? undefined,
      vendor: filters.vendor ?? undefined,
      product: filters.product ?? undefined,
      version: filters.version ?? undefined,
      cpe: filters.cpe ?? undefined,
      severities: filters.severity.length ? filters.severity : undefined,
      cwes: filters.cwe.length ? filters.cwe : undefined,
      kev: query.kev,
      ransomware: query.ransomware,
      poc: query.poc,
      publishedSince: days && now().getTime() - days * DAY_MS,
      changedSince: query.changed_since?.getTime(),
      kevAddedSince: query.kev_added_since?.getTime(),
      sort,
      limit,
      after: cursor ? decodeCursor(cursor, sort) : undefined,
    });
    const warnings = [...warnOfUnknown(new URL(request.url).searchParams, lang), ...caveats.map((text) => text[lang])];
    const nextCursor = next && encodeCursor(next, sort);
    return json(presentCveList(records, { lang, limit, filters, warnings, nextCursor }));
  },
});

function warnOfUnknown(parameters: URLSearchParams, lang: Lang): string[] {
  const names = unknownNames(parameters, SearchQuery), more = names.length - MAX_NAMED_UNKNOWN;
  const warnings = names.slice(0, MAX_NAMED_UNKNOWN).map((name) => name.toWellFormed()).map((name) => ({
    en: `Unknown parameter "${name}" was ignored.`,
    fr: `Le paramètre inconnu « ${name} » a été ignoré.`,
  }));
  if (more > 0) {
    warnings.push({
      en: `Other unknown parameters ignored: ${more}.`,
      fr: `Autres paramètres inconnus ignorés : ${more}.`,
    });
  }
  return warnings.map((text) => text[lang]);
}

function effectiveFilters(query: z.output<typeof SearchQuery>): CveList["filters"] {
  return {
    q: query.q?.trim() || null,
    severity: query.severity ?? [],
    cwe: [...new Set(query.cwe?.map((cwe) => `CWE-${Number(cwe.replace(/^cwe-/i, ""))}`))],
    kev: query.kev || null,
    ransomware: query.ransomware || null,
    poc: query.poc ?? null,
    published_within_days: query.published_within_days ?? null,
    vendor: query.vendor || null,
    product: query.product || null,
    version: query.version || null,
    cpe: query.cpe || null,
    changed_since: query.changed_since?.toISOString() ?? null,
    kev_added_since: query.kev_added_since?.toISOString().slice(0, 10) ?? null,
    sort: query.sort,
  };
}
