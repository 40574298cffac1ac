/** Answers "are we affected?" for a whole inventory. */
import type { Lang } from "../../lang.ts";
import type { Component } from "../match/component.ts";
import type { MatchedCve, MatchResult } from "../match/matcher.ts";
import { readEntry } from "../match/readings.ts";
import type { CveStore } from "../store/mod.ts";
import type { SyncStatus } from "../sync/sync.ts";
import type { CveMatch } from "./match_schemas.ts";

const UNKNOWN: MatchResult = { status: "unknown_product", products: [], total: 0, highestSeverity: null, cves: [] };

export async function matchInventory(
  entries: readonly unknown[],
  { store, status, lang }: { store: CveStore; status: SyncStatus; lang: Lang },
): Promise<CveMatch> {
  const readings = entries.map(readEntry);
  const matchEach = async (choose: (components: Component[], at: number) => Component | false | undefined) => {
    const asked = readings.flatMap(({ components }, at) => {
      const component = choose(components, at);
      return component ? [{ at, component }] : [];
    });
    const { hasAllRanges, results } = await store.match(asked.map(({ component }) => component));
    return { hasAllRanges, found: new Map(asked.map(({ at }, index) => [at, results[index]])) };
  };
  const first = await matchEach(([component]) => component);
  // Tools that write SBOMs guess CPEs, so an unknown one gives way to the package URL.
  const second = await matchEach(([, component], at) => first.found.get(at)?.status === "unknown_product" && component);
  return {
    object: "cve.match",
    complete: first.hasAllRanges && status.isLoaded && await store.refreshedAt() !== null,
    results: entries.map((component, at) => {
      const { status, products, total, highestSeverity, cves } = second.found.get(at) ?? first.found.get(at) ?? UNKNOWN;
      const reason = readings[at].reason?.[lang] ?? null;
      return {
        component,
        status,
        reason,
        products,
        total,
        highest_severity: highestSeverity,
        cves: cves.map(presentHit),
      };
    }),
  };
}

function presentHit(hit: MatchedCve): CveMatch["results"][number]["cves"][number] {
  const { id, severity, cvssScore: score, cvssVector: vector, cvssVersion: version, kev, epss, fixedIn, certainty } =
    hit;
  return { id, severity, cvss: { score, vector, version }, kev, epss, fixed_in: fixedIn, certainty };
}
