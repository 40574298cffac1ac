import type { Admission, Allowance, ApiKey, Usage } from "./types.ts";

const MINUTE_SECONDS = 60;
const DAY_SECONDS = 86_400;

/** An instance whose clock is behind by less than this joins the newer window instead of reopening the older one. */
const MAX_CLOCK_SKEW_SECONDS = 60;

interface Window {
  /** Epoch seconds. */
  end: number;
  calls: number;
}

/** One record for each key, overwritten as the windows turn, so nothing needs to expire. */
export interface Counters {
  minute: Window;
  day: Window;
}

/** A copy of the stored counters, with the windows that have ended started afresh. */
export function currentCounters(stored: Counters | null, now: Date): Counters {
  const seconds = now.getTime() / 1000;
  function current(window: Window | undefined, length: number): Window {
    const isOpen = window && window.end > seconds && window.end - length <= seconds + MAX_CLOCK_SKEW_SECONDS;
    return isOpen ? { ...window } : { end: (Math.floor(seconds / length) + 1) * length, calls: 0 };
  }
  return { minute: current(stored?.minute, MINUTE_SECONDS), day: current(stored?.day, DAY_SECONDS) };
}

/** Adds one call to `counters` if the key has room for it. */
export function spend(counters: Counters, { key, now }: { key: ApiKey; now: Date }): Admission {
  // The quota comes first: waiting for the next minute would not help.
  const isOverQuota = counters.day.calls >= key.perDay;
  if (isOverQuota || counters.minute.calls >= key.perMinute) {
    const { end } = isOverQuota ? counters.day : counters.minute;
    return {
      kind: "limited",
      reason: isOverQuota ? "quota_exceeded" : "rate_limited",
      usage: usageOf(counters, key),
      retryAfterSeconds: Math.ceil(end - now.getTime() / 1000),
    };
  }
  counters.minute.calls++;
  counters.day.calls++;
  return { kind: "admitted", key, usage: usageOf(counters, key) };
}

function usageOf({ minute, day }: Counters, key: ApiKey): Usage {
  return { minute: allowance(minute, key.perMinute), day: allowance(day, key.perDay) };
}

function allowance({ end, calls }: Window, limit: number): Allowance {
  return { limit, remaining: limit - calls, reset: end };
}
