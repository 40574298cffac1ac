import { type AnalysisOptions, HARD_LIMITS, type Lists } from "../analysis/contract.ts";
import { Crew, type CrewOptions } from "./crew.ts";
import { type Outcome, OVERRUN, type Suspension } from "./messages.ts";
import { FairQueue, type QueueLimits } from "./queue.ts";
import { type Job, looksQuick, type Slot, type Watchers } from "./slot.ts";
import { StuckMessages } from "./stuck_messages.ts";
import { type Task, Verifier, type VerifierOptions } from "./verifier.ts";

const DEFAULT_QUEUE: QueueLimits = { jobs: 2048, bytes: 192 * 1024 * 1024 };
/** How long after its deadline a worker may stay silent, and again how long it then has to come back. */
const DEFAULT_GRACE_MS = 3000;
/** How many jobs may wait right behind a worker's current one. */
const LINE_LENGTH = 3;
/** How long a caller is shut out by the slow jobs of others before a spare worker starts. */
const DEFAULT_SHUT_OUT_MS = 100;
/** How long the spare worker outlives its last use. */
const DEFAULT_SPARE_MS = 60_000;

export interface PoolOptions extends CrewOptions, VerifierOptions {
  queue?: Partial<QueueLimits>;
  deadlineMs?: number;
  graceMs?: number;
  shutOutMs?: number;
  spareMs?: number;
}

export interface PoolStats {
  /** Jobs that no worker has begun. */
  waiting: number;
  workers: number;
  /** The workers that were lost, by cause. */
  restarts: { crash: number; deadline: number; silence: number };
}

/** Runs `size` analyses at once on Web Workers, and one more for a caller whom the slow jobs of others shut out. */
export class AnalysisPool {
  readonly #options: PoolOptions;
  readonly #queue: FairQueue<Job>;
  readonly #verifier: Verifier;
  readonly #crew: Crew;
  readonly #watchers: Watchers;
  readonly #stuckMessages = new StuckMessages();
  readonly #restarts = { crash: 0, deadline: 0, silence: 0 };
  #idle: Slot[] = [];
  #running = new Set<Slot>();
  #shutOutTimer?: ReturnType<typeof setTimeout>;
  #spareTimer?: ReturnType<typeof setTimeout>;
  #closed = false;

