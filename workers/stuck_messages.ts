import { createHash } from "node:crypto";

const MAX_MESSAGES = 1024;

/** The latest messages that left a worker stuck. Only a message of exactly such a size is ever hashed. */
export class StuckMessages {
  readonly #limit: number;
  /** Sizes by digest, oldest first. */
  readonly #known = new Map<string, number>();
  #sizes = new Set<number>();

  constructor(limit: number = MAX_MESSAGES) {
    this.#limit = limit;
  }

  has(bytes: Uint8Array): boolean {
    return this.#sizes.has(bytes.length) && this.#known.has(digestOf(bytes));
  }

  /** Returns the digest, which `forget` takes. */
  add(bytes: Uint8Array): string {
    const digest = digestOf(bytes);
    this.#known.set(digest, bytes.length);
    this.#sizes.add(bytes.length);
    if (this.#known.size > this.#limit) this.forget(this.#known.keys().next().value!);
    return digest;
  }

  forget(digest: string): void {
    this.#known.delete(digest);
    this.#sizes = new Set(this.#known.values());
  }
}

function digestOf(bytes: Uint8Array): string {
  return createHash("sha256").update(bytes).digest("base64");
}
