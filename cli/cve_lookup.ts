/** `cve search` and `cve show`. */
import { type CveQuery, type Cves, faultOf, parseCveId, presentCve, presentCveSummary } from "../cve/mod.ts";
import type { Lang } from "../lang.ts";
import { printJson, printLines, printRecords } from "./terminal.ts";

const MAX_DESCRIPTION_LENGTH = 90;

export interface Shown {
  json?: boolean;
  lang: Lang;
}

export async function searchCves({ store }: Cves, { query, json, lang }: Shown & { query: CveQuery }): Promise<void> {
  const fault = faultOf(query);
  if (fault) throw new Error(`--${fault.message.en}`);
  const { records, caveats } = await store.search(query);
  for (const { en } of caveats) console.error(en);
  const found = records.map((facts) => presentCveSummary(facts, lang));
  if (json) return printJson(found);
  const rows = found.map(({ id, severity, cvss, kev, published_at: published, changed_at: changed, description }) => ({
    id,
    severity,
    score: cvss.score,
    kev: kev ? "KEV" : null,
    published: published?.slice(0, 10),
    changed: changed?.slice(0, 16),
    description: description.en?.replace(/\s+/g, " ").slice(0, MAX_DESCRIPTION_LENGTH),
  }));
  const whenEmpty = (await store.counts()).total ? "No record matches." : "The database is empty: run cve sync.";
  const date = query.sort === "changed" || query.changedSince !== undefined ? "changed" : "published";
  printRecords(rows, { columns: ["id", "severity", "score", "kev", date, "description"], whenEmpty });
}

export async function showCve({ lookup }: Cves, { text, json, lang }: Shown & { text: string }): Promise<void> {
  const id = parseCveId(text);
  if (!id) throw new Error("Expected an id such as CVE-2021-44228.");
  const result = await lookup(id);
  if (result.kind === "not_found") throw new Error(`${id} does not exist.`);
  if (result.kind === "unavailable") throw new Error(`${id} is not stored, and no public source could be reached.`);
  const cve = presentCve(result.facts, { source: result.source, lang });
  if (json) return printJson(cve);
  const prose = (texts: { en: string | null; fr: string | null }) => (texts[lang] ?? texts.en)?.split(/\r?\n/) ?? [];
  const blocks = [
    cve.stub ? ["No record is stored yet: this comes from CISA's KEV catalogue."] : [],
    prose(cve.description),
    Object.entries({
      Products: cve.products.join(", "),
      CWE: cve.cwe.join(", "),
      Tags: cve.tags.join(", "),
      EPSS: cve.epss?.score,
      KEV: cve.kev_details?.name,
      "Added to KEV": cve.kev_details?.date_added,
      Due: cve.kev_details?.due_date,
    })
      .filter(([, value]) => value).map(([name, value]) => `${name}: ${value}`),
    cve.cvss_metrics.map(({ label, value }) => `${label}: ${value}`),
    prose(cve.mitigation),
    // The French may only point to the English.
    lang === "fr" && cve.mitigation.fr?.includes("mitigation.en") ? prose({ ...cve.mitigation, fr: null }) : [],
    [cve.url, ...cve.references.map(({ url }) => url)],
  ];
  printLines([
    { text: `${cve.id}  ${cve.severity_label} ${cve.cvss.score ?? ""}`.trimEnd(), tone: "bold" },
    ...blocks.flatMap((lines) => lines.length ? ["", ...lines] : []),
  ]);
}
