import { type AnalysisOptions, HARD_LIMITS } from "../analysis/contract.ts";
import { readDecoderFile } from "./decoder_file.ts";
import { type LookupLimits, Lookups } from "./dns/lookups.ts";
import { type DnsSettings, Resolver } from "./dns/resolver.ts";
import { JobLine } from "./job_line.ts";
import {
  type DecoderMessage,
  type JobMessage,
  type Outcome,
  OVERRUN,
  type Suspension,
  type WorkerMessage,
} from "./messages.ts";
import { FairQueue, LARGE_BYTES, type Queued, type QueueLimits } from "./queue.ts";

/** Twice what the server's room for uploads lets in, as a busy lane gets half: no upload is read and then refused. */
const DEFAULT_QUEUE: QueueLimits = { jobs: 2048, bytes: 192 * 1024 * 1024 };
/** How long after its deadline a worker may stay silent, and again how long it then has to come back. */
const DEFAULT_GRACE_MS = 3000;
/** How many jobs may wait right behind a worker's current one. */
const LINE_LENGTH = 3;
/** A job that runs longer than this is not one to wait behind. */
const PATIENCE_MS = 25;

/** Beside this file, in the source and in the bundle alike. */
const WORKER_MODULE = new URL(`./analysis_worker${import.meta.url.slice(-".ts".length)}`, import.meta.url);

export interface PoolOptions {
  size: number;
  /** Runs workers with no permission at all. Deno Deploy does not offer this. */
  sandboxed?: boolean;
  /** Called when only a restart of the process can help: a worker spins beyond reach, or none can start. */
  onStuck?: () => void;
  /** Without it, no lookup is sent. */
  dns?: DnsSettings;
  lookups?: LookupLimits;
  queue?: QueueLimits;
  deadlineMs?: number;
  graceMs?: number;
  /** The worker's module. */
  entry?: URL;
  /** Gives the QR decoder's WebAssembly, when a worker first meets an image. */
  readDecoder?: typeof readDecoderFile;
}

interface Job extends Queued {
  message: JobMessage;
  resolve(outcome: Outcome | Suspension): void;
}

interface Slot {
  worker: Worker;
  /** `abandoned`: the watchdog gave up on its job and replaced it. */
  state: "starting" | "serving" | "abandoned";
  job: Job | null;
  /** Whether `job` is expected to end soon. */
  isQuick: boolean;
  line?: JobLine<Job>;
  timer?: ReturnType<typeof setTimeout>;
}

/** Runs analyses on Web Workers, and replaces workers that fail. */
export class AnalysisPool {
  #options: PoolOptions;
  #queue: FairQueue<Job>;
  #resolver: Resolver;
  /** The size of the messages that are being verified, which wait for DNS outside the queue. */
  #verifyingBytes = 0;
  #slots = new Set<Slot>();
  #idle: Slot[] = [];
  #started = Promise.withResolvers<void>();
  #stuck = false;
  #closed = false;

  constructor(options: PoolOptions) {
    this.#options = options;
    this.#queue = new FairQueue(options.queue ?? DEFAULT_QUEUE);
    this.#resolver = new Resolver(options.dns ?? { offline: true, servers: [] });
    // A caller that never asks for readiness learns of a failed start from its jobs.
    this.#started.promise.catch(() => {});
    for (let i = 0; i < options.size; i++) this.#spawn();
  }

  get healthy(): boolean {
    return !this.#stuck && !this.#closed;
  }

