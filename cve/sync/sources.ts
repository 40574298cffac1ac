/** The sources, and when each is asked. */
import { reasonOf } from "../../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import type { CveSettings } from "../settings.ts";
import { isUnloaded, syncApi } from "./api_walk.ts";
import { applySinceYear, dueYears, frozenSince, syncModified, syncYears } from "./feeds.ts";
import { syncKev, syncNvdKev } from "./kev.ts";
import { lacksCatalogue } from "./nvd_copies.ts";
import { beginRefill, isRefillDue, refillById } from "./refill.ts";
import type { Run } from "./run.ts";
import { checkpoint } from "./steps.ts";
import { emptyTally, noteSuccess, type SourceName, type Tally } from "./state.ts";
import { syncTable } from "./tables.ts";

/** Keeps frequent restarts from hammering a source that fails. */
const REST_AFTER_FAILURE_MS = 5 * 60_000;
/** A run ends a little after its tick, which must not put the next one off by a whole tick. */
const EARLY_MS = 5 * 60_000;

interface Source {
  name: SourceName;
  /** It is off when all of these are. */
  urls: (keyof CveSettings["urls"])[];
  isDue(run: Run): boolean;
  sync(run: Run, tally: Tally): Promise<void>;
  /** The time up to which a run of it shows the records to be current. */
  vouchesFor?(run: Run, outcome: { tally: Tally; error: string | null }): Date | null;
}

/** Lanes run side by side, so that a slow or failing source holds up only those that stand in for it. */
const LANES: readonly (readonly Source[])[] = [
  [
    { name: "kev", urls: ["kev", "kevMirror"], isDue: every("kev", HOUR_MS), sync: syncKev },
    { name: "nvd_kev", urls: ["nvdApi"], isDue: needsNvdKev, sync: syncNvdKev },
  ],
  [
    {
      name: "nvd_modified",
      urls: ["nvdFeeds"],
      isDue: (run) => !run.state.feeds.modified || every("nvd_modified", HOUR_MS)(run),
      sync: syncModified,
      vouchesFor: nowOnSuccess,
    },
    {
      name: "nvd_years",
      urls: ["nvdFeeds"],
      isDue: (run) => dueYears(run).length > 0,
      sync: syncYears,
      // A yearly feed that is unchanged, or not out yet, says nothing of today.
      vouchesFor: (run, { tally }) =>
        tally.changed > 0 && !isUnloaded(run.state) ? frozenSince(run) ?? run.now() : null,
    },
    { name: "nvd_api", urls: ["nvdApi"], isDue: needsApi, sync: syncApi, vouchesFor: nowOnSuccess },
    { name: "refill", urls: ["nvdFeeds", "nvdApi", "cveServices", "cvelist"], isDue: isRefillDue, sync: refillById },
  ],
  [table("epss", DAY_MS)],
  [table("poc", DAY_MS)],
];

export const SOURCES: readonly Source[] = LANES.flat();

/** Syncs the sources that are due. It ends only once every lane has, so that none outlives the lease. */
export async function syncSources(run: Run): Promise<void> {
  applySinceYear(run.state, run.settings.sinceYear);
  await beginRefill(run);
  const ends = await Promise.allSettled(LANES.map(async (lane) => {
    for (const source of lane) if (isWanted(source, run)) await syncSource(source, run);
  }));
  for (const end of ends) if (end.status === "rejected") throw end.reason;
}

async function syncSource(source: Source, run: Run): Promise<void> {
  const { state, store, outcomes, now } = run, { name } = source;
  const tally = emptyTally(), outcome = { tally, error: null as string | null, isOver: false };
  outcomes.set(name, outcome);
  try {
    await source.sync(run, tally);
    noteSuccess(state, name, { at: now(), tally });
  } catch (error) {
    run.signal.throwIfAborted();
    outcome.error = reasonOf(error);
    const failure = { at: now().getTime(), message: outcome.error };
    state.sources[name] = { ...state.sources[name], failure, ...tally.read > 0 && { tally } };
  }
  outcome.isOver = true;
  await checkpoint(run);
  const currentAt = source.vouchesFor?.(run, outcome);
  if (currentAt) {
    const before = await store.refreshedAt();
    // A mark in the future comes from a clock that was wrong.
    if (!before || before < currentAt || before > now()) await store.markRefreshed(currentAt);
  }
  run.report(`${name}: ${outcome.error ? "failed" : "done"}`);
}

function nowOnSuccess({ now }: Run, { error }: { error: string | null }): Date | null {
  return error ? null : now();
}

function isWanted(source: Source, run: Run): boolean {
  if (!source.urls.some((url) => run.settings.urls[url])) return false;
  const restedMs = Math.abs(run.now().getTime() - (run.state.sources[source.name]?.failure?.at ?? 0));
  return (run.isForced || restedMs >= REST_AFTER_FAILURE_MS) && source.isDue(run);
}

/** Daily is enough: the `modified` feed brings the additions in between. */
function needsNvdKev(run: Run): boolean {
  return lacksCatalogue(run) && every("nvd_kev", DAY_MS)(run);
}

function needsApi(run: Run): boolean {
  const { state, settings } = run;
  if (isUnloaded(state) || state.feedlessYear?.isWalked === false) return true;
  const lacksFeed = !settings.urls.nvdFeeds || state.sources.nvd_modified?.failure !== undefined;
  return lacksFeed && every("nvd_api", HOUR_MS)(run);
}

function every(name: SourceName, periodMs: number): Source["isDue"] {
  return ({ state, now, isForced }) =>
    isForced || Math.abs(now().getTime() - (state.sources[name]?.succeededAt ?? 0)) >= periodMs - EARLY_MS;
}

function table(name: "epss" | "poc", periodMs: number): Source {
  return {
    name,
    urls: [name],
    isDue: every(name, periodMs),
    sync: (run, tally) => syncTable(run, { name, tally }),
  };
}
