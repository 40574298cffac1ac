/** The NVD API, for when the feeds fail or are off. */
import { FeedError } from "../../feeds/mod.ts";
import { HOUR_MS } from "../../time.ts";
import { fetchPage, MAX_WINDOW_MS } from "../sources/nvd_pages.ts";
import { advanceCursor, endIfLate, retrying, type Slice, storeBatch } from "./slice.ts";
import type { SyncState, Tally } from "./state.ts";

/** NVD shows some changes hours after the time they bear. */
const OVERLAP_MS = 6 * HOUR_MS;

type Walk = NonNullable<SyncState["walk"]>;

/** Whether neither a yearly feed nor the API has ever been read whole. */
export function isUnloaded({ feeds, isLoadedFromApi }: SyncState): boolean {
  return !isLoadedFromApi && !Object.entries(feeds).some(([name, { digest }]) => name !== "modified" && digest);
}

/** Reads the changes since the cursor, or every record when the database was never loaded. */
export async function syncApi(slice: Slice, tally: Tally): Promise<void> {
  const { state } = slice;
  const from = isUnloaded(state) || state.cursor === undefined ? null : state.cursor - OVERLAP_MS;
  // A walk left in an earlier outage is of no use once the feeds have moved the cursor past it.
  if (state.walk && ((state.walk.from === null) !== (from === null) || (from ?? 0) > state.walk.until)) {
    delete state.walk;
  }
  const walk = state.walk ??= { from, until: slice.now().getTime(), startIndex: 0, total: 0, newest: 0 };
  while (true) {
    const window = walk.from === null ? null : { from: walk.from, to: Math.min(walk.until, walk.from + MAX_WINDOW_MS) };
    const { count, total } = await retrying(() => readPage(slice, { walk, window, tally }), { slice, tally });
    // A record modified meanwhile leaves the window, and moves unread ones onto the pages already read.
    const shift = Math.max(0, walk.total - total);
    walk.startIndex = shift ? Math.max(0, walk.startIndex - shift) : walk.startIndex + count;
    walk.total = total;
    slice.report(`NVD API: ${walk.startIndex} of ${total} records`);
    if (walk.startIndex >= total) {
      if (!window || window.to >= walk.until) break;
      Object.assign(walk, { from: window.to, startIndex: 0, total: 0 });
    }
    await slice.save();
    endIfLate(slice);
  }
  delete state.walk;
  if (walk.from === null && walk.newest === 0) throw new FeedError("The API returned no readable record");
  if (walk.from === null) state.isLoadedFromApi = true;
  advanceCursor(state, { newest: walk.newest, limit: walk.until });
}

async function readPage(
  { settings, store, nvdLimiter, signal, idleMs }: Slice,
  { walk, window, tally }: { walk: Walk; window: { from: number; to: number } | null; tally: Tally },
): Promise<{ count: number; total: number }> {
  const { urls, nvdApiKey: apiKey, sinceYear } = settings;
  await nvdLimiter.take(signal);
  try {
    return await fetchPage(urls.nvdApi!, {
      signal,
      idleMs,
      apiKey,
      window,
      startIndex: walk.startIndex,
      async onBatch(batch) {
        signal.throwIfAborted();
        walk.newest = Math.max(walk.newest, await storeBatch(batch, { store, tally, sinceYear }));
      },
    });
  } catch (error) {
    if (error instanceof FeedError) nvdLimiter.pause(error.throttleMs);
    throw error;
  }
}
