import { serverBusy } from "../errors/api_error.ts";
import { free } from "../upload/body.ts";
import { growthFor } from "../upload/sizes.ts";
import type { Reply } from "./reply.ts";

const MIB = 1024 * 1024;
/** A body up to this size goes to the runtime whole, as a socket's buffer takes it. */
const WHOLE_BYTES = 128 * 1024;
const PIECE_BYTES = 64 * 1024;

export interface AnswerLimits {
  bytes: number;
  /** The share of one key. */
  bytesPerKey: number;
  /** How long a client may read nothing. */
  idleMs: number;
  /** How long it may take to read all. */
  totalMs: number;
}

/** The limits that go with a largest file of `fileBytes`. */
export function answerLimits(fileBytes?: number): AnswerLimits {
  const growth = growthFor(fileBytes);
  return { bytes: 160 * MIB * growth, bytesPerKey: 80 * MIB * growth, idleMs: 15_000, totalMs: 60_000 * growth };
}

/** Hands large answers to the runtime piece by piece. Given one whole, it would keep it for as long as the client likes. */
export class Answers {
  readonly #limits: AnswerLimits;
  readonly #heldBy = new Map<string, number>();
  #held = 0;

  constructor(limits: AnswerLimits = answerLimits()) {
    this.#limits = limits;
  }

  get held(): number {
    return this.#held;
  }

  /** The reply to send in place of `reply`. Throws `server_busy` when too much is still unread. */
  pace(reply: Reply, { key, id }: { key: string; id: string }): Reply {
    const { body } = reply;
    if (body instanceof ReadableStream || body.length <= WHOLE_BYTES) return reply;
    const bytes = typeof body === "string" ? new TextEncoder().encode(body) : body;
    if (!this.#fits(key, bytes.length)) {
      free(bytes);
      throw serverBusy({
        en: "Too many large answers are still unread. Read those under way, then send the request again.",
        fr: "Trop de réponses volumineuses restent à lire. Lisez celles en cours, puis renvoyez la requête.",
      });
    }
    const headers = { ...reply.headers, "Content-Length": String(bytes.length) };
    return { status: reply.status, headers, body: this.#stream(bytes, { key, id }) };
  }

  /** An answer may pass a limit when it is alone under it, or it could never be sent. */
  #fits(key: string, size: number): boolean {
    const fits = (held: number, limit: number) => held === 0 || held + size <= limit;
    return fits(this.#heldBy.get(key) ?? 0, this.#limits.bytesPerKey) && fits(this.#held, this.#limits.bytes);
  }

  #stream(bytes: Uint8Array<ArrayBuffer>, { key, id }: { key: string; id: string }): ReadableStream<Uint8Array> {
    const { idleMs, totalMs } = this.#limits;
    const size = bytes.length, endMs = performance.now() + totalMs;
    let sent = 0;
    let timer: ReturnType<typeof setTimeout> | undefined;
    const release = () => {
      clearTimeout(timer);
      this.#add(key, -size);
      free(bytes);
    };
    function awaitReader(controller: ReadableStreamDefaultController): void {
      clearTimeout(timer);
      timer = setTimeout(() => {
        release();
        // The runtime prints the reason, and a stack would add nothing.
        controller.error(`${id}: the answer was dropped, because the client did not read it in time.`);
      }, Math.min(idleMs, endMs - performance.now()));
    }
    this.#add(key, size);
    return new ReadableStream({
      start: awaitReader,
      pull(controller) {
        // A copy, since a view would keep the whole answer alive.
        controller.enqueue(bytes.slice(sent, sent += PIECE_BYTES));
        if (sent < size) return awaitReader(controller);
        release();
        controller.close();
      },
      cancel: release,
    }, { highWaterMark: 0 });
  }

  #add(key: string, bytes: number): void {
    const share = (this.#heldBy.get(key) ?? 0) + bytes;
    if (share > 0) this.#heldBy.set(key, share);
    else this.#heldBy.delete(key);
    this.#held += bytes;
  }
}
