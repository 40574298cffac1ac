import { CVSS_VERSIONS } from "../record/severity.ts";
import type { Cvss, SourceRecord } from "../record/types.ts";
import { readAffected } from "./assigner_ranges.ts";
import { readConfigurations } from "./cpe_ranges.ts";
import { fitRecord } from "./fit_record.ts";
import { asArray, asObject, asObjects, asText, asTime, type JsonObject } from "./loose_json.ts";
import * as fields from "./record_fields.ts";

const METRIC_KEYS = { "3.1": "cvssMetricV31", "4.0": "cvssMetricV40", "3.0": "cvssMetricV30", "2.0": "cvssMetricV2" };

/** Translates NVD's `cve` object. Null means that it lacks an id or a description. */
export function readNvdRecord(value: unknown): SourceRecord | null {
  const cve = asObject(value);
  const id = fields.readId(cve.id);
  const description = fields.readTexts(asArray(cve.descriptions));
  const rejected = cve.vulnStatus === "Rejected" || !!description.en?.startsWith("Rejected reason:");
  // A hollow record must not replace a stored one.
  if (!id || !(rejected || description.en || description.fr)) return null;

  const products = new Set<string>();
  fields.addConfigurations(products, cve.configurations);
  for (const { affectedData } of asObjects(cve.affected)) fields.addAffected(products, affectedData);
  const metrics = asObject(cve.metrics);
  const references = asObjects(cve.references);
  const solution = asText(cve.evaluatorSolution, fields.MAX_TEXT_CHARS);

  return fitRecord({
    id,
    origin: "nvd",
    publishedAt: asTime(cve.published),
    modifiedAt: asTime(cve.lastModified),
    rejected,
    description,
    cvss: chooseScore(metrics),
    products: [...products],
    affected: rejected ? [] : [
      ...readConfigurations(cve.configurations),
      ...asObjects(cve.affected).flatMap(({ affectedData }) => readAffected(affectedData)),
    ],
    cwe: asObjects(cve.weaknesses).flatMap(({ description }) => asObjects(description))
      .flatMap(({ value }) => fields.readCwe(value)),
    references: fields.readReferences(references),
    tags: asObjects(cve.cveTags).flatMap(({ tags }) => fields.readTags(tags)),
    hasExploit: references.some(fields.isExploitReference) ||
      asObjects(metrics.ssvcV203).some(({ ssvcData }) => fields.ssvcSaysPoc(ssvcData)),
    mitigation: solution ? { en: solution } : {},
  }, () => fields.keyReferences(references));
}

function chooseScore(metrics: JsonObject): Cvss | null {
  return fields.firstRealScore(
    CVSS_VERSIONS.flatMap((version) =>
      asObjects(metrics[METRIC_KEYS[version]]).toSorted((a, b) => rank(a) - rank(b))
        .map(({ cvssData }) => fields.readCvss(cvssData, version))
    ),
  );
}

/** Primary does not mean NVD: assigners use it too. */
function rank({ source, type }: JsonObject): number {
  if (source === "nvd@nist.gov") return 0;
  return type === "Primary" ? 1 : 2;
}
