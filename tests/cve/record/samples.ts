/** Invented records, in the sources' formats and in ours. */
import type { SourceRecord } from "../../../cve/mod.ts";
import { EpssTableBuilder } from "../../../cve/record/epss_table.ts";

export const ID = "CVE-2026-12345";
export const VECTOR = "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H";

export function nvdCve(fields = {}) {
  return {
    id: ID,
    published: "2026-09-01T10:15:09.143",
    lastModified: "2026-09-02T00:00:00.000",
    vulnStatus: "Analyzed",
    descriptions: [{ lang: "en", value: "From NVD." }, { lang: "es", value: "De NVD." }],
    metrics: {},
    references: [],
    ...fields,
  };
}

export function programCve({ metadata = {}, cna = {}, adp = [] as unknown[] } = {}) {
  return {
    dataType: "CVE_RECORD",
    dataVersion: "5.1",
    cveMetadata: {
      cveId: ID,
      state: "PUBLISHED",
      datePublished: "2026-09-01T10:00:00",
      dateUpdated: "2026-09-03T00:00:00.123456Z",
      ...metadata,
    },
    containers: { cna: { descriptions: [{ lang: "en-US", value: "From the assigner." }], ...cna }, adp },
  };
}

export function sourceRecord(fields: Partial<SourceRecord> = {}): SourceRecord {
  return {
    id: ID,
    origin: "nvd",
    publishedAt: Date.UTC(2026, 0, 1),
    modifiedAt: Date.UTC(2026, 0, 2),
    rejected: false,
    description: { en: "A flaw." },
    cvss: null,
    products: [],
    cwe: [],
    references: [],
    tags: [],
    hasExploit: false,
    mitigation: {},
    ...fields,
  };
}

/** Every copy of a JSON value in which one node is replaced. */
export function* withOneReplaced(value: unknown, replacement: unknown): Generator<unknown> {
  yield replacement;
  if (typeof value !== "object" || value === null) return;
  for (const [key, child] of Object.entries(value)) {
    for (const changed of withOneReplaced(child, replacement)) {
      yield Object.assign(structuredClone(value), { [key]: changed });
    }
  }
}

export const WRONG_VALUES = [null, 7, true, "", "x", [], [null], {}, { toString: 1 }];

export function epssTable(rows) {
  return rows.reduce((builder, row) => builder.add(row), new EpssTableBuilder()).build();
}
