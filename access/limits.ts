import type { Admission, Allowance, ApiKey, KeyUse, Usage } from "./types.ts";

const MINUTE_SECONDS = 60;
const DAY_SECONDS = 86_400;

/** An instance whose clock is behind by less than this joins the newer window instead of reopening the older one. */
const MAX_CLOCK_SKEW_SECONDS = 60;

/** Calls that a key may make to list and revoke once its limits are spent. */
const RESERVE_PER_MINUTE = 10;

interface Window {
  /** Epoch seconds. */
  end: number;
  calls: number;
}

/** One record for each key, overwritten as the windows turn, so nothing needs to expire. */
export interface Counters {
  minute: Window;
  /** `own` leaves out the calls of the key's descendants, and includes those from its reserve. */
  day: Window & { own: number };
  /** Of the key's own last call. */
  lastUsedMs: number | null;
  /** Absent until it is drawn on. */
  reserve?: Window;
}

/** Older records do not say whose calls they hold. Those are taken for the key's own, so that it never looks idle. */
export type StoredCounters = Partial<Omit<Counters, "day">> & { minute: Window; day: Window & { own?: number } };

/** A copy of the stored counters, with the windows that have ended started afresh. */
export function currentCounters(stored: StoredCounters | null, now: Date): Counters {
  const { end, calls, own = calls }: StoredCounters["day"] = currentWindow(stored?.day, DAY_SECONDS, now);
  const counters: Counters = {
    minute: currentWindow(stored?.minute, MINUTE_SECONDS, now),
    day: { end, calls, own },
    lastUsedMs: stored && lastUseOf(stored),
  };
  if (stored?.reserve) counters.reserve = stored.reserve;
  return counters;
}

function lastUseOf({ lastUsedMs, minute }: StoredCounters): number | null {
  return lastUsedMs === undefined ? (minute.end - MINUTE_SECONDS) * 1000 : lastUsedMs;
}

function currentWindow(window: Window | undefined, length: number, now: Date): Window {
  const seconds = now.getTime() / 1000;
  const isOpen = window && window.end > seconds && window.end - length <= seconds + MAX_CLOCK_SKEW_SECONDS;
  return isOpen ? { ...window } : { end: (Math.floor(seconds / length) + 1) * length, calls: 0 };
}

export function useOf(stored: StoredCounters | null, now: Date): KeyUse {
  const { day, lastUsedMs } = currentCounters(stored, now);
  return {
    lastUsedAt: lastUsedMs === null ? null : new Date(lastUsedMs),
    callsToday: day.own,
    quotaUsedToday: day.calls,
  };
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
  return admit(meters[0], usage, now);
}

/** As `spend`, but a call that finds no room draws on the caller's reserve, which no other key can spend. */
export function spendWithReserve(meters: readonly Meter[], now: Date): Admission {
  const admission = spend(meters, now);
  if (admission.kind !== "limited") return admission;
  const { counters } = meters[0];
  const { end, calls } = currentWindow(counters.reserve, MINUTE_SECONDS, now);
  if (calls >= RESERVE_PER_MINUTE) {
    return { ...admission, reason: "rate_limited", retryAfterSeconds: Math.ceil(end - now.getTime() / 1000) };
  }
  counters.reserve = { end, calls: calls + 1 };
  return admit(meters[0], admission.usage, now);
}

function admit({ key, counters }: Meter, usage: Usage, now: Date): Admission {
  counters.day.own++;
  counters.lastUsedMs = now.getTime();
  return { kind: "admitted", key, usage };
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