  /** Whether every worker has its next two jobs waiting already. */
  get hasBacklog(): boolean {
    let waiting = this.#queue.length;
    for (const { line } of this.#slots) waiting += line?.length ?? 0;
    return waiting >= 2 * this.#options.size;
  }

  /** Settles when the first worker can take a job, or when one cannot start. */
  ready(): Promise<void> {
    return this.#started.promise;
  }

  /** Takes over the buffer behind `bytes`. Callers take turns in the queue. Never rejects. */
  analyze(
    bytes: Uint8Array<ArrayBuffer>,
    options: AnalysisOptions & { verify?: boolean },
    caller = "",
  ): Promise<Outcome> {
    if (options.verify) return this.#verify({ bytes, options }, caller);
    // Only a verification is ever suspended.
    return this.#run({ bytes, options }, caller) as Promise<Outcome>;
  }

  /** Runs the job again after each set of answers, until it has no question left. */
  async #verify(job: Pick<JobMessage, "bytes" | "options">, caller: string): Promise<Outcome> {
    const size = job.bytes.length;
    if (this.#verifyingBytes + size > (this.#options.queue ?? DEFAULT_QUEUE).bytes) return { kind: "busy" };
    this.#verifyingBytes += size;
    const lookups = new Lookups(this.#resolver, this.#options.lookups);
    let reply = await this.#run({ ...job, progress: { answers: new Map() } }, caller);
    while (reply.kind === "suspended") {
      const { bytes, questions, progress } = reply;
      await lookups.answer(questions, progress.answers);
      reply = this.#closed ? { kind: "busy" } : await this.#run({ ...job, bytes, progress }, caller);
    }
    this.#verifyingBytes -= size;
    return reply;
  }

  #run(message: Omit<JobMessage, "deadlineMs">, caller: string): Promise<Outcome | Suspension> {
    if (!this.#slots.size) return Promise.resolve({ kind: "failed", reason: "no worker is running" });
    const deadlineMs = this.#options.deadlineMs ?? HARD_LIMITS.analysis_seconds * 1000;
    return new Promise((resolve) => {
      const job: Job = { caller, size: message.bytes.length, message: { ...message, deadlineMs }, resolve };
      const slot = this.#idle.pop();
      if (slot) this.#assign(slot, job);
      else if (this.#queue.push(job)) this.#dispatch();
      else resolve({ kind: "busy" });
    });
  }

  /** Stops the workers. Jobs still open are answered as busy, so that their callers try elsewhere. */
  close(): void {
    this.#closed = true;
    for (const slot of this.#slots) this.#retire(slot, { kind: "busy" });
    this.#flushQueue({ kind: "busy" });
  }

  #spawn(): void {
    const { entry = WORKER_MODULE, sandboxed = true } = this.#options;
    const worker = new Worker(entry, { type: "module", ...(sandboxed && { deno: { permissions: "none" } }) });
    const slot: Slot = { worker, state: "starting", job: null, isQuick: false };
    worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.#receive(slot, data);
    worker.onerror = (event) => {
      // Left alone, the error would end the process.
      event.preventDefault();
      this.#crash(slot, event.message);
    };
    this.#slots.add(slot);
  }

  #receive(slot: Slot, message: WorkerMessage): void {
    if (!this.#slots.has(slot)) return;
    if (slot.state === "abandoned") return this.#retire(slot, OVERRUN);
    if (message.kind === "needs_decoder") return void this.#sendDecoder(slot);
    if (message.kind === "ready") {
      slot.state = "serving";
      slot.line = new JobLine(message.line);
      this.#started.resolve();
    } else if (message.kind !== "suspended" && isOverrun(message)) {
      // An interruption can leave a library's state half updated.
      this.#retire(slot, message);
      return this.#spawn();
    } else this.#answer(slot, message);
    const next = slot.line!.shiftTaken();
    if (next) this.#watch(slot, next);
    else {
      this.#queue.putBack(slot.line!.recall());
      this.#idle.push(slot);
    }
    this.#dispatch();
  }

  /** Gives jobs to the idle workers, then lines up quick jobs behind quick ones. */
  #dispatch(): void {
    if (this.#idle.length > this.#queue.length) {
      for (const { line } of this.#slots) if (line?.length) this.#queue.putBack(line.recall());
    }
    while (this.#idle.length && this.#queue.length) this.#assign(this.#idle.pop()!, this.#queue.shift()!);
    for (let place = 0; place < LINE_LENGTH; place++) {
      for (const { isQuick, line } of this.#slots) {
        if (!isQuick || line!.length > place) continue;
        const job = this.#queue.shift(looksQuick);
        if (!job) return;
        line!.add(job);
      }
    }
  }

  async #sendDecoder(slot: Slot): Promise<void> {
    const wasm = await (this.#options.readDecoder ?? readDecoderFile)();
    if (this.#slots.has(slot)) slot.worker.postMessage({ wasm } satisfies DecoderMessage);
  }

  #assign(slot: Slot, job: Job): void {
    this.#watch(slot, job);
    slot.worker.postMessage(job.message, [job.message.bytes.buffer]);
  }

  /** A job that turns out slow gives back those behind it, and the watchdog takes over. */
  #watch(slot: Slot, job: Job): void {
    slot.job = job;
    slot.isQuick = looksQuick(job);
    slot.timer = setTimeout(() => {
      slot.timer = setTimeout(() => this.#abandon(slot), job.message.deadlineMs + this.#graceMs);
      slot.isQuick = false;
      this.#queue.putBack(slot.line!.recall());
      this.#dispatch();
    }, PATIENCE_MS);
  }

  #answer(slot: Slot, outcome: Outcome | Suspension): void {
    clearTimeout(slot.timer);
    slot.job?.resolve(outcome);
    slot.job = null;
    slot.isQuick = false;
  }

  /** The watchdog. The worker is left running: only a late answer can show that its core is free again. */
  #abandon(slot: Slot): void {
    this.#answer(slot, OVERRUN);
    slot.state = "abandoned";
    slot.timer = setTimeout(() => {
      this.#retire(slot, OVERRUN);
      this.#giveUp();
    }, this.#graceMs);
    this.#spawn();
  }

  #crash(slot: Slot, detail: string): void {
    if (!this.#slots.has(slot)) return;
    this.#retire(slot, { kind: "failed", reason: "the worker crashed" });
    if (slot.state === "serving") this.#spawn();
    if (slot.state !== "starting") return;
    // It has seen no mail, so its message is safe to show. Another try would fail the same way.
    const reason = `Cannot start an analysis worker: ${detail}`;
    this.#started.reject(new Error(reason));
    if (!this.#slots.size) this.#flushQueue({ kind: "failed", reason });
    this.#giveUp();
  }

  #retire(slot: Slot, outcome: Outcome): void {
    this.#answer(slot, outcome);
    this.#slots.delete(slot);
    this.#idle = this.#idle.filter((other) => other !== slot);
    slot.worker.terminate();
    this.#queue.putBack(slot.line?.close() ?? []);
    if (!this.#closed) this.#dispatch();
  }

  #flushQueue(outcome: Outcome): void {
    for (let job = this.#queue.shift(); job; job = this.#queue.shift()) job.resolve(outcome);
  }

  #giveUp(): void {
    if (this.#stuck) return;
    this.#stuck = true;
    this.#options.onStuck?.();
  }

  get #graceMs(): number {
    return this.#options.graceMs ?? DEFAULT_GRACE_MS;
  }
}

/** A verification awaits, which a job taken from the line cannot. */
function looksQuick({ size, message }: Job): boolean {
  return size < LARGE_BYTES && !message.progress;
}

function isOverrun(outcome: Outcome): boolean {
  return outcome.kind === "refused" && outcome.refusal.kind === "limit" && outcome.refusal.limit === "analysis_seconds";
}
