/** Finds one CVE: in the store while that is fresh, else at the public sources. */
import { withDeadline } from "../storage/mod.ts";
import type { Enricher } from "./enricher.ts";
import type { Cve } from "./present/mod.ts";
import { mergeOrigins } from "./record/merge.ts";
import type { CveFacts, SourceRecord } from "./record/types.ts";
import type { CveSettings } from "./settings.ts";
import { askInTurn, liveSources, SOURCE_REST_MS } from "./sources/live.ts";
import type { RateLimiter } from "./sources/rate_limiter.ts";
import type { CveStore } from "./store/mod.ts";

const FRESH_MS = 48 * 3_600_000;
const SOURCE_TIMEOUT_MS = 4000;
/** How long the sources' last word on an id stands. A record found unchanged is not rewritten, so KV cannot tell. */
const REMEMBER_MS = { stored: FRESH_MS, absent: 60_000, unknown: SOURCE_REST_MS };
const MAX_REMEMBERED = 10_000;
export const MAX_LOOKUPS_IN_FLIGHT = 16;

export type LookupResult =
  | { kind: "found"; source: Cve["source"]; facts: CveFacts }
  | { kind: "not_found" }
  | { kind: "unavailable" };

interface LookupOptions {
  store: Pick<CveStore, "get" | "upsert" | "withOverlays" | "refreshedAt">;
  settings: CveSettings;
  nvdLimiter: Pick<RateLimiter, "tryTake" | "pause">;
  enricher?: Pick<Enricher, "start" | "skip">;
  now?: () => Date;
  /** For each source. */
  timeoutMs?: number;
  warn?: (message: string) => void;
}

type Outcome = keyof typeof REMEMBER_MS;
type Fetched = CveFacts | "absent" | "unknown";

/** The function takes an id as `parseCveId` returns it. */
export function createLookup(
  {
    store,
    settings,
    nvdLimiter,
    enricher,
    now = () => new Date(),
    timeoutMs = SOURCE_TIMEOUT_MS,
    warn = console.error,
  }: LookupOptions,
): (id: string) => Promise<LookupResult> {
  const askSources = askInTurn(liveSources({ settings, nvdLimiter, timeoutMs }), { now, warn });
  const inFlight = new Map<string, Promise<Fetched>>();
  const memory = new Map<string, { outcome: Outcome; until: number }>();
  const nowMs = () => now().getTime();

  function remember(id: string, outcome: Outcome): void {
    memory.delete(id);
    memory.set(id, { outcome, until: nowMs() + REMEMBER_MS[outcome] });
    if (memory.size > MAX_REMEMBERED) memory.delete(memory.keys().next().value!);
  }

  function recall(id: string): Outcome | null {
    const entry = memory.get(id);
    return entry && nowMs() < entry.until ? entry.outcome : null;
  }

  async function isFresh({ id, updatedAt }: CveFacts): Promise<boolean> {
    const syncedAt = (await store.refreshedAt())?.getTime() ?? 0;
    return nowMs() - Math.max(updatedAt, syncedAt) < FRESH_MS || recall(id) === "stored";
  }

  /** The caller gets the record even when it cannot be stored. */
  async function keep(record: SourceRecord): Promise<CveFacts> {
    const { id, origin } = record;
    if (origin === "program") enricher?.skip(id);
    try {
      const { skipped } = await withDeadline(store.upsert([record]));
      const facts = skipped ? null : await store.get(id);
      if (facts && !facts.isStub) {
        remember(id, "stored");
        return facts;
      }
    } catch (error) {
      warn(`Cannot store ${id}: ${error}`);
    }
    return await store.withOverlays(mergeOrigins({ id, updatedAt: nowMs(), [origin]: record }));
  }

  async function fetchAndKeep(id: string): Promise<Fetched> {
    const answer = await askSources(id);
    if (typeof answer !== "string") return await keep(answer);
    if (answer === "absent") enricher?.skip(id);
    remember(id, answer);
    return answer;
  }

  function fetchOnce(id: string): Fetched | Promise<Fetched> {
    const outcome = recall(id);
    if (outcome === "absent" || outcome === "unknown") return outcome;
    if (!inFlight.has(id) && inFlight.size < MAX_LOOKUPS_IN_FLIGHT) {
      inFlight.set(id, fetchAndKeep(id).finally(() => inFlight.delete(id)));
    }
    return inFlight.get(id) ?? "unknown";
  }

  async function find(id: string): Promise<LookupResult> {
    const stored = await store.get(id);
    if (stored && !stored.isStub && await isFresh(stored)) return { kind: "found", source: "database", facts: stored };
    const fetched = await fetchOnce(id);
    if (typeof fetched !== "string") return { kind: "found", source: "live", facts: fetched };
    if (stored?.isStub) return { kind: "found", source: "database", facts: stored };
    // A published record is rejected, never deleted, so a stored copy outweighs even "absent".
    if (stored) return { kind: "found", source: "stale", facts: stored };
    return { kind: fetched === "absent" ? "not_found" : "unavailable" };
  }

  return async (id) => {
    const result = await find(id);
    // A stale answer or a stub means that the CVE Program has just been asked in vain.
    if (result.kind === "found" && result.source !== "stale" && !result.facts.isStub) enricher?.start(id);
    return result;
  };
}
