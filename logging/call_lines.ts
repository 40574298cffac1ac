/** About 5,000 lines. While the reader is further behind, new ones are dropped and counted. */
export const MAX_WAITING_CHARACTERS = 1024 * 1024;

export interface LoggedCall {
  at: Date;
  id: string;
  /** The route's pattern, never the URL. */
  route: string | null;
  method: string;
  status: number;
  durationMs: number;
  /** Only of a key whose secret was right. */
  keyPrefix: string | null;
}

interface Output {
  write(bytes: Uint8Array): Promise<number>;
}

/** HTTP lets a caller make up a method. */
const METHODS = new Set(["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS", "TRACE", "CONNECT"]);

/** Writes one line of JSON for each call. No call waits for the reader, as it would with `console.log`. */
export class CallLines {
  readonly #output: Output;
  readonly #warn: (message: string) => void;
  #waiting = "";
  /** Kept through a failed write, so that no line is torn. */
  #unwritten = new Uint8Array();
  #writing: Promise<void> | null = null;
  #dropped = 0;
  #isFailing = false;

  constructor(output: Output, { warn }: { warn: (message: string) => void }) {
    this.#output = output;
    this.#warn = warn;
  }

  record({ at, id, route, method, status, durationMs, keyPrefix }: LoggedCall): void {
    if (this.#waiting.length >= MAX_WAITING_CHARACTERS) this.#dropped++;
    else {
      this.#waiting += JSON.stringify({
        time: at.toISOString(),
        request_id: id,
        route,
        method: METHODS.has(method) ? method : "OTHER",
        status,
        duration_ms: Math.round(durationMs * 10) / 10,
        key_prefix: keyPrefix,
      }) + "\n";
    }
    this.flush();
  }

  /** Settles when every line is written, or a write has failed. Never rejects. */
  flush(): Promise<void> {
    if (this.#isBehind) this.#writing ??= this.#write();
    return this.#writing ?? Promise.resolve();
  }

  get #isBehind(): boolean {
    return this.#unwritten.length > 0 || this.#waiting !== "";
  }

  async #write(): Promise<void> {
    // Calls that end together share a write.
    await Promise.resolve();
    try {
      while (this.#isBehind) {
        if (this.#unwritten.length === 0) {
          this.#unwritten = new TextEncoder().encode(this.#waiting);
          this.#waiting = "";
        }
        this.#unwritten = this.#unwritten.subarray(await this.#output.write(this.#unwritten));
        this.#isFailing = false;
      }
      if (this.#dropped > 0) this.#warn(`Standard output fell behind. Calls left out of its log: ${this.#dropped}`);
      this.#dropped = 0;
    } catch (error) {
      if (!this.#isFailing) this.#warn(`Cannot log calls to standard output: ${error}`);
      this.#isFailing = true;
    }
    this.#writing = null;
  }
}
