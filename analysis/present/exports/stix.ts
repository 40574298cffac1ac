/** An analysis as a STIX 2.1 bundle. */
import type { EmlAnalysis, StixBundle } from "../../schema.ts";
import { type Item, objectUuid, titleOf, uuidOf } from "./items.ts";

/** STIX 2.1 §2.9: the ids of observables are UUIDv5 of their defining properties, in this namespace. */
const OBSERVABLE_NAMESPACE = "00abedb4-aa42-466c-9c01-fed23315a9b7";
const HASH_NAMES: Partial<Record<Item["kind"], string>> = { md5: "MD5", sha1: "SHA-1", sha256: "SHA-256" };
const TYPES: Partial<Record<Item["kind"], string>> = {
  url: "url",
  domain: "domain-name",
  email: "email-addr",
  // STIX defines no object for these, so they are custom ones (§11).
  phone: "x-phone-number",
  iban: "x-iban",
  wallet: "x-cryptocurrency-wallet",
};

type StixObject = NonNullable<StixBundle["objects"]>[number];

function typeOf({ kind, value }: Item): string {
  return kind === "ip" ? (value.includes(":") ? "ipv6-addr" : "ipv4-addr") : TYPES[kind] ?? "file";
}

/** Only a quote and a backslash have meaning inside a string of a pattern (§9.2). */
function patternOf(item: Item): string {
  const hash = HASH_NAMES[item.kind];
  return `[${typeOf(item)}:${hash ? `hashes.'${hash}'` : "value"} = '${item.value.replace(/['\\]/g, "\\$&")}']`;
}

function observableOf(item: Item): StixObject {
  const type = typeOf(item), hash = HASH_NAMES[item.kind];
  const defining = hash ? { hashes: { [hash]: item.value } } : { value: item.value };
  const id = `${type}--${uuidOf(JSON.stringify(defining), { namespace: OBSERVABLE_NAMESPACE, version: 5 })}`;
  return { type, spec_version: "2.1", id, ...defining };
}

export function toStix(analysis: EmlAnalysis, items: readonly Item[]): StixBundle {
  const { created_at: time, verdict, related_cves: cves, lang } = analysis;
  const domainObject = (type: string, name: string, properties: object): StixObject => (
    {
      type,
      spec_version: "2.1",
      id: `${type}--${objectUuid(analysis, `${type} ${name}`)}`,
      created: time,
      modified: time,
      ...properties,
    }
  );
  const techniques = new Set(verdict.signals.flatMap(({ points, attack }) => points ? attack : []));
  const objects = [
    ...items.map(observableOf),
    ...items.filter(({ isIndicator }) => isIndicator).map((item) =>
      domainObject("indicator", patternOf(item), {
        name: `${typeOf(item)} (${item.note})`,
        indicator_types: ["malicious-activity"],
        pattern: patternOf(item),
        pattern_type: "stix",
        valid_from: time,
        confidence: verdict.score,
      })
    ),
    ...[...techniques].map((id) =>
      domainObject("attack-pattern", id, {
        name: id,
        external_references: [{ source_name: "mitre-attack", external_id: id }],
      })
    ),
    ...cves.map(({ id, note }) =>
      domainObject("vulnerability", id, {
        name: id,
        description: note,
        external_references: [{ source_name: "cve", external_id: id }],
      })
    ),
  ];
  const report = domainObject("report", "", {
    name: titleOf(analysis),
    description: verdict.signals.map(({ label, points }) => `${label} (${points})`).join("\n"),
    lang,
    report_types: ["threat-report"],
    published: time,
    object_refs: objects.map(({ id }) => id),
  });
  return { type: "bundle", id: `bundle--${objectUuid(analysis, "bundle")}`, objects: [report, ...objects] };
}
