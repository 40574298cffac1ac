import { databaseCause } from "../storage/mod.ts";

const SUMMARY_MS = 60_000;
/** Within one summary's time. Further causes are only counted. */
export const MAX_CAUSES = 32;

/** An error's message may quote mail or a secret, so an unknown one shows only its class and stack frames. */
export function causeOf(thrown: unknown): string {
  if (!(thrown instanceof Error)) return typeof thrown;
  const { name, message, stack = "" } = thrown;
  const heading = message ? `${name}: ${message}` : name;
  return databaseCause(thrown) ?? (stack.startsWith(`${heading}\n`) ? name + stack.slice(heading.length) : name);
}

/** Prints the first failure of each cause at once, and counts its repeats for a summary. */
export class FailureLog {
  readonly #print: (line: string) => void;
  readonly #summaryMs: number;
  readonly #repeats = new Map<string, { count: number; last: string; cause: string }>();
  #others = 0;
  #timer: ReturnType<typeof setTimeout> | undefined;

  constructor({ print = (line: string) => console.error(line), summaryMs = SUMMARY_MS } = {}) {
    this.#print = print;
    this.#summaryMs = summaryMs;
  }

  /** `cause` must quote nothing: it is fixed words, or comes from `causeOf`. */
  callFailed(requestId: string, cause: string): void {
    this.#report(`call: ${cause}`, { subject: requestId, cause });
  }

  /** For the server's own work, such as "Writing the call log". */
  taskFailed(task: string, thrown: unknown): void {
    const cause = causeOf(thrown);
    this.#report(`${task}: ${cause}`, { subject: task, cause });
  }

  /** Prints the counts, after which each cause is new again. */
  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    for (const { count, last, cause } of this.#repeats.values()) {
      if (count > 0) this.#print(`${last} failed (the last of ${count} more like it): ${cause}`);
    }
    if (this.#others > 0) this.#print(`Failures of other causes: ${this.#others}`);
    this.#repeats.clear();
    this.#others = 0;
  }

  #report(kind: string, { subject, cause }: { subject: string; cause: string }): void {
    const repeats = this.#repeats.get(kind);
    if (repeats) {
      repeats.count++;
      repeats.last = subject;
    } else if (this.#repeats.size < MAX_CAUSES) {
      this.#repeats.set(kind, { count: 0, last: subject, cause });
      this.#print(`${subject} failed: ${cause}`);
    } else this.#others++;
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => this.flush(), this.#summaryMs);
    Deno.unrefTimer(Number(this.#timer));
  }
}
