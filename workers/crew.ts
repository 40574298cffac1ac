import type { Lists, Tables } from "../analysis/contract.ts";
import { readDecoderFile } from "./decoder_file.ts";
import { hasSpareDescriptors } from "./descriptors.ts";
import { JobLine } from "./job_line.ts";
import type { DecoderMessage, Outcome, Suspension, WorkerMessage } from "./messages.ts";
import { readModelFile } from "./model_file.ts";
import { Slot } from "./slot.ts";

/** Beside this file, in the source and in the bundle alike. */
const WORKER_MODULE = new URL(`./analysis_worker${import.meta.url.slice(-".ts".length)}`, import.meta.url);
const RETRY_MS = 250;
/** A module that has loaded before can fail to for a moment, as when descriptors run out halfway. */
const MAX_FAILED_STARTS = 20;

export interface CrewOptions {
  size: number;
  /** Runs workers with no permission at all. Deno Deploy does not offer this. */
  sandboxed?: boolean;
  /** Called when only a restart of the process can help: `size` threads spin beyond reach, or no worker can start. */
  onStuck?: () => void;
  /** Called again and again while work waits for file descriptors. */
  onShortOfDescriptors?: () => void;
  /** The worker's module. */
  entry?: URL;
  /** Gives the QR decoder's WebAssembly, when a worker first meets an image. */
  readDecoder?: typeof readDecoderFile;
}

interface CrewEvents {
  onReady(slot: Slot): void;
  onReply(slot: Slot, reply: Outcome | Suspension): void;
  onCrash(slot: Slot): void;
  /** No worker is left, and none can start. */
  onGone(reason: string): void;
}

/** Keeps the workers at strength, and counts the threads that are lost. */
export class Crew {
  /** The workers that are starting or serving. */
  readonly slots = new Set<Slot>();
  readonly #options: CrewOptions;
  readonly #events: CrewEvents;
  #tables: Tables = { model: readModelFile() };
  readonly #started = Promise.withResolvers<void>();
  /** Silent workers, each with the timer after which it counts as stuck, or null once it does. */
  readonly #abandoned = new Map<Worker, ReturnType<typeof setTimeout> | null>();
  #hasSpare = false;
  #startsLeft = 0;
  #retry?: ReturnType<typeof setTimeout>;
  #canStart = true;
  #hasGivenUp = false;

  constructor(options: CrewOptions, events: CrewEvents) {
    this.#options = options;
    this.#events = events;
    // A caller that never asks for readiness learns of a failed start from its jobs.
    this.#started.promise.catch(() => {});
    while (this.slots.size < options.size) this.#spawn();
  }

  get started(): Promise<void> {
    return this.#started.promise;
  }

  get hasGivenUp(): boolean {
    return this.#hasGivenUp;
  }

  get isGone(): boolean {
    return !this.#canStart && this.slots.size === 0;
  }

  useLists(lists: Lists): void {
    this.#tables = { ...lists, model: this.#tables.model };
    for (const slot of this.slots) if (slot.line) slot.sendTables(this.#tables);
  }

  /** Whether to keep one worker more than `size`. */
  keepSpare(isWanted: boolean): void {
    this.#hasSpare = isWanted;
    this.#replenish();
  }

  /** Ends a worker, and starts another if that leaves too few. */
  dismiss(slot: Slot): void {
    this.slots.delete(slot);
    slot.worker.terminate();
    this.#replenish();
  }

  /** Replaces a silent worker but leaves it running: only a late answer can show that its core is free again. */
  abandon(slot: Slot, { graceMs, onReturn }: { graceMs: number; onReturn(reply?: WorkerMessage): void }): void {
    const { worker } = slot;
    this.slots.delete(slot);
    const countAsStuck = () => {
      this.#abandoned.set(worker, null);
      if ([...this.#abandoned.values()].filter((timer) => timer === null).length >= this.#options.size) this.#giveUp();
    };
    this.#abandoned.set(worker, setTimeout(countAsStuck, graceMs));
    worker.onmessage = worker.onerror = (event: Event) => {
      event.preventDefault();
      this.#release(worker);
      onReturn((event as MessageEvent).data);
    };
    this.#replenish();
  }

  close(): void {
    this.#canStart = false;
    clearTimeout(this.#retry);
    for (const slot of this.slots) this.dismiss(slot);
    for (const worker of this.#abandoned.keys()) this.#release(worker);
  }

  #release(worker: Worker): void {
    clearTimeout(this.#abandoned.get(worker) ?? undefined);
    this.#abandoned.delete(worker);
    worker.terminate();
  }

  #replenish(): void {
    while (this.#canStart && !this.#retry && this.slots.size < this.#options.size + Number(this.#hasSpare)) {
      if (this.#hasDescriptors()) this.#spawn();
      else this.#retryLater();
    }
  }

  #retryLater(): void {
    this.#retry ??= setTimeout(() => {
      this.#retry = undefined;
      this.#replenish();
    }, RETRY_MS);
  }

  #hasDescriptors(): boolean {
    if (hasSpareDescriptors()) return true;
    this.#options.onShortOfDescriptors?.();
    return false;
  }

  #spawn(): void {
    const { entry = WORKER_MODULE, sandboxed = true } = this.#options;
    const slot = new Slot(new Worker(entry, { type: "module", ...(sandboxed && { deno: { permissions: "none" } }) }));
    slot.worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => this.#receive(slot, data);
    slot.worker.onerror = (event) => {
      // Left alone, the error would end the process.
      event.preventDefault();
      if (!this.slots.has(slot)) return;
      if (slot.line) this.#events.onCrash(slot);
      else this.#failStart(slot, event.message);
    };
    this.slots.add(slot);
  }

  #receive(slot: Slot, message: WorkerMessage): void {
    if (!this.slots.has(slot)) return;
    if (message.kind === "needs_decoder") return void this.#sendDecoder(slot);
    if (message.kind !== "ready") return this.#events.onReply(slot, message);
    slot.sendTables(this.#tables);
    slot.line = new JobLine(message.line);
    this.#startsLeft = MAX_FAILED_STARTS;
    this.#started.resolve();
    this.#events.onReady(slot);
  }

  async #sendDecoder(slot: Slot): Promise<void> {
    const wasm = await (this.#options.readDecoder ?? readDecoderFile)();
    if (!this.slots.has(slot)) return;
    // A worker that is told that the file is missing never asks again.
    if (!wasm && !this.#hasDescriptors()) setTimeout(() => this.#sendDecoder(slot), RETRY_MS);
    else slot.worker.postMessage({ wasm } satisfies DecoderMessage);
  }

  #failStart(slot: Slot, detail: string): void {
    if (this.#startsLeft-- > 0) {
      this.#retryLater();
      return this.dismiss(slot);
    }
    this.#canStart = false;
    this.dismiss(slot);
    // It has seen no mail, so its message is safe to show.
    const reason = `Cannot start an analysis worker: ${detail}`;
    this.#started.reject(new Error(reason));
    if (this.isGone) this.#events.onGone(reason);
    this.#giveUp();
  }

  #giveUp(): void {
    if (this.#hasGivenUp) return;
    this.#hasGivenUp = true;
    this.#options.onStuck?.();
  }
}
