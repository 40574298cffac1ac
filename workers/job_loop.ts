import type { AnalysisOptions } from "../analysis/contract.ts";
import { RefusedMessage } from "../analysis/mod.ts";
import { DeadlineExceeded, withDeadline } from "./deadline.ts";
import { type JobMessage, type Outcome, OVERRUN, type WorkerMessage } from "./messages.ts";

type Analyze = (bytes: Uint8Array, options: AnalysisOptions) => unknown;

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage>) => void;
  postMessage(message: WorkerMessage, transfer?: ArrayBuffer[]): void;
}

const encoder = new TextEncoder();

/** Makes the calling worker answer the pool's jobs with `analyze`. */
export function serveJobs(analyze: Analyze): void {
  const scope = self as unknown as WorkerScope;
  scope.onmessage = ({ data }) => {
    const outcome = runJob(analyze, data);
    scope.postMessage(outcome, outcome.kind === "analysed" ? [outcome.json.buffer] : []);
  };
  scope.postMessage({ kind: "ready" });
}

function runJob(analyze: Analyze, { bytes, options, deadlineMs }: JobMessage): Outcome {
  try {
    const json = withDeadline(() => JSON.stringify(analyze(bytes, options)), deadlineMs);
    return { kind: "analysed", json: encoder.encode(json) };
  } catch (error) {
    if (error instanceof RefusedMessage) return { kind: "refused", refusal: error.refusal };
    if (error instanceof DeadlineExceeded) return OVERRUN;
    return { kind: "failed", reason: locate(error) };
  }
}

/** The kind of error and where it was thrown. Its message is left out, since a library's may quote the mail. */
function locate(error: unknown): string {
  if (!(error instanceof Error)) return "a value that is no Error was thrown";
  const trace = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? "";
  return `${error.name} ${/^\s+(at .*)$/m.exec(trace)?.[1] ?? "at an unknown place"}`;
}
