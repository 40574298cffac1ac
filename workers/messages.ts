import type { AnalysisOptions, Level, Progress, Question, Refusal, Tables } from "../analysis/contract.ts";

/** What the main thread learns of a verdict, since it parses no analysis. */
export interface VerdictBrief {
  level: Level;
  /** Their ids. */
  signals: string[];
}

export type Outcome =
  /** An EmlAnalysis as UTF-8 JSON. When it names CVEs, the caller adds their data. */
  | { kind: "analysed"; json: Uint8Array<ArrayBuffer>; namesCves: boolean; verdict: VerdictBrief }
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
  /** Present when the message is to be verified over DNS first. */
  progress?: Progress;
}

/** A verification needs answers. The job goes back to the pool, which frees the worker meanwhile. */
export interface Suspension {
  kind: "suspended";
  questions: Question[];
  progress: Progress;
  bytes: Uint8Array<ArrayBuffer>;
}

/** The first message to a worker, sent again when a list changes. */
export interface TablesMessage {
  tables: Tables;
}

/** The pool's answer to `needs_decoder`, since a worker may read no file. Null when the file is missing. */
export interface DecoderMessage {
  wasm: Uint8Array<ArrayBuffer> | null;
}

/** Where the pool sends a worker's next jobs. */
export interface LineEnd {
  port: MessagePort;
  /** In shared memory: the number of the one job that the worker may take next. */
  turn: BigInt64Array;
}

/** From a worker to the pool. */
export type WorkerMessage = { kind: "ready"; line: LineEnd } | { kind: "needs_decoder" } | Outcome | Suspension;

export const OVERRUN: Outcome = { kind: "refused", refusal: { kind: "limit", limit: "analysis_seconds" } };
