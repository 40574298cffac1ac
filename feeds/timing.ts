import { setTimeout as sleep } from "node:timers/promises";

export interface Timing {
  now(): Date;
  /** Rejects when the signal aborts. */
  wait(ms: number, signal?: AbortSignal): Promise<void>;
}

export const REAL_TIMING: Timing = { now: () => new Date(), wait: (ms, signal) => sleep(ms, undefined, { signal }) };

/** What a long task needs to wait, to be stopped, and to say what it waits for. */
export interface Patience extends Timing {
  signal?: AbortSignal;
  report(message: string): void;
}
