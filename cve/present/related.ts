import { withDeadline } from "../../storage/mod.ts";
import { severityOf } from "../record/severity.ts";
import type { CveFacts } from "../record/types.ts";

/** Long enough for a new instance to load its index. An analysis is worth more than the data added to it. */
const LOOKUP_DEADLINE_MS = 2500;

/** Adds what the database holds to the `related_cves` of an analysis in JSON. It never asks a public source. */
export async function addCveData(
  json: Uint8Array<ArrayBuffer>,
  store: { get(id: string): Promise<CveFacts | null> },
): Promise<Uint8Array<ArrayBuffer>> {
  const analysis: { related_cves: { id: string }[] } = JSON.parse(new TextDecoder().decode(json));
  await Promise.all(analysis.related_cves.map(async (related) => {
    const found = await withDeadline(store.get(related.id), LOOKUP_DEADLINE_MS).catch(() => null);
    if (!found) return;
    const { cvss, kev, epss } = found;
    Object.assign(related, { severity: severityOf(cvss), cvss_score: cvss?.score ?? null, kev: kev !== null, epss });
  }));
  return new TextEncoder().encode(JSON.stringify(analysis));
}
