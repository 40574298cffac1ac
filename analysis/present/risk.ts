/** An observable is risky only when the verdict offers it for blocking. */
import type { AttachedMessage, Attachment, Hash, Indicator, Observable, Observables } from "../schema.ts";
import { type IndicatorType, isRisky, type Level, type Risk } from "../vocabulary.ts";

/** The context of an indicator that no other part of the analysis lists. */
const ONLY_AN_INDICATOR = "indicator";

interface Grounds {
  indicators: readonly Indicator[];
  level: Level;
  /** The observables before any was trimmed. */
  untrimmed: Observables;
  attachments: readonly Attachment[];
  attached: readonly AttachedMessage[];
}

/** The `shown` observables and every indicator, with the risk that the verdict gives each. */
export function rateObservables(shown: Observables, grounds: Grounds): Observables {
  const { indicators, level, untrimmed, attachments } = grounds;
  const raised: Risk = level === "moderate" ? "warning" : "danger";
  const ofType = (wanted: IndicatorType) => indicators.filter(({ type }) => type === wanted);

  function rate<T extends Observable | Hash>(kept: T[], { all, blocked }: { all: T[]; blocked: T[] }): T[] {
    if (!blocked.length) return kept.map(lowered);
    const values = new Set(blocked.map(({ value }) => value));
    const listed = new Map(kept.map((item) => [item.value, item]));
    for (const item of [...all, ...blocked]) {
      if (values.has(item.value) && !listed.has(item.value)) listed.set(item.value, item);
    }
    return Array.from(listed.values(), (item) => values.has(item.value) ? { ...item, risk: raised } : lowered(item));
  }

  const named = (kind: "urls" | "domains" | "ips" | "emails", type: IndicatorType) =>
    rate(shown[kind], {
      all: untrimmed[kind],
      blocked: ofType(type).map(({ value, defanged }) => (
        { value, defanged, context: [ONLY_AN_INDICATOR], risk: raised }
      )),
    });
  const files = ofType("sha256").flatMap(({ value }): Hash[] => [
    ...weakerDigests(value, grounds),
    { value, algorithm: "sha256", file: memberName(value, attachments), risk: raised },
  ]);
  const lists = {
    urls: named("urls", "url"),
    domains: named("domains", "domain"),
    ips: named("ips", "ip"),
    emails: named("emails", "email"),
    hashes: rate(shown.hashes, { all: untrimmed.hashes, blocked: files }),
  };
  return { ...lists, total: Object.values(lists).reduce((sum, list) => sum + list.length, 0) };
}

function lowered<T extends Observable | Hash>(item: T): T {
  return isRisky(item.risk) ? { ...item, risk: "info" } : item;
}

/** The MD5 and SHA-1 of a file. An archive's member has neither. */
function weakerDigests(sha256: string, { untrimmed, attachments, attached }: Grounds): Hash[] {
  const own = attachments.filter((file) => file.sha256 === sha256).flatMap(({ md5, sha1 }) => [md5, sha1]);
  // An attached message may no longer show the file, but it has rated its digests.
  const inner = attached.flatMap(({ observables: { hashes } }) => {
    const name = hashes.find(({ value }) => value === sha256)?.file;
    return hashes.filter(({ file, risk }) => file === name && isRisky(risk)).map(({ value }) => value);
  });
  const values = new Set([...own, ...inner]);
  return untrimmed.hashes.filter(({ algorithm, value }) => algorithm !== "sha256" && values.has(value));
}

function memberName(sha256: string, attachments: readonly Attachment[]): string {
  return attachments.values().flatMap(({ entries }) => entries).find((entry) => entry.sha256 === sha256)?.name ?? "";
}
