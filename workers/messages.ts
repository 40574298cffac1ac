import type { AnalysisOptions, Refusal } from "../analysis/contract.ts";

export type Outcome =
  /** An EmlAnalysis as UTF-8 JSON. */
  | { kind: "analysed"; json: Uint8Array<ArrayBuffer> }
  | { kind: "refused"; refusal: Refusal }
  /** The queue is full. */
  | { kind: "busy" }
  /** A fault of ours. The reason never quotes the message. */
  | { kind: "failed"; reason: string };

/** From the pool to a worker. */
export interface JobMessage {
  bytes: Uint8Array<ArrayBuffer>;
  options: AnalysisOptions;
  deadlineMs: number;
}

/** From a worker to the pool. */
export type WorkerMessage = { kind: "ready" } | Outcome;

export const OVERRUN: Outcome = { kind: "refused", refusal: { kind: "limit", limit: "analysis_seconds" } };
