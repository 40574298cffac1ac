/** How the established list and the block lists differ in their sync. */
import { type Chunks, FeedError, Lease, type Patience } from "../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { readBlockList } from "./block_list.ts";
import { readEstablished } from "./files.ts";
import { ESTABLISHED, isBlockList, MAX_BLOCK_LISTS, MAX_BLOCKED_ENTRIES } from "./names.ts";
import { KEYS, type Origin, type Reading } from "./state.ts";
import { loadTable, readManifests } from "./store.ts";

/** A ranking announces no count and hardly changes in size, so a shorter one is an excerpt. */
const MIN_SHARE_OF_RANKING = 0.9;
/** A feed's size swings, and a team's own short list may shrink at will. */
const MIN_SHARE_OF_FEED = { share: 0.5, fromSize: 1000 };

interface ListKind {
  periodMs: number;
  restAfterFailureMs: number;
  read(chunks: Chunks, kv: Deno.Kv): Promise<Reading>;
  /** Whether a download is only a part of the list. `origin` is the stored list's, if it came from the same URL. */
  isExcerpt(reading: Reading, stored: { size: number; origin?: Origin }): boolean;
  /** Throws if the list does not fit. Otherwise the room is held until the result is disposed of. */
  reserve?(kv: Deno.Kv, wanted: { id: string; size: number } & Patience): Promise<AsyncDisposable>;
}

const RANKING: ListKind = {
  periodMs: 7 * DAY_MS,
  // Each try may download 80 MB.
  restAfterFailureMs: 6 * HOUR_MS,
  read: readEstablished,
  isExcerpt: ({ size }, stored) => size < stored.size * MIN_SHARE_OF_RANKING,
};

const BLOCK_LIST: ListKind = {
  // Just short of the hour, or the cron job's sixth tick would come seconds too early.
  periodMs: HOUR_MS * 11 / 12,
  restAfterFailureMs: HOUR_MS / 4,

  async read(chunks, kv) {
    // If it is damaged, lookups still spare its domains once it is mended.
    const established = await loadTable(kv, ESTABLISHED).catch(() => null);
    return readBlockList(chunks, established);
  },

  isExcerpt({ size, endsWithBreak }, { size: storedSize, origin }) {
    if (!origin) return false;
    if (origin.endsWithBreak && !endsWithBreak && size <= storedSize) return true;
    return storedSize >= MIN_SHARE_OF_FEED.fromSize && size < storedSize * MIN_SHARE_OF_FEED.share;
  },

  async reserve(kv, { id, size, ...patience }) {
    await using held = new AsyncDisposableStack();
    held.use(await Lease.waitFor(kv, { ...patience, key: KEYS.room, report() {} }));
    const others = [...await readManifests(kv)].filter(([other]) => isBlockList(other) && other !== id);
    const total = others.reduce((sum, [, manifest]) => sum + manifest.size, size);
    const fault = others.length >= MAX_BLOCK_LISTS
      ? `There are ${MAX_BLOCK_LISTS} block lists already, which is the limit`
      : total > MAX_BLOCKED_ENTRIES &&
        `Its ${size} entries would make ${total} in all block lists, and the limit is ${MAX_BLOCKED_ENTRIES}`;
    if (fault) throw new FeedError(fault, { isPassing: false });
    return held.move();
  },
};

export function kindOf(id: string): ListKind {
  return isBlockList(id) ? BLOCK_LIST : RANKING;
}
