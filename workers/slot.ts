import type { Tables } from "../analysis/contract.ts";
import type { JobLine } from "./job_line.ts";
import type { JobMessage, Outcome, Suspension, TablesMessage } from "./messages.ts";
import { LARGE_BYTES, type Queued } from "./queue.ts";

/** A job that runs longer than this is not one to wait behind. */
const PATIENCE_MS = 25;

export interface Job extends Queued {
  message: JobMessage;
  resolve(outcome: Outcome | Suspension): void;
}

export interface Watchers {
  /** The job is not one to wait behind. */
  onSlow(slot: Slot): void;
  /** The job's deadline and the grace have passed. */
  onSilent(slot: Slot): void;
  graceMs: number;
}

/** One worker, with its job and the clock on that job. */
export class Slot {
  job: Job | null = null;
  /** Whether `job` is expected to end soon. */
  isQuick = false;
  /** Present once the worker is ready. */
  line?: JobLine<Job>;
  /** A worker reads no message while its line feeds it, so the line must run dry for new tables to arrive. */
  hasUnreadTables = false;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(readonly worker: Worker) {}

  sendTables(tables: Tables): void {
    this.worker.postMessage({ tables } satisfies TablesMessage);
    this.hasUnreadTables = true;
  }

  /** The worker gets a copy of the bytes. Were it to get stuck, nothing else could tell which message did it. */
  assign(job: Job, watchers: Watchers): void {
    this.hasUnreadTables = false;
    this.watch(job, watchers);
    const bytes = new Uint8Array(job.message.bytes);
    this.worker.postMessage({ ...job.message, bytes }, [bytes.buffer]);
  }

  /** Starts the clock on a job that the worker has. */
  watch(job: Job, { onSlow, onSilent, graceMs }: Watchers): void {
    this.job = job;
    this.isQuick = looksQuick(job);
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(() => onSilent(this), job.message.deadlineMs + graceMs);
      this.isQuick = false;
      onSlow(this);
    }, PATIENCE_MS);
  }

  answer(outcome: Outcome | Suspension): void {
    clearTimeout(this.#timer);
    // Frees the bytes now. The collector would let large messages pile up first.
    this.job?.message.bytes.buffer.transfer(0);
    this.job?.resolve(outcome);
    this.job = null;
    this.isQuick = false;
  }
}

/** A verification awaits, which a job taken from the line cannot. */
export function looksQuick({ size, message }: Job): boolean {
  return size < LARGE_BYTES && !message.progress;
}
