import type { AnalysisOptions, Progress } from "../analysis/contract.ts";
import { readSubject, RefusedMessage, verify } from "../analysis/mod.ts";
import { DeadlineExceeded, withDeadline } from "./deadline.ts";
import { type JobMessage, type Outcome, OVERRUN, type Suspension, type WorkerMessage } from "./messages.ts";

type Analyze = (bytes: Uint8Array, options: AnalysisOptions) => unknown;

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage>) => void;
  postMessage(message: WorkerMessage, transfer?: ArrayBuffer[]): void;
}

const encoder = new TextEncoder();

/** Makes the calling worker answer the pool's jobs with `analyze`. */
export function serveJobs(analyze: Analyze): void {
  const scope = self as unknown as WorkerScope;
  function reply(message: Outcome | Suspension): void {
    const bytes = message.kind === "analysed" ? message.json : message.kind === "suspended" ? message.bytes : null;
    scope.postMessage(message, bytes ? [bytes.buffer] : []);
  }
  scope.onmessage = ({ data }) => {
    if (data.progress) verifyThenRun(analyze, { ...data, progress: data.progress }).catch(outcomeOf).then(reply);
    else reply(runJob(analyze, data));
  };
  scope.postMessage({ kind: "ready" });
}

function runJob(analyze: Analyze, { bytes, options, deadlineMs }: JobMessage): Outcome {
  try {
    const json = withDeadline(() => JSON.stringify(analyze(bytes, options)), deadlineMs);
    return { kind: "analysed", json: encoder.encode(json) };
  } catch (error) {
    return outcomeOf(error);
  }
}

async function verifyThenRun(
  analyze: Analyze,
  job: JobMessage & { progress: Progress },
): Promise<Outcome | Suspension> {
  const { bytes, options, deadlineMs, progress } = job;
  const end = performance.now() + deadlineMs;
  const round = await verify(progress, () => withDeadline(() => readSubject(bytes, options), deadlineMs));
  if ("questions" in round) return { kind: "suspended", ...round, bytes };
  return runJob(analyze, { bytes, options: { ...options, ...round }, deadlineMs: end - performance.now() });
}

function outcomeOf(error: unknown): Outcome {
  if (error instanceof RefusedMessage) return { kind: "refused", refusal: error.refusal };
  if (error instanceof DeadlineExceeded) return OVERRUN;
  return { kind: "failed", reason: locate(error) };
}

/** The kind of error and where it was thrown. Its message is left out, since a library's may quote the mail. */
function locate(error: unknown): string {
  if (!(error instanceof Error)) return "a value that is no Error was thrown";
  const trace = error.stack?.slice(error.stack.indexOf(error.message) + error.message.length) ?? "";
  return `${error.name} ${/^\s+(at .*)$/m.exec(trace)?.[1] ?? "at an unknown place"}`;
}
