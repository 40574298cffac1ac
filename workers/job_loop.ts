import type { AnalysisOptions, Progress } from "../analysis/contract.ts";
import { DecoderNotLoaded, loadDecoder, readSubject, RefusedMessage, trimDecoder, verify } from "../analysis/mod.ts";
import { DeadlineExceeded, withDeadline } from "./deadline.ts";
import {
  type DecoderMessage,
  type JobMessage,
  type Outcome,
  OVERRUN,
  type Suspension,
  type WorkerMessage,
} from "./messages.ts";

type Analyze = (bytes: Uint8Array, options: AnalysisOptions) => { related_cves?: unknown[] };

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage | DecoderMessage>) => void;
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
  let receiveDecoder: (wasm: DecoderMessage["wasm"]) => void;
  function askForDecoder(): Promise<DecoderMessage["wasm"]> {
    scope.postMessage({ kind: "needs_decoder" });
    return new Promise((resolve) => receiveDecoder = resolve);
  }
  /** The QR decoder loads when a job first needs it, and that job then starts again. */
  async function run(job: JobMessage): Promise<Outcome> {
    const end = performance.now() + job.deadlineMs;
    try {
      return runJob(analyze, job);
    } catch (error) {
      if (!(error instanceof DecoderNotLoaded)) throw error;
      await loadDecoder(await askForDecoder());
      return runJob(analyze, { ...job, deadlineMs: end - performance.now() });
    } finally {
      trimDecoder();
    }
  }
  scope.onmessage = ({ data }) => {
    if ("wasm" in data) return receiveDecoder(data.wasm);
    (data.progress ? verifyThenRun(run, { ...data, progress: data.progress }) : run(data)).catch(outcomeOf).then(reply);
  };
  scope.postMessage({ kind: "ready" });
}

function runJob(analyze: Analyze, { bytes, options, deadlineMs }: JobMessage): Outcome {
  return withDeadline(() => {
    const analysis = analyze(bytes, options);
    return {
      kind: "analysed",
      json: encoder.encode(JSON.stringify(analysis)),
      namesCves: !!analysis.related_cves?.length,
    };
  }, deadlineMs);
}

async function verifyThenRun(
  run: (job: JobMessage) => Promise<Outcome>,
  job: JobMessage & { progress: Progress },
): Promise<Outcome | Suspension> {
  const { bytes, options, deadlineMs, progress } = job;
  const end = performance.now() + deadlineMs;
  const round = await verify(progress, () => withDeadline(() => readSubject(bytes, options), deadlineMs));
  if ("questions" in round) return { kind: "suspended", ...round, bytes };
  return run({ bytes, options: { ...options, ...round }, deadlineMs: end - performance.now() });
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
