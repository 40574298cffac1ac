import { withDeadline } from "../storage/mod.ts";
import { messageOf, printError } from "./terminal.ts";

/** How long the calls in flight may take before their connections are closed with the others. */
const CALLS_WAIT_MS = 3000;
/** For the last answers to be written, and again for the closed sockets to be freed. */
const SETTLE_MS = 100;
const MAX_TRIES = 50;
/** Closing connections on request more often would not help: something else holds the descriptors. */
const SHED_GAP_MS = 5000;

interface PortOptions {
  /** Starts a server, on the port that the first one got. Aborting the signal closes all its connections. */
  open(options: { port?: number; signal: AbortSignal }): Deno.HttpServer<Deno.NetAddr>;
  /** Settles when no call is in flight. */
  idle(): Promise<void>;
}

/**
 * Keeps a port served. `Deno.serve` stops listening for good when it runs out of file descriptors, and cannot close one
 * stalled connection. So they are all closed, and a new server takes the port.
 */
export class Port {
  readonly number: number;
  readonly #options: PortOptions;
  readonly #lost = Promise.withResolvers<Error>();
  #connections = new AbortController();
  #server: Deno.HttpServer<Deno.NetAddr>;
  #state: "open" | "reopening" | "closed" = "open";
  #reopenedAtMs = -Infinity;

  constructor(options: PortOptions) {
    this.#options = options;
    this.#server = this.#open();
    this.number = this.#server.addr.port;
  }

  /** Gives the reason, if the port cannot be opened again. */
  get lost(): Promise<Error> {
    return this.#lost.promise;
  }

  /** Frees the descriptors that connections hold. */
  shed(): void {
    if (performance.now() - this.#reopenedAtMs > SHED_GAP_MS) this.#reopen("Too few file descriptors are left");
  }

  async shutdown(): Promise<void> {
    const wasOpen = this.#state === "open";
    this.#state = "closed";
    await (wasOpen ? this.#server.shutdown() : this.#options.idle());
  }

  #open(port?: number): Deno.HttpServer<Deno.NetAddr> {
    this.#connections = new AbortController();
    const server = this.#options.open({ port, signal: this.#connections.signal });
    server.finished.catch((error) => {
      if (server === this.#server) this.#reopen(messageOf(error));
    });
    return server;
  }

  async #reopen(cause: string): Promise<void> {
    if (this.#state !== "open") return;
    this.#state = "reopening";
    printError(`${cause}. Closing every connection, then listening again.`);
    await withDeadline(this.#options.idle(), CALLS_WAIT_MS).catch(() => {});
    await pause();
    this.#connections.abort();
    for (let tries = 1; await pause(), this.#state === "reopening"; tries++) {
      try {
        this.#server = this.#open(this.number);
        this.#state = "open";
        this.#reopenedAtMs = performance.now();
        // Another round of this loop could take over a later reopening, and leave its connections open.
        return;
      } catch (error) {
        if (tries < MAX_TRIES) continue;
        return this.#lost.resolve(new Error(`Cannot listen on port ${this.number} again: ${messageOf(error)}`));
      }
    }
  }
}

function pause(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, SETTLE_MS));
}
