import { FeedError } from "./feed_error.ts";
import type { Patience } from "./timing.ts";

const RETRY_DELAYS_MS = [2000, 10_000];

/** Tries again after a passing fault. */
export async function withBackOff<T>(attempt: () => Promise<T>, { signal, wait, report }: Patience): Promise<T> {
  for (let tries = 0;; tries++) {
    try {
      return await attempt();
    } catch (error) {
      signal?.throwIfAborted();
      if (!(error instanceof FeedError && error.isPassing) || tries === RETRY_DELAYS_MS.length) throw error;
      const delayMs = Math.max(RETRY_DELAYS_MS[tries], error.throttleMs);
      report(`${error.message}. Trying again in ${Math.ceil(delayMs / 1000)} s.`);
      await wait(delayMs, signal);
    }
  }
}