  constructor(options: PoolOptions) {
    const limits = { ...DEFAULT_QUEUE, ...options.queue };
    this.#options = options;
    this.#queue = new FairQueue(limits);
    this.#verifier = new Verifier(options, limits.bytes);
    this.#watchers = {
      graceMs: options.graceMs ?? DEFAULT_GRACE_MS,
      onSlow: (slot) => {
        this.#queue.putBack(slot.line!.recall());
        this.#dispatch();
      },
      onSilent: (slot) => this.#abandon(slot),
    };
    this.#crew = new Crew(options, {
      onReady: (slot) => this.#moveOn(slot),
      onReply: (slot, reply) => {
        // An interruption can leave a library's state half updated.
        if (isOverrun(reply)) {
          this.#restarts.deadline++;
          return this.#retire(slot, reply);
        }
        slot.answer(reply);
        this.#moveOn(slot);
      },
      onCrash: (slot) => {
        this.#restarts.crash++;
        this.#retire(slot, { kind: "failed", reason: "the worker crashed" });
      },
      onGone: (reason) => this.#answerQueued({ kind: "failed", reason }),
    });
  }

  get healthy(): boolean {
    return !this.#crew.hasGivenUp && !this.#closed;
  }

  get stats(): PoolStats {
    return { waiting: this.#waiting, workers: this.#idle.length + this.#running.size, restarts: { ...this.#restarts } };
  }

  /** Settles when the first worker can take a job, or when one cannot start. */
  ready(): Promise<void> {
    return this.#crew.started;
  }

  /** Holds for every job that is given from now on. */
  useLists(lists: Lists): void {
    this.#crew.useLists(lists);
  }

  /** Takes over the buffer behind `bytes`. Callers take turns in the queue. Never rejects. */
  analyze(
    bytes: Uint8Array<ArrayBuffer>,
    options: AnalysisOptions & { verify?: boolean },
    caller = "",
  ): Promise<Outcome> {
    if (options.verify) return this.#verifier.verify({ bytes, options }, (task) => this.#run(task, caller));
    // Only a verification is ever suspended.
    return this.#run({ bytes, options }, caller) as Promise<Outcome>;
  }

  /** Stops the workers. Jobs still open are answered as busy, so that their callers try elsewhere. */
  close(): void {
    this.#closed = true;
    clearTimeout(this.#shutOutTimer);
    clearTimeout(this.#spareTimer);
    for (const slot of this.#crew.slots) this.#relieve(slot, { kind: "busy" });
    this.#crew.close();
    this.#answerQueued({ kind: "busy" });
  }

  #run(task: Task, caller: string): Promise<Outcome | Suspension> {
    if (this.#closed) return Promise.resolve({ kind: "busy" });
    if (this.#crew.isGone) return Promise.resolve({ kind: "failed", reason: "no worker is running" });
    if (this.#stuckMessages.has(task.bytes)) return Promise.resolve(OVERRUN);
    const deadlineMs = this.#options.deadlineMs ?? HARD_LIMITS.analysis_seconds * 1000;
    return new Promise((resolve) => {
      const job: Job = { caller, size: task.bytes.length, message: { ...task, deadlineMs }, resolve };
      if (this.#openings > 0) this.#assign(job);
      else if (this.#queue.push(job)) this.#dispatch();
      else resolve({ kind: "busy" });
    });
  }

  get #waiting(): number {
    let waiting = this.#queue.length;
    for (const { line } of this.#running) waiting += line!.length;
    return waiting;
  }

  /** How many jobs of any caller can start now. */
  get #openings(): number {
    return Math.min(this.#idle.length, this.#options.size - this.#running.size);
  }

  #moveOn(slot: Slot): void {
    const next = slot.line!.shiftTaken();
    if (next) slot.watch(next, this.#watchers);
    else {
      this.#queue.putBack(slot.line!.recall());
      this.#running.delete(slot);
      this.#idle.push(slot);
    }
    this.#dispatch();
  }

  /** Gives jobs to the idle workers, then lines up quick jobs behind quick ones. */
  #dispatch(): void {
    if (this.#openings > this.#queue.length) this.#recallLines();
    while (this.#openings > 0 && this.#queue.length) this.#assign(this.#queue.shift()!);
    this.#serveShutOut();
    // Through a line, one caller's jobs could come to hold the spare as well.
    if (this.#running.size > this.#options.size) return;
    for (let place = 0; place < LINE_LENGTH; place++) {
      for (const { isQuick, hasUnreadTables, line } of this.#running) {
        if (!isQuick || hasUnreadTables || line!.length > place) continue;
        const job = this.#queue.shift(looksQuick);
        if (!job) return;
        line!.add(job);
      }
    }
  }

  #assign(job: Job): void {
    const slot = this.#idle.pop()!;
    this.#running.add(slot);
    slot.assign(job, this.#watchers);
  }

  #recallLines(): void {
    for (const { line } of this.#running) if (line!.length) this.#queue.putBack(line!.recall());
  }

  /** The next job of a caller who has no worker, while others hold them all with slow jobs. */
  #findShutOut(): Job | undefined {
    if (this.#running.size !== this.#options.size || this.#queue.length === 0) return;
    for (const { isQuick } of this.#running) if (isQuick) return;
    return this.#queue.nextBesides(new Set([...this.#running].map(({ job }) => job!.caller)));
  }

  /** A slow job cannot be told beforehand, nor paused. Keeping a worker free instead would idle a core under one caller. */
  #serveShutOut(): void {
    const job = this.#findShutOut();
    if (!job) return;
    if (this.#idle.length > 0) {
      this.#queue.take(job);
      this.#assign(job);
      return this.#keepSpare();
    }
    this.#shutOutTimer ??= setTimeout(() => {
      this.#shutOutTimer = undefined;
      if (this.#findShutOut() === job) this.#keepSpare();
      else this.#serveShutOut();
    }, this.#options.shutOutMs ?? DEFAULT_SHUT_OUT_MS);
  }

  #keepSpare(): void {
    this.#crew.keepSpare(true);
    clearTimeout(this.#spareTimer);
    this.#spareTimer = setTimeout(() => {
      const isSurplus = this.#crew.slots.size > this.#options.size;
      if (isSurplus && this.#idle.length === 0) return this.#keepSpare();
      this.#crew.keepSpare(false);
      if (isSurplus) this.#retire(this.#idle[0], { kind: "busy" });
    }, this.#options.spareMs ?? DEFAULT_SPARE_MS);
  }

  /** The watchdog. Copies of the message get the same answer, or each would take another worker. */
  #abandon(slot: Slot): void {
    this.#restarts.silence++;
    const digest = this.#stuckMessages.add(slot.job!.message.bytes);
    this.#relieve(slot, OVERRUN);
    this.#recallLines();
    this.#answerQueued(OVERRUN, ({ message }) => this.#stuckMessages.has(message.bytes));
    this.#crew.abandon(slot, {
      graceMs: this.#watchers.graceMs,
      // An analysis that met its deadline shows that the machine paused, and that the message is not to blame.
      onReturn: (reply) => reply?.kind === "analysed" && this.#stuckMessages.forget(digest),
    });
    this.#dispatch();
  }

  #retire(slot: Slot, outcome: Outcome | Suspension): void {
    this.#relieve(slot, outcome);
    this.#crew.dismiss(slot);
    if (this.#crew.isGone) this.#answerQueued({ kind: "failed", reason: "no worker is running" });
    this.#dispatch();
  }

  /** Answers for a worker that will get no more jobs, and takes back its line. */
  #relieve(slot: Slot, outcome: Outcome | Suspension): void {
    slot.answer(outcome);
    this.#running.delete(slot);
    this.#idle = this.#idle.filter((other) => other !== slot);
    this.#queue.putBack(slot.line?.close() ?? []);
  }

  #answerQueued(outcome: Outcome, applies: (job: Job) => boolean = () => true): void {
    for (const job of this.#queue.jobs().filter(applies)) {
      this.#queue.take(job);
      job.resolve(outcome);
    }
  }
}

function isOverrun(reply: Outcome | Suspension): boolean {
  return reply.kind === "refused" && reply.refusal.kind === "limit" && reply.refusal.limit === "analysis_seconds";
}
