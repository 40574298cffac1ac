import { type DownloadOptions, type Timing, withBackOff } from "../../feeds/mod.ts";
import type { CveSettings } from "../settings.ts";
import type { RateLimiter } from "../sources/rate_limiter.ts";
import type { Batch } from "../sources/record_file.ts";
import type { CveStore } from "../store/mod.ts";
import type { SourceName, SyncState, Tally } from "./state.ts";

/** What outlives a slice: the services, and what this run has done so far. */
export interface Run extends Timing {
  store: CveStore;
  settings: CveSettings;
  nvdLimiter: RateLimiter;
  /** Asks every source, due or not. */
  isForced: boolean;
  outcomes: Map<SourceName, { tally: Tally; error: string | null; isOver: boolean }>;
  /** The yearly feeds that this run has tried, with the error of those that failed. */
  years: Map<number, string | null>;
  report(message: string): void;
}

/** One stretch of work under the lease. */
export interface Slice extends Run, Pick<DownloadOptions, "signal" | "idleMs"> {
  state: SyncState;
  save(): Promise<void>;
  endsAtMs: number;
}

/** Thrown, after the state is saved, to end a slice that has used up its time. */
export class OutOfTime extends Error {}

export function endIfLate({ now, endsAtMs }: Slice): void {
  if (now().getTime() >= endsAtMs) throw new OutOfTime();
}

/** Tries again after a passing fault. The tally counts only the last try. */
export function retrying<T>(
  attempt: () => Promise<T>,
  { slice, tally, isPatient = true }: { slice: Slice; tally: Tally; isPatient?: boolean },
): Promise<T> {
  const { read, skipped } = tally;
  if (!isPatient) return attempt();
  return withBackOff(() => {
    Object.assign(tally, { read, skipped });
    return attempt();
  }, slice);
}

/** Stores the records of `sinceYear` and later. Returns the latest modification among all of them, or 0. */
export async function storeBatch(
  { records, unreadable }: Batch,
  { store, tally, sinceYear }: { store: CveStore; tally: Tally; sinceYear: number },
): Promise<number> {
  const wanted = records.filter(({ id }) => Number(id.slice(4, 8)) >= sinceYear);
  const { written, skipped } = await store.upsert(wanted);
  tally.read += wanted.length + unreadable;
  tally.changed += written;
  tally.skipped += skipped + unreadable;
  return records.reduce((newest, { modifiedAt }) => Math.max(newest, modifiedAt ?? 0), 0);
}

/** A record dated in the future must not carry the cursor past changes that are yet to come. */
export function advanceCursor(state: SyncState, { newest, limit }: { newest: number; limit: number }): void {
  if (newest > 0) state.cursor = Math.max(state.cursor ?? 0, Math.min(newest, limit));
}
