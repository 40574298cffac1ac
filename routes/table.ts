import { analyzeEml } from "./endpoints/analyze.ts";
import { getIndex } from "./endpoints/api_index.ts";
import { getCve } from "./endpoints/cve.ts";
import { batchCves } from "./endpoints/cve_batch.ts";
import { matchCves } from "./endpoints/cve_match.ts";
import { searchCves } from "./endpoints/cve_search.ts";
import { getCveStats } from "./endpoints/cve_stats.ts";
import { getErrorsPage, getReferencePage, getSignalsPage } from "./endpoints/docs.ts";
import { getHealth } from "./endpoints/health.ts";
import { getMe } from "./endpoints/me.ts";
import { getMetrics } from "./endpoints/metrics.ts";
import { getOpenApi } from "./endpoints/openapi.ts";
import { getReadiness } from "./endpoints/readiness.ts";
import { getSignals } from "./endpoints/signals.ts";
import { CONSOLE_ROUTES } from "./endpoints/console.ts";
import { KEY_ROUTES } from "./endpoints/keys.ts";
import { POLICY_ROUTES } from "./endpoints/policy.ts";
import { draftPolicy } from "./endpoints/policy_draft.ts";
import type { Route } from "./route.ts";

/** The router, the index, the OpenAPI document and the reference page all come from this list. */
export const ROUTES: readonly Route[] = [
  getIndex,
  getOpenApi,
  getMe,
  analyzeEml,
  getSignals,
  searchCves,
  getCveStats,
  matchCves,
  batchCves,
  getCve,
  ...KEY_ROUTES,
  ...POLICY_ROUTES,
  draftPolicy,
  getHealth,
  getReadiness,
  getMetrics,
  ...CONSOLE_ROUTES,
  getReferencePage,
  getErrorsPage,
  getSignalsPage,
];
