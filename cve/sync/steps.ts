/** What every source does in a run. */
import { withBackOff } from "../../feeds/mod.ts";
import type { Batch } from "../sources/record_file.ts";
import { keepNvdCopies, noteNvdCopies } from "./nvd_copies.ts";
import type { Run } from "./run.ts";
import type { SyncState, Tally } from "./state.ts";

/** Tries again after a passing fault. The tally counts only the last try. */
export function retrying<T>(
  attempt: () => Promise<T>,
  { run, tally, isPatient = true }: { run: Run; tally: Tally; isPatient?: boolean },
): Promise<T> {
  const { read, skipped } = tally;
  if (!isPatient) return attempt();
  return withBackOff(() => {
    Object.assign(tally, { read, skipped });
    return attempt();
  }, run);
}

/** Stores the records of `sinceYear` and later. Returns the latest modification among all of them, or 0. */
export async function storeBatch(
  batch: Batch,
  { run, tally, sinceYear = run.settings.sinceYear }: { run: Run; tally: Tally; sinceYear?: number },
): Promise<number> {
  const { records, unreadable } = batch;
  noteNvdCopies(run, batch);
  const wanted = records.filter(({ id }) => Number(id.slice(4, 8)) >= sinceYear);
  const { written, skipped } = await run.store.upsert(wanted);
  tally.read += wanted.length + unreadable;
  tally.changed += written;
  tally.skipped += skipped + unreadable;
  await run.snapshots.noteChanges(written);
  return records.reduce((newest, { modifiedAt }) => Math.max(newest, modifiedAt ?? 0), 0);
}

/** Saves how far the run has come, after what a resumed one would not meet again. */
export async function checkpoint(run: Run): Promise<void> {
  await keepNvdCopies(run);
  await run.save();
}

/** A record dated in the future must not carry the cursor past changes that are yet to come. */
export function advanceCursor(state: SyncState, { newest, limit }: { newest: number; limit: number }): void {
  if (newest > 0) state.cursor = Math.max(state.cursor ?? 0, Math.min(newest, limit));
}
