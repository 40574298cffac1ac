import { REAL_TIMING, type Timing } from "../../feeds/mod.ts";
import type { CveSettings } from "../settings.ts";

/** NVD's rolling 30 seconds, and one more since its clock starts when the request arrives. */
const WINDOW_MS = 31_000;
const REQUESTS = { withKey: 50, withoutKey: 5 };

export interface RateLimiter {
  /** Takes a turn if one is free now. */
  tryTake(): boolean;
  /** Waits for a turn. */
  take(signal?: AbortSignal): Promise<void>;
  /** Gives no turn for this long, as after a 403 or a 429. */
  pause(ms: number): void;
}

/** The NVD API's allowance, which the sync and the live lookups of one process share. */
export function createNvdLimiter(
  { nvdApiKey }: Pick<CveSettings, "nvdApiKey">,
  { now, wait }: Timing = REAL_TIMING,
): RateLimiter {
  const allowed = nvdApiKey ? REQUESTS.withKey : REQUESTS.withoutKey;
  const turns: number[] = [];
  let pausedUntil = 0;

  function delayMs(): number {
    return Math.max(pausedUntil, turns.length < allowed ? 0 : turns[0] + WINDOW_MS) - now().getTime();
  }

  function tryTake(): boolean {
    if (delayMs() > 0) return false;
    if (turns.push(now().getTime()) > allowed) turns.shift();
    return true;
  }

  return {
    tryTake,
    async take(signal) {
      while (!tryTake()) await wait(delayMs(), signal);
    },
    pause(ms) {
      pausedUntil = Math.max(pausedUntil, now().getTime() + ms);
    },
  };
}
