export type { Outcome } from "./messages.ts";
export { AnalysisPool } from "./pool.ts";
