import { CveStatsSchema, presentCveStats } from "../../cve/mod.ts";
import { json } from "../http/reply.ts";
import { defineRoute } from "../route.ts";

export const getCveStats = defineRoute({
  operationId: "getCveStats",
  method: "GET",
  path: "/v1/cve/stats",
  auth: "cve:read",
  summary: "Count the CVEs in the database",
  response: { description: "The counts, and the time of the last sync.", schema: CveStatsSchema },
  async handle(_call, { cves: { store } }) {
    return json(presentCveStats(await store.counts(), await store.refreshedAt()));
  },
});
