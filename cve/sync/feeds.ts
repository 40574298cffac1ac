/** The NVD bulk feeds: the yearly ones load and repair the database, and `modified` keeps it current. */
import { FeedError } from "../../feeds/mod.ts";
import { DAY_MS } from "../../time.ts";
import { feedAddress, fetchFeedDigest, FIRST_FEED_YEAR, openFeed } from "../sources/nvd_feed.ts";
import { advanceCursor, endIfLate, retrying, type Slice, storeBatch } from "./slice.ts";
import type { SyncState, Tally } from "./state.ts";

/** The `modified` feed reaches back eight days. */
const REPAIR_MS = 7 * DAY_MS;
const CHECKPOINT_ITEMS = 1000;
const REPORT_ITEMS = 5000;

/** Newest first. */
export function feedYears(sinceYear: number, now: Date): number[] {
  const last = now.getUTCFullYear();
  return Array.from({ length: last - Math.max(sinceYear, FIRST_FEED_YEAR) + 1 }, (_, age) => last - age);
}

export function dueYears({ settings, state, now, isForced }: Slice): number[] {
  return feedYears(settings.sinceYear, now())
    .filter((year) => isForced || now().getTime() - (state.feeds[year]?.checkedAt ?? 0) >= REPAIR_MS);
}

/** After EMLSCOPE_CVE_SINCE is lowered, what was read with the old value lacks records. */
export function applySinceYear(state: SyncState, sinceYear: number): void {
  if (sinceYear < (state.sinceYear ?? 0)) {
    delete state.feeds.modified;
    delete state.feeds[FIRST_FEED_YEAR];
    delete state.walk;
    state.partial = {};
    state.isLoadedFromApi = false;
  }
  state.sinceYear = sinceYear;
}

export async function syncModified(slice: Slice, tally: Tally): Promise<void> {
  const { state } = slice;
  const newest = await retrying(() => syncFeed(slice, { name: "modified", tally }), { slice, tally });
  if (state.cursor !== undefined && newest - state.cursor > REPAIR_MS) {
    for (const feed of Object.values(state.feeds)) feed.checkedAt = 0;
  }
  advanceCursor(state, { newest, limit: slice.now().getTime() });
}

export async function syncYears(slice: Slice, tally: Tally): Promise<void> {
  const { state, years, now } = slice;
  for (const year of dueYears(slice).filter((year) => !years.has(year))) {
    // During an outage, waiting for each year in turn would hold up the other sources.
    const isPatient = !years.values().some(Boolean);
    try {
      const newest = await retrying(() => syncFeed(slice, { name: `${year}`, tally }), { slice, tally, isPatient });
      // The feeds read later are at least as recent as the first one.
      if (state.cursor === undefined) advanceCursor(state, { newest, limit: now().getTime() });
      years.set(year, null);
    } catch (error) {
      if (!(error instanceof FeedError)) throw error;
      const isNotOutYet = !error.isPassing && year === now().getUTCFullYear() && now().getUTCMonth() === 0;
      if (isNotOutYet) state.feeds[year] ??= { digest: "", checkedAt: 0 };
      years.set(year, isNotOutYet ? null : error.message);
      if (error.throttleMs && !isPatient) break;
    }
    await slice.save();
    endIfLate(slice);
  }
  const failures = [...years].filter(([, message]) => message);
  if (failures.length) throw new FeedError(`${failures[0][1]} (failed: ${failures.map(([year]) => year).join(", ")})`);
}

/** Reads a feed unless it is unchanged. Returns its latest modification, or 0. The caller saves the state. */
async function syncFeed(slice: Slice, { name, tally }: { name: string; tally: Tally }): Promise<number> {
  const { state, settings, signal, idleMs, now } = slice;
  const address = feedAddress(settings.urls.nvdFeeds!, name);
  const digest = await fetchFeedDigest(address, { signal, idleMs });
  let newest = 0;
  if (digest !== state.feeds[name]?.digest) {
    try {
      newest = await readFeed(slice, { name, address, digest, tally });
    } catch (error) {
      // What was read may not have been the feed that the checkpoint names.
      if (error instanceof FeedError && !signal.aborted) delete state.partial[name];
      throw error;
    }
  }
  delete state.partial[name];
  state.feeds[name] = { digest, checkedAt: now().getTime() };
  return newest;
}

async function readFeed(
  slice: Slice,
  { name, address, digest, tally }: { name: string; address: string; digest: string; tally: Tally },
): Promise<number> {
  const { state, store, settings: { sinceYear }, signal, idleMs, now } = slice;
  const startedMs = now().getTime();
  using feed = await openFeed(address, { signal, idleMs, digest });
  if (state.partial[name]?.build !== feed.build) {
    state.partial[name] = { build: feed.build, position: 0, readable: 0, newest: 0 };
  }
  const progress = state.partial[name], resumedAt = progress.position;
  for await (const batch of feed.batches(resumedAt)) {
    signal.throwIfAborted();
    // Getting back to the checkpoint is not charged to the slice, or a slow link would never get past it.
    if (resumedAt > 0 && progress.position === resumedAt) slice.endsAtMs += now().getTime() - startedMs;
    progress.newest = Math.max(progress.newest, await storeBatch(batch, { store, tally, sinceYear }));
    progress.readable += batch.records.length;
    progress.position = batch.position;
    if (batch.position % REPORT_ITEMS === 0) slice.report(`NVD ${name}: ${batch.position} records so far`);
    if (batch.position % CHECKPOINT_ITEMS !== 0) continue;
    await slice.save();
    endIfLate(slice);
  }
  if (progress.readable === 0) throw new FeedError("The feed holds no readable record", { isPassing: false });
  slice.report(`NVD ${name}: ${progress.position} records`);
  return progress.newest;
}
