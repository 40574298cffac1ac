import { type DownloadOptions, type Timing, withBackOff } from "../../feeds/mod.ts";
import type { KevEntry } from "../record/types.ts";
import type { CveSettings } from "../settings.ts";
import type { RateLimiter } from "../sources/rate_limiter.ts";
import type { Batch } from "../sources/record_file.ts";
import type { CveStore } from "../store/mod.ts";
import { keepNvdCopies, noteNvdCopies } from "./nvd_copies.ts";
import type { Snapshots } from "./snapshots.ts";
import type { SourceName, SyncState, Tally } from "./state.ts";

/** One stretch of work under the lease: a whole sync, or a whole import. */
export interface Slice extends Timing, Pick<DownloadOptions, "signal" | "idleMs"> {
  store: CveStore;
  settings: CveSettings;
  nvdLimiter: RateLimiter;
  /** Asks every source, due or not. */
  isForced: boolean;
  outcomes: Map<SourceName, { tally: Tally; error: string | null; isOver: boolean }>;
  /** The NVD API's largest page, once it has refused a larger one. */
  pageSize?: number;
  /** By id, until it is known whether they are needed. */
  nvdCopies: Map<string, KevEntry>;
  snapshots: Snapshots;
  state: SyncState;
  save(): Promise<void>;
  report(message: string): void;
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
  batch: Batch,
  { slice, tally, sinceYear = slice.settings.sinceYear }: { slice: Slice; tally: Tally; sinceYear?: number },
): Promise<number> {
  const { records, unreadable } = batch;
  noteNvdCopies(slice, batch);
  const wanted = records.filter(({ id }) => Number(id.slice(4, 8)) >= sinceYear);
  const { written, skipped } = await slice.store.upsert(wanted);
  tally.read += wanted.length + unreadable;
  tally.changed += written;
  tally.skipped += skipped + unreadable;
  await slice.snapshots.noteChanges(written);
  return records.reduce((newest, { modifiedAt }) => Math.max(newest, modifiedAt ?? 0), 0);
}

/** Saves how far the run has come, after what a resumed one would not meet again. */
export async function checkpoint(slice: Slice): Promise<void> {
  await keepNvdCopies(slice);
  await slice.save();
}

/** A record dated in the future must not carry the cursor past changes that are yet to come. */
export function advanceCursor(state: SyncState, { newest, limit }: { newest: number; limit: number }): void {
  if (newest > 0) state.cursor = Math.max(state.cursor ?? 0, Math.min(newest, limit));
}
