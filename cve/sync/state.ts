/** What the sync remembers between runs. Times are epoch milliseconds. */
import { withRetries } from "../../storage/mod.ts";

export const LEASE_KEY = ["cve", "sync", "lease"];
export const STATE_KEY = ["cve", "sync", "state"];

export const SOURCE_NAMES = [
  "kev",
  "nvd_kev",
  "nvd_modified",
  "nvd_years",
  "nvd_api",
  "epss",
  "poc",
  "refill",
  "import",
] as const;
export type SourceName = typeof SOURCE_NAMES[number];

export interface Tally {
  read: number;
  changed: number;
  /** Unreadable, or too large to store. */
  skipped: number;
}

export interface SourceState {
  succeededAt?: number;
  /** Of the last run that read anything. */
  tally?: Tally;
  /** Cleared by a success. */
  failure?: { at: number; message: string };
  etag?: string | null;
}

/** `nvd` is a table to which NVD's copies were added. */
export type KevOrigin = "cisa" | "mirror" | "import" | "nvd";

export interface SyncState {
  sources: Partial<Record<SourceName, SourceState>>;
  /** Where the KEV table last came from, and the date that its catalogue bears. */
  kev?: { origin: KevOrigin; releasedAt?: number | null };
  /** The feeds that were read whole, by name. */
  feeds: Record<string, { digest: string; checkedAt: number; builtAt?: number }>;
  /** The feeds that did not match their `.meta`, by name. */
  mismatches?: Record<string, { digest: string; message: string; restMs: number; at: number }>;
  /** The current year while it has no feed, and whether the API has given its records instead. */
  feedlessYear?: { year: number; isWalked: boolean };
  /** The feeds that were left midway, by name. */
  partial: Record<string, { build: string; position: number; readable: number; newest: number }>;
  /** Every change up to this time is stored. It comes from the data, never from the clock. */
  cursor?: number;
  /** A walk through the NVD API that was left midway. Without `from`, it covers every record. */
  walk?: {
    from: number | null;
    until: number;
    startIndex: number;
    total: number;
    newest: number;
    collapsedAt?: number;
  };
  isLoadedFromApi?: boolean;
  sinceYear?: number;
  /** The refill of records of format 1. Absent until they have been looked for, and null once none is left. */
  refill?: { wasLoaded: boolean; lastId?: string; failedRuns: number } | null;
}

export async function readState(kv: Deno.Kv): Promise<SyncState> {
  return (await withRetries(() => kv.get<SyncState>(STATE_KEY))).value ?? { sources: {}, feeds: {}, partial: {} };
}

export function emptyTally(): Tally {
  return { read: 0, changed: 0, skipped: 0 };
}

export function noteSuccess(state: SyncState, name: SourceName, { at, tally }: { at: Date; tally: Tally }): void {
  const { failure: _, ...before } = state.sources[name] ?? {};
  state.sources[name] = { ...before, succeededAt: at.getTime(), ...tally.read > 0 && { tally } };
}
