/** The NVD API, for when the feeds fail or are off. */
import { FeedError } from "../../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import {
  allowedPageSize,
  fetchPage,
  MAX_WINDOW_MS,
  type Page,
  type PageRequest,
  type Selection,
} from "../sources/nvd_pages.ts";
import type { Run } from "./run.ts";
import { advanceCursor, checkpoint, retrying, storeBatch } from "./steps.ts";
import type { SyncState, Tally } from "./state.ts";

/** NVD shows some changes hours after the time they bear. */
const OVERLAP_MS = 6 * HOUR_MS;

/**
 * NVD sometimes announces few or no records in mid-walk. A total under `share` of the last one is such a fault, until it
 * has lasted `lastsMs` and the walk starts again. Records leave a window when they are modified, but never the whole.
 */
const COLLAPSE = { whole: { share: 0.99, lastsMs: DAY_MS }, window: { share: 0.5, lastsMs: HOUR_MS } };

type Walk = NonNullable<SyncState["walk"]>;

/** Whether neither a yearly feed nor the API has ever been read whole. */
export function isUnloaded({ feeds, isLoadedFromApi }: SyncState): boolean {
  return !isLoadedFromApi && !Object.entries(feeds).some(([name, { digest }]) => name !== "modified" && digest);
}

/** Reads the changes since the cursor, or every record when the database was never loaded. */
export async function syncApi(run: Run, tally: Tally): Promise<void> {
  const { state } = run;
  const from = startOf(state);
  if (state.walk && !isWorthResuming(state.walk, { from, now: run.now() })) delete state.walk;
  const walk = state.walk ??= { from, until: run.now().getTime(), startIndex: 0, total: 0, newest: 0 };
  while (true) {
    const window = walk.from === null ? null : { from: walk.from, to: Math.min(walk.until, walk.from + MAX_WINDOW_MS) };
    const read = () => retrying(() => readPage(run, { walk, selection: window ?? "all", tally }), { run, tally });
    let page = await read();
    // The next window would carry the cursor past this one for good, so its emptiness is checked.
    if (page.total === 0 && window && window.to < walk.until) page = await read();
    const { count, total } = page;
    // A record modified meanwhile leaves the window, and moves unread ones onto the pages already read.
    const shift = Math.max(0, walk.total - total);
    walk.startIndex = shift ? Math.max(0, walk.startIndex - shift) : walk.startIndex + count;
    walk.total = total;
    run.report(`NVD API: ${walk.startIndex} of ${total} records`);
    if (walk.startIndex >= total) {
      if (!window || window.to >= walk.until) break;
      Object.assign(walk, { from: window.to, startIndex: 0, total: 0 });
    }
    await checkpoint(run);
  }
  delete state.walk;
  if (walk.from === null && walk.newest === 0) throw new FeedError("The API returned no readable record");
  if (walk.from === null) state.isLoadedFromApi = true;
  if (state.feedlessYear) state.feedlessYear.isWalked = true;
  advanceCursor(state, { newest: walk.newest, limit: walk.until });
}

/** Null for every record. */
function startOf(state: SyncState): number | null {
  const { cursor, feedlessYear } = state;
  if (isUnloaded(state) || cursor === undefined) return null;
  return Math.min(cursor, feedlessYear?.isWalked === false ? Date.UTC(feedlessYear.year, 0) : cursor) - OVERLAP_MS;
}

function isWorthResuming(walk: Walk, { from, now }: { from: number | null; now: Date }): boolean {
  if (walk.collapsedAt && now.getTime() - walk.collapsedAt >= collapseOf(walk).lastsMs) return false;
  // A walk left in an earlier outage is of no use once the feeds have moved the cursor past it.
  return (walk.from === null) === (from === null) && (from ?? 0) <= walk.until;
}

function collapseOf({ from }: Walk): { share: number; lastsMs: number } {
  return from === null ? COLLAPSE.whole : COLLAPSE.window;
}

async function readPage(
  run: Run,
  { walk, selection, tally }: { walk: Walk; selection: Selection; tally: Tally },
): Promise<Page> {
  const page = await askApi(run, {
    selection,
    startIndex: walk.startIndex,
    async onBatch(batch) {
      run.signal.throwIfAborted();
      walk.newest = Math.max(walk.newest, await storeBatch(batch, { run, tally }));
    },
  });
  if (page.total < walk.total * collapseOf(walk).share) {
    walk.collapsedAt ??= run.now().getTime();
    throw new FeedError(`The API announced ${walk.total} records, and now ${page.total}`);
  }
  if (page.total === 0 && selection === "all") throw new FeedError("The API announces no record at all");
  delete walk.collapsedAt;
  return page;
}

/** One page, within NVD's allowance and of a size that it accepts. */
export async function askApi(
  run: Run,
  request: Pick<PageRequest, "selection" | "startIndex" | "onBatch">,
): Promise<Page> {
  const { settings: { urls, nvdApiKey: apiKey }, nvdLimiter, signal, idleMs, pageSize } = run;
  await nvdLimiter.take(signal);
  try {
    return await fetchPage(urls.nvdApi!, { ...request, signal, idleMs, apiKey, pageSize });
  } catch (error) {
    if (!(error instanceof FeedError)) throw error;
    nvdLimiter.pause(error.throttleMs);
    const allowed = allowedPageSize(error, pageSize);
    if (!allowed) throw error;
    run.pageSize = allowed;
    throw new FeedError(error.message, { isPassing: true });
  }
}
