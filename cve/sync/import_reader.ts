import { FeedError } from "../../feeds/mod.ts";
import type { Item, Reply, Request } from "./import_worker.ts";

/** Beside this file, in the source and in the bundle alike. */
const WORKER_MODULE = new URL(`./import_worker${import.meta.url.slice(-".ts".length)}`, import.meta.url);
const ITEMS_AHEAD = 4;

/** Reads an import's files, one after another, on a thread of its own. Parsing is a third of the work. */
export class ImportReader {
  readonly #worker = new Worker(WORKER_MODULE, { type: "module" });
  readonly #waiting: ((reply: Reply) => void)[] = [];
  #crash: Reply | null = null;

  constructor() {
    this.#worker.onmessage = ({ data }) => this.#waiting.shift()!(data);
    this.#worker.onerror = (event) => {
      event.preventDefault();
      this.#crash = { fault: `The reader failed: ${event.message}` };
      for (const resolve of this.#waiting.splice(0)) resolve(this.#crash);
    };
  }

  /** A fault is thrown after the items that came before it. */
  async *read(path: string, signal: AbortSignal): AsyncGenerator<Item> {
    const asked = Array.from({ length: ITEMS_AHEAD }, (_, at) => this.#ask(at === 0 ? path : null));
    while (true) {
      const reply = await asked.shift()!;
      signal.throwIfAborted();
      if ("fault" in reply) throw new FeedError(reply.fault);
      if (reply.done) return;
      asked.push(this.#ask(null));
      yield reply.value;
    }
  }

  [Symbol.dispose](): void {
    this.#worker.terminate();
  }

  #ask(request: Request): Promise<Reply> {
    if (this.#crash) return Promise.resolve(this.#crash);
    this.#worker.postMessage(request);
    return new Promise((resolve) => this.#waiting.push(resolve));
  }
}
