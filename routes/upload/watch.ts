/** Times out many waits with one timer. It counts ticks, so a pause of the process is not held against a client. */
export class Watch {
  readonly #tickMs: number;
  /** For each wait, what ends it and the time when that is due. */
  readonly #due = new Map<(late: null) => void, number>();
  #timer: ReturnType<typeof setInterval> | undefined;
  #nowMs = 0;

  constructor(tickMs: number) {
    this.#tickMs = tickMs;
  }

  /** Advances only while something is watched. */
  get nowMs(): number {
    return this.#nowMs;
  }

  /** Settles as `work` does, or with null once `limitMs` have passed. */
  within<T>(work: Promise<T>, limitMs: number): Promise<T | null> {
    return new Promise((resolve, reject) => {
      this.#due.set(resolve, this.#nowMs + limitMs);
      this.#timer ??= this.#start();
      work.then((value) => {
        this.#due.delete(resolve);
        resolve(value);
      }, (error) => {
        this.#due.delete(resolve);
        reject(error);
      });
    });
  }

  #start(): ReturnType<typeof setInterval> {
    const timer = setInterval(() => this.#tick(), this.#tickMs);
    Deno.unrefTimer(Number(timer));
    return timer;
  }

  #tick(): void {
    this.#nowMs += this.#tickMs;
    for (const [expire, dueMs] of this.#due) {
      if (dueMs >= this.#nowMs) continue;
      this.#due.delete(expire);
      expire(null);
    }
    if (this.#due.size > 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}
