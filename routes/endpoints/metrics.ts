import { z } from "zod";
import { EXPOSITION_TYPE } from "../metrics/exposition.ts";
import { defineRoute } from "../route.ts";

export const getMetrics = defineRoute({
  operationId: "getMetrics",
  method: "GET",
  path: "/metrics",
  auth: "metrics:read",
  waiver: "uncounted",
  summary: "Read this instance's metrics, in Prometheus's text format",
  response: { description: "The metrics. The call is not counted.", mediaType: "text/plain", schema: z.string() },
  example: {
    answer:
      "# HELP emlscope_workers Workers that are idle or analysing.\n# TYPE emlscope_workers gauge\nemlscope_workers 2\n",
  },
  async handle(_call, { metrics, pool, now }) {
    return { status: 200, headers: { "Content-Type": EXPOSITION_TYPE }, body: await metrics.scrape(pool.stats, now()) };
  },
});
