import { CVSS_VERSIONS } from "../record/severity.ts";
import type { Cvss, SourceRecord } from "../record/types.ts";
import { readAffected } from "./assigner_ranges.ts";
import { readConfigurations } from "./cpe_ranges.ts";
import { fitRecord } from "./fit_record.ts";
import { asArray, asObject, asObjects, asTime, type JsonObject } from "./loose_json.ts";
import * as fields from "./record_fields.ts";

const METRIC_KEYS = { "3.1": "cvssV3_1", "4.0": "cvssV4_0", "3.0": "cvssV3_0", "2.0": "cvssV2_0" };

/** Translates a CVE JSON 5 record. Null means that it lacks an id or a description. */
export function readProgramRecord(value: unknown): SourceRecord | null {
  const record = asObject(value);
  const metadata = asObject(record.cveMetadata);
  const { cna, adp } = asObject(record.containers);
  const assigner = asObject(cna);
  const id = fields.readId(metadata.cveId);
  const rejected = metadata.state === "REJECTED";
  const description = fields.readTexts(asArray(rejected ? assigner.rejectedReasons : assigner.descriptions));
  // A hollow record must not replace a stored one.
  if (!id || !(rejected || description.en || description.fr)) return null;

  // The assigner comes first, so its word wins over that of other publishers.
  const containers = rejected ? [] : [assigner, ...asObjects(adp)];
  const all = (key: string) => containers.flatMap((container) => asObjects(container[key]));
  const products = new Set<string>();
  for (const { affected, cpeApplicability } of containers) {
    fields.addAffected(products, affected);
    fields.addConfigurations(products, cpeApplicability);
  }
  const metrics = all("metrics");
  const references = all("references");

  return fitRecord({
    id,
    origin: "program",
    publishedAt: asTime(metadata.datePublished) ?? asTime(assigner.datePublic),
    modifiedAt: asTime(metadata.dateUpdated) ?? asTime(metadata.dateRejected) ?? asTime(metadata.datePublished),
    rejected,
    description,
    cvss: chooseScore(metrics),
    products: [...products],
    affected: containers.flatMap(({ affected, cpeApplicability }) => [
      ...readConfigurations(cpeApplicability),
      ...readAffected(affected),
    ]),
    cwe: all("problemTypes").flatMap(({ descriptions }) => asObjects(descriptions))
      .flatMap(({ cweId, description }) => fields.readCwe(cweId ?? description)),
    references: fields.readReferences(references),
    tags: containers.flatMap(({ tags }) => fields.readTags(tags)),
    hasExploit: references.some(fields.isExploitReference) ||
      metrics.map(({ other }) => asObject(other))
        .some(({ type, content }) => type === "ssvc" && fields.ssvcSaysPoc(content)),
    mitigation: fields.readTexts([...all("solutions"), ...all("workarounds")]),
  }, () => fields.keyReferences(references));
}

function chooseScore(metrics: readonly JsonObject[]): Cvss | null {
  return fields.firstRealScore(
    CVSS_VERSIONS.flatMap((version) => metrics.map((metric) => fields.readCvss(metric[METRIC_KEYS[version]], version))),
  );
}
