import type { AnalysisOptions, Level, Progress, Tables } from "../analysis/contract.ts";
import {
  ConditionsNotLoaded,
  DecoderNotLoaded,
  loadConditions,
  loadDecoder,
  readSubject,
  RefusedMessage,
  trimDecoder,
  verify,
} from "../analysis/mod.ts";
import { DeadlineExceeded, runInterruptibly } from "./deadline.ts";
import { openLine } from "./job_line.ts";
import {
  type DecoderMessage,
  type JobMessage,
  type Outcome,
  OVERRUN,
  type Suspension,
  type TablesMessage,
  type WorkerMessage,
} from "./messages.ts";

type Engine = (bytes: Uint8Array, options: AnalysisOptions, tables: Tables) => {
  verdict: { level: Level; signals: readonly { id: string }[] };
  related_cves?: unknown[];
};
type Analyze = (bytes: Uint8Array, options: AnalysisOptions) => ReturnType<Engine>;

interface WorkerScope {
  onmessage: (event: MessageEvent<JobMessage | TablesMessage | DecoderMessage>) => void;
  postMessage(message: WorkerMessage, transfer?: Transferable[]): void;
}

/** Setting a deadline starts a thread, so the jobs that begin within this time share one. */
const BURST_MS = 100;

const encoder = new TextEncoder();

/** Makes the calling worker answer the pool's jobs with `engine`. */
export function serveJobs(engine: Engine): void {
  const scope = self as unknown as WorkerScope;
  const line = openLine();
  let tables: Tables;
  const analyze: Analyze = (bytes, options) => engine(bytes, options, tables);
  /** Answers, and returns the next job in line. It is taken first, as the pool recalls what an answer finds untaken. */
  function finish(message: Outcome | Suspension): JobMessage | undefined {
    // After an overrun the worker is replaced.
    const next = message === OVERRUN ? undefined : line.take();
    const bytes = message.kind === "analysed" ? message.json : message.kind === "suspended" ? message.bytes : null;
    scope.postMessage(message, bytes ? [bytes.buffer] : []);
    return next;
  }
  let receiveDecoder: (wasm: DecoderMessage["wasm"]) => void;
  /** The QR decoder and the compiler of rules each load when a job first needs them, and that job then starts again. */
  async function recover(error: unknown, { job, endMs }: { job: JobMessage; endMs: number }): Promise<Outcome> {
    if (error instanceof ConditionsNotLoaded) return loadConditions().then(() => runAlone(job, endMs), outcomeOf);
    if (!(error instanceof DecoderNotLoaded)) return outcomeOf(error);
    scope.postMessage({ kind: "needs_decoder" });
    await loadDecoder(await new Promise((resolve) => receiveDecoder = resolve));
    return runAlone(job, endMs);
  }
  function runAlone(job: JobMessage, endMs: number): Outcome | Promise<Outcome> {
    try {
      return runInterruptibly(() => runJob(analyze, job), endMs - performance.now());
    } catch (error) {
      return recover(error, { job, endMs });
    }
  }
  /** Runs a job, then those in line behind it. */
  async function serve(job: JobMessage | undefined): Promise<void> {
    while (job) {
      const burstEndMs = performance.now() + BURST_MS, endMs = burstEndMs + job.deadlineMs;
      const runBurst = () => {
        while (job) {
          const outcome = runJob(analyze, job);
          // A late outcome is answered outside the deadline, which could strike halfway.
          if (performance.now() > burstEndMs) return outcome;
          job = finish(outcome);
        }
      };
      try {
        const late = runInterruptibly(runBurst, endMs - performance.now());
        if (late) job = finish(late);
      } catch (error) {
        job = finish(await recover(error, { job: job!, endMs }));
      }
    }
  }
  scope.onmessage = ({ data }) => {
    if ("tables" in data) return void (tables = data.tables);
    if ("wasm" in data) return receiveDecoder(data.wasm);
    if (!data.progress) return serve(data);
    verifyThenRun(runAlone, { ...data, progress: data.progress }).catch(outcomeOf).then(finish).then(serve);
  };
  scope.postMessage({ kind: "ready", line: line.end }, [line.end.port]);
}

function runJob(analyze: Analyze, { bytes, options }: JobMessage): Outcome {
  try {
    const analysis = analyze(bytes, options);
    const json = encoder.encode(JSON.stringify(analysis));
    const verdict = { level: analysis.verdict.level, signals: analysis.verdict.signals.map(({ id }) => id) };
    return { kind: "analysed", json, namesCves: !!analysis.related_cves?.length, verdict };
  } catch (error) {
    if (error instanceof DecoderNotLoaded || error instanceof ConditionsNotLoaded) throw error;
    return outcomeOf(error);
  } finally {
    trimDecoder();
  }
}

async function verifyThenRun(
  run: (job: JobMessage, endMs: number) => Outcome | Promise<Outcome>,
  job: JobMessage & { progress: Progress },
): Promise<Outcome | Suspension> {
  const { bytes, options, deadlineMs, progress } = job;
  const end = performance.now() + deadlineMs;
  const round = await verify(progress, () => runInterruptibly(() => readSubject(bytes, options), deadlineMs));
  if ("questions" in round) return { kind: "suspended", ...round, bytes };
  return run({ bytes, options: { ...options, ...round }, deadlineMs }, end);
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
