/** Gives their ranges to records stored in format 1: NVD is loaded again, and what that leaves is asked for by id. */
import { FeedError, reasonOf } from "../../feeds/mod.ts";
import type { AffectedProduct } from "../record/affected.ts";
import { distinctAffected } from "../record/distinct_affected.ts";
import type { SourceRecord } from "../record/types.ts";
import { liveSources } from "../sources/live.ts";
import { isUnloaded } from "./api_walk.ts";
import { feedYears } from "./feeds.ts";
import type { Run } from "./run.ts";
import type { Tally } from "./state.ts";

/** A run asks for ids this long, then lets the hourly sources have their turn. */
const TURN_MS = 5 * 60_000;
const SOURCE_TIMEOUT_MS = 30_000;
/** After this many runs that failed on one id, the fault is taken to be that id's. */
export const MAX_FAILED_RUNS = 12;

/** Once for a database. It changes only the sync's state, so a kill before that is saved just brings it back. */
export async function beginRefill({ state, store }: Run): Promise<void> {
  if (state.refill !== undefined) return;
  const { done: isWhole } = await store.lackingRanges().next();
  state.refill = isWhole ? null : { wasLoaded: !isUnloaded(state), failedRuns: 0 };
  if (isWhole) return;
  Object.assign(state, { feeds: {}, partial: {}, isLoadedFromApi: false });
  delete state.walk;
}

/** Whether NVD's bulk sources have given all that they can. */
export function isRefillDue({ state, settings: { urls, sinceYear }, now }: Run): boolean {
  if (!state.refill) return false;
  if (state.isLoadedFromApi || !(urls.nvdFeeds || urls.nvdApi)) return true;
  // The current year may have no feed.
  const years = feedYears(sinceYear, now()).slice(1);
  return !isUnloaded(state) && ["modified", ...years].every((name) => state.feeds[name]);
}

export async function refillById(run: Run, tally: Tally): Promise<void> {
  const { state, store, now } = run, refill = state.refill!;
  const endsAtMs = now().getTime() + TURN_MS;
  for await (const stored of store.lackingRanges(refill.lastId)) {
    for (const old of [stored.nvd, stored.program]) {
      if (!old || old.affected) continue;
      const fresh = await askAgain(run, old).catch((error) => {
        run.signal.throwIfAborted();
        if (++refill.failedRuns < MAX_FAILED_RUNS) {
          throw new FeedError(`Cannot read ${old.id} again: ${reasonOf(error)}`);
        }
        return null;
      });
      const isUsable = fresh?.affected && (fresh.modifiedAt ?? 0) >= (old.modifiedAt ?? 0);
      const { written } = await store.upsert([isUsable ? fresh : { ...old, affected: fromNames(old.products) }]);
      tally.read++;
      tally[isUsable ? "changed" : "skipped"] += written;
    }
    Object.assign(refill, { lastId: stored.id, failedRuns: 0 });
    run.signal.throwIfAborted();
    if (now().getTime() >= endsAtMs) return;
  }
  state.refill = null;
}

/** The same origin's record. Null when its sources are off or no longer have it. Rejects when one is down. */
async function askAgain(
  { settings, nvdLimiter, signal }: Run,
  { id, origin }: SourceRecord,
): Promise<SourceRecord | null> {
  const urls = { ...settings.urls, ...origin === "nvd" ? { cveServices: null, cvelist: null } : { nvdApi: null } };
  // Unlike a lookup, this can wait for its turn at NVD.
  if (urls.nvdApi) await nvdLimiter.take(signal);
  const sources = liveSources({
    settings: { ...settings, urls },
    nvdLimiter: { tryTake: () => true, pause: (ms) => nvdLimiter.pause(ms) },
    timeoutMs: SOURCE_TIMEOUT_MS,
    signal,
  });
  let fault: unknown;
  for (const source of sources) {
    try {
      const answer = await source.ask(id);
      if (answer !== "unknown") return answer === "absent" ? null : answer;
    } catch (error) {
      fault = error;
    }
  }
  if (fault) throw fault;
  return null;
}

/** All that format 1 knew: names that start with the vendor's. Every version of these is possibly affected. */
function fromNames(names: readonly string[]): AffectedProduct[] {
  return distinctAffected(names.map((name) => {
    const [, vendor = "", product] = /^(?:(\S+) )?(.*)$/s.exec(name)!;
    return { vendor, product, cpe: null, aliases: [name], ranges: [] };
  }));
}
