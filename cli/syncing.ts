/** What the commands that sync or import have in common. */
import { onStopSignal } from "./stop_signals.ts";
import { printError, printProgress } from "./terminal.ts";

/** Shows progress, and on Ctrl-C frees the lease before leaving with `whenStopped`. */
export function interactive(whenStopped: string): { signal: AbortSignal; onProgress(message: string): void } {
  const stopping = new AbortController();
  onStopSignal(() => stopping.abort(new Error(whenStopped)));
  return { signal: stopping.signal, onProgress: printProgress };
}

/** A timer that is aborted wraps the reason. */
export function throwReason(error: unknown): never {
  throw error instanceof Error && error.name === "AbortError" ? error.cause ?? error : error;
}

export function failOnErrors(results: { name: string; error: string | null }[], noun: string): void {
  const failed = results.filter(({ error }) => error);
  for (const { name, error } of failed) printError(`${name}: ${error}`);
  if (failed.length) throw new Error(`${failed.length} of ${results.length} ${noun} failed.`);
}

interface LastRuns {
  succeededAt?: number;
  tally?: { read: number; changed: number; skipped: number };
  failure?: { at: number; message: string };
}

export function presentLastRuns({ succeededAt, tally, failure }: LastRuns) {
  return {
    succeeded_at: isoOf(succeededAt),
    read: tally?.read ?? null,
    changed: tally?.changed ?? null,
    skipped: tally?.skipped ?? null,
    failed_at: isoOf(failure?.at),
    error: failure?.message ?? null,
  };
}

export function isoOf(time: Date | number | null | undefined): string | null {
  return time ? new Date(time).toISOString() : null;
}
