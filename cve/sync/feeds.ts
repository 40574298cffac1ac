/** The NVD bulk feeds: the yearly ones load and repair the database, and `modified` keeps it current. */
import { FeedError } from "../../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { feedAddress, FeedMismatch, fetchFeedMeta, FIRST_FEED_YEAR, openFeed } from "../sources/nvd_feed.ts";
import type { Run } from "./run.ts";
import { advanceCursor, checkpoint, retrying, storeBatch } from "./steps.ts";
import type { SyncState, Tally } from "./state.ts";

/** The `modified` feed reaches back eight days. */
const REPAIR_MS = 7 * DAY_MS;
/** NVD builds the `modified` feed about every two hours. */
const FROZEN_AFTER_MS = DAY_MS;
/** The rest doubles each time that a feed fails to match the same `.meta`. */
const MISMATCH_REST_MS = { first: HOUR_MS / 2, longest: DAY_MS };
const CHECKPOINT_ITEMS = 1000;
const REPORT_ITEMS = 5000;

/** Newest first. */
export function feedYears(sinceYear: number, now: Date): number[] {
  const last = now.getUTCFullYear();
  return Array.from({ length: last - Math.max(sinceYear, FIRST_FEED_YEAR) + 1 }, (_, age) => last - age);
}

export function dueYears({ settings, state, now, isForced }: Run): number[] {
  return feedYears(settings.sinceYear, now()).filter((year) => {
    const { digest, checkedAt = 0 } = state.feeds[year] ?? {};
    return isForced || now().getTime() - checkedAt >= (digest ? REPAIR_MS : DAY_MS);
  });
}

/** When the `modified` feed was last built, if that is too long ago for it to be current. */
export function frozenSince({ state, now }: Run): Date | null {
  const builtAt = state.feeds.modified?.builtAt;
  return builtAt !== undefined && now().getTime() - builtAt > FROZEN_AFTER_MS ? new Date(builtAt) : null;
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

export async function syncModified(run: Run, tally: Tally): Promise<void> {
  const { state } = run;
  const newest = await retrying(() => syncFeed(run, { name: "modified", tally }), { run, tally });
  if (state.cursor !== undefined && newest - state.cursor > REPAIR_MS) {
    for (const feed of Object.values(state.feeds)) feed.checkedAt = 0;
    delete state.feedlessYear;
  }
  advanceCursor(state, { newest, limit: run.now().getTime() });
  const since = frozenSince(run);
  if (since) throw new FeedError(`The feed is frozen: it was last built at ${since.toISOString()}`);
}

export async function syncYears(run: Run, tally: Tally): Promise<void> {
  const { state, now } = run;
  const failures = new Map<number, string>();
  for (const year of dueYears(run)) {
    // During an outage, waiting for each year in turn would hold up the API, which stands in for them.
    const isPatient = failures.size === 0;
    try {
      const newest = await retrying(() => syncFeed(run, { name: `${year}`, tally }), { run, tally, isPatient });
      // The feeds read later are at least as recent as the first one.
      if (state.cursor === undefined) advanceCursor(state, { newest, limit: now().getTime() });
      if (state.feedlessYear?.year === year) delete state.feedlessYear;
    } catch (error) {
      if (!(error instanceof FeedError)) throw error;
      const isNotOut = year === now().getUTCFullYear() && !state.feeds[year]?.digest && isAbsence(error);
      if (isNotOut) leaveToApi(state, year);
      if (isNotOut && now().getUTCMonth() === 0) state.feeds[year] = { digest: "", checkedAt: now().getTime() };
      else failures.set(year, error.message);
      if (error.throttleMs && !isPatient) break;
    }
    await checkpoint(run);
  }
  const [first] = failures.values();
  if (first) throw new FeedError(`${first} (failed: ${[...failures.keys()].join(", ")})`);
}

/** A 404, or a feed with no record. */
function isAbsence(error: FeedError): boolean {
  return !error.isPassing && !(error instanceof FeedMismatch);
}

function leaveToApi(state: SyncState, year: number): void {
  if (state.feedlessYear?.year === year) return;
  state.feedlessYear = { year, isWalked: false };
  // A walk through recent changes may start after New Year's Day.
  if (state.walk?.from) delete state.walk;
}

/** Reads a feed unless it is unchanged. Returns its latest modification, or 0. The caller saves the state. */
async function syncFeed(run: Run, { name, tally }: { name: string; tally: Tally }): Promise<number> {
  const { state, settings, signal, idleMs, now } = run;
  const address = feedAddress(settings.urls.nvdFeeds!, name);
  const { digest, builtAt } = await fetchFeedMeta(address, { signal, idleMs });
  const before = state.feeds[name], isNew = digest !== before?.digest;
  let newest = 0;
  if (isNew) {
    const mismatch = state.mismatches?.[name]?.digest === digest ? state.mismatches[name] : null;
    if (mismatch && !run.isForced && Math.abs(now().getTime() - mismatch.at) < mismatch.restMs) {
      const until = new Date(mismatch.at + mismatch.restMs).toISOString();
      throw new FeedMismatch(`${mismatch.message}. It is left alone until ${until}, or until its .meta changes`);
    }
    try {
      newest = await readFeed(run, { name, address, digest, tally });
    } catch (error) {
      // What was read may not have been the feed that the checkpoint names.
      if (error instanceof FeedError && !signal.aborted) delete state.partial[name];
      if (error instanceof FeedMismatch) {
        const restMs = mismatch ? Math.min(2 * mismatch.restMs, MISMATCH_REST_MS.longest) : MISMATCH_REST_MS.first;
        (state.mismatches ??= {})[name] = { digest, message: error.message, restMs, at: now().getTime() };
      }
      throw error;
    }
  }
  delete state.partial[name];
  delete state.mismatches?.[name];
  const checkedAt = now().getTime();
  // Without a date that can be true, a feed is as old as its content.
  const firstSeenAt = isNew ? checkedAt : before.builtAt ?? checkedAt;
  state.feeds[name] = { digest, checkedAt, builtAt: builtAt !== null && builtAt <= checkedAt ? builtAt : firstSeenAt };
  return newest;
}

async function readFeed(
  run: Run,
  { name, address, digest, tally }: { name: string; address: string; digest: string; tally: Tally },
): Promise<number> {
  const { state, signal, idleMs } = run;
  using feed = await openFeed(address, { signal, idleMs, digest });
  if (state.partial[name]?.build !== feed.build) {
    state.partial[name] = { build: feed.build, position: 0, readable: 0, newest: 0 };
  }
  const progress = state.partial[name];
  for await (const batch of feed.batches(progress.position)) {
    signal.throwIfAborted();
    progress.newest = Math.max(progress.newest, await storeBatch(batch, { run, tally }));
    progress.readable += batch.records.length;
    progress.position = batch.position;
    if (batch.position % REPORT_ITEMS === 0) run.report(`NVD ${name}: ${batch.position} records so far`);
    if (batch.position % CHECKPOINT_ITEMS === 0) await checkpoint(run);
  }
  if (progress.readable === 0) throw new FeedError("The feed holds no readable record", { isPassing: false });
  run.report(`NVD ${name}: ${progress.position} records`);
  return progress.newest;
}
