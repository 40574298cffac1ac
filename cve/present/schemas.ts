import { z } from "zod";
import { CVE_SEVERITIES } from "../record/types.ts";
import { CVE_SORTS } from "../search/query.ts";

const Texts = z.object({ en: z.string().nullable(), fr: z.string().nullable() });
const Conditional = z.boolean().describe("It holds only on some platform or edition, or the source is unsure of it.");
const Severity = z.enum(CVE_SEVERITIES);

export const CveSummarySchema = z.object({
  object: z.literal("cve"),
  id: z.string(),
  url: z.string().describe("The record's page on cve.org."),
  severity: Severity,
  severity_label: z.string(),
  cvss: z.object({ score: z.number().nullable(), vector: z.string().nullable(), version: z.string().nullable() }),
  epss: z.object({ score: z.number(), percentile: z.number() }).nullable()
    .describe("FIRST's estimate, from 0 to 1, of the chance of exploitation within 30 days."),
  description: Texts,
  products: z.array(z.string()),
  cwe: z.array(z.string()),
  kev: z.boolean().describe("CISA lists it as known to be exploited."),
  ransomware: z.boolean().describe("CISA knows of its use by ransomware."),
  has_poc: z.boolean().describe("A public proof of concept exists."),
  published_at: z.string().nullable(),
  modified_at: z.string().nullable().describe("When the source last changed it."),
  changed_at: z.string().nullable().describe(
    "When this server last stored a change of the record or of its KEV entry.",
  ),
  stub: z.boolean().describe("No record is stored yet: all of this comes from its KEV entry."),
}).meta({ id: "CveSummary" });

export const CveSchema = z.object({
  ...CveSummarySchema.shape,
  source: z.enum(["database", "live", "stale"])
    .describe("Stored and fresh, fetched just now, or stored over 48 hours ago and not refreshed."),
  cvss_metrics: z.array(z.object({
    key: z.string().describe("As in the vector, such as AV."),
    label: z.string(),
    value: z.string().describe("In words, in the language asked for."),
    danger: z.int().min(0).max(3),
  })),
  kev_details: z.object({
    name: z.string().nullable().describe("CISA's name for the flaw."),
    date_added: z.string().nullable().describe("A day, such as 2021-12-10."),
    due_date: z.string().nullable().describe("The day by which US federal agencies must have acted."),
  }).nullable().describe("Null unless CISA lists it."),
  affected: z.array(z.object({
    vendor: z.string().nullable(),
    product: z.string(),
    cpe: z.string().nullable().describe("Part, vendor and product only."),
    ranges: z.array(z.union([
      z.object({ version: z.string(), conditional: Conditional }),
      z.object({
        from: z.string().nullable(),
        from_inclusive: z.boolean(),
        to: z.string().nullable(),
        to_inclusive: z.boolean(),
        conditional: Conditional,
      }),
    ])).describe("With no range, or a span with neither end, any version may be affected."),
  })).describe("Empty when the sources name no product, and until a record stored without ranges is read again."),
  mitigation: Texts,
  tags: z.array(z.string()),
  exploits: z.object({
    has_poc: z.boolean(),
    dedicated_poc: z.boolean().describe("The PoC index has an entry."),
    pocs: z.array(z.object({
      name: z.string(),
      url: z.string(),
      stars: z.int().nullable(),
      description: z.string().nullable(),
    })).describe("Repositories that nobody has vetted."),
  }),
  references: z.array(z.object({ name: z.string().describe("Its title, or else its host."), url: z.string() })),
  references_total: z.int().describe("How many the source has. A cut list keeps advisories and patches first."),
  updated_at: z.string().nullable().describe("When this server last stored a change."),
}).meta({ id: "Cve" });

export const CveListSchema = z.object({
  object: z.literal("list"),
  count: z.int().describe("The length of data."),
  limit: z.int(),
  has_more: z.boolean(),
  next_cursor: z.string().nullable().describe("Send it as cursor to get the next page."),
  filters: z.object({
    q: z.string().nullable(),
    severity: z.array(Severity),
    cwe: z.array(z.string()),
    kev: z.boolean().nullable(),
    ransomware: z.boolean().nullable(),
    poc: z.boolean().nullable(),
    published_within_days: z.int().nullable(),
    vendor: z.string().nullable(),
    product: z.string().nullable(),
    version: z.string().nullable(),
    cpe: z.string().nullable(),
    changed_since: z.string().nullable(),
    kev_added_since: z.string().nullable().describe("A day."),
    sort: z.enum(CVE_SORTS),
  }).describe("The filters in effect. Null or empty where there is none."),
  warnings: z.array(z.string()).describe("Why the answer may not be what was meant, such as an unknown parameter."),
  data: z.array(CveSummarySchema),
}).meta({ id: "CveList" });

export const CveStatsSchema = z.object({
  object: z.literal("cve.stats"),
  total: z.int().describe("Rejected records are not counted."),
  kev: z.int(),
  ransomware: z.int(),
  critical: z.int(),
  published_last_7_days: z.int(),
  refreshed_at: z.string().nullable().describe("The last sync or import. Null before the first."),
  sync: z.object({
    first_sync: z.boolean().describe("A first sync is in progress, so searches may miss records."),
    years_missing: z.int().describe("The yearly NVD feeds still to be read."),
  }).describe("Up to 30 seconds old."),
}).meta({ id: "CveStats" });

export type CveSummary = z.infer<typeof CveSummarySchema>;
export type Cve = z.infer<typeof CveSchema>;
export type CveList = z.infer<typeof CveListSchema>;
export type CveStats = z.infer<typeof CveStatsSchema>;
