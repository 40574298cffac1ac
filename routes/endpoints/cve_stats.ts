import { type Cves, CveStatsSchema, presentCveStats, type SyncStatus } from "../../cve/mod.ts";
import { CVE_EXAMPLES } from "../docs/examples/cves.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

const STATUS_TTL_MS = 30_000;

/** The status of a sync costs two KV reads, and changes slowly. */
const statuses = new WeakMap<Cves["sync"], { untilMs: number; status: SyncStatus }>();

export async function recentStatus(sync: Cves["sync"], now: Date): Promise<SyncStatus> {
  let known = statuses.get(sync);
  if (!known || known.untilMs <= now.getTime()) {
    known = { untilMs: now.getTime() + STATUS_TTL_MS, status: await sync.status() };
    statuses.set(sync, known);
  }
  return known.status;
}

export const getCveStats = defineRoute({
  operationId: "getCveStats",
  method: "GET",
  path: "/v1/cve/stats",
  auth: "cve:read",
  summary: "Count the CVEs in the database",
  response: { description: "The counts, and the time of the last sync.", schema: CveStatsSchema },
  example: CVE_EXAMPLES.stats,
  async handle(_call, { cves: { store, sync }, now }) {
    const status = await recentStatus(sync, now());
    return json(presentCveStats(await store.counts(), { refreshedAt: await store.refreshedAt(), status }));
  },
});
