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

/** A key and its calls so far. */
export interface Meter {
  key: ApiKey;
  counters: Counters;
}

/** Adds one call to every meter if all have room for it. The first is the caller's, the others its makers'. */
export function spend(meters: readonly Meter[], now: Date): Admission {
  const usage = usageOf(meters);
  // The quota comes first: waiting for the next minute would not help.
  const isOverQuota = usage.day.remaining <= 0;
  if (isOverQuota || usage.minute.remaining <= 0) {
    const { reset } = isOverQuota ? usage.day : usage.minute;
    return {
      kind: "limited",
      reason: isOverQuota ? "quota_exceeded" : "rate_limited",
      usage,
      retryAfterSeconds: Math.ceil(reset - now.getTime() / 1000),
    };
  }
  for (const { counters } of meters) {
    counters.minute.calls++;
    counters.day.calls++;
  }
  usage.minute.remaining--;
  usage.day.remaining--;
  return { kind: "admitted", key: meters[0].key, usage };
}

export function usageOf(meters: readonly Meter[]): Usage {
  let usage: Usage | undefined;
  for (const { key, counters } of meters) {
    const minute = allowance(counters.minute, key.perMinute), day = allowance(counters.day, key.perDay);
    usage = usage ? { minute: tighter(usage.minute, minute), day: tighter(usage.day, day) } : { minute, day };
  }
  return usage!;
}

function tighter(a: Allowance, b: Allowance): Allowance {
  return b.remaining < a.remaining ? b : a;
}

function allowance({ end, calls }: Window, limit: number): Allowance {
  return { limit, remaining: limit - calls, reset: end };
}
