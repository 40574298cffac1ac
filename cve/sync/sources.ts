/** The sources in the order of a run, and the loop over them. */
import { reasonOf } from "../../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import type { CveSettings } from "../settings.ts";
import { isUnloaded, syncApi } from "./api_walk.ts";
import { applySinceYear, dueYears, syncModified, syncYears } from "./feeds.ts";
import { OutOfTime, type Slice } from "./slice.ts";
import { emptyTally, noteSuccess, type SourceName, type Tally } from "./state.ts";
import { syncTable, type TableName } from "./tables.ts";

/** Keeps frequent restarts from hammering a source that fails. */
const REST_AFTER_FAILURE_MS = 5 * 60_000;
/** A run ends a little after its tick, which must not put the next one off by a whole tick. */
const EARLY_MS = 5 * 60_000;

interface Source {
  name: SourceName;
  url: keyof CveSettings["urls"];
  hasRecords: boolean;
  isDue(slice: Slice): boolean;
  sync(slice: Slice, tally: Tally): Promise<void>;
}

export const SOURCES: readonly Source[] = [
  table("kev", HOUR_MS),
  {
    name: "nvd_modified",
    url: "nvdFeeds",
    hasRecords: true,
    isDue: every("nvd_modified", HOUR_MS),
    sync: syncModified,
  },
  { name: "nvd_years", url: "nvdFeeds", hasRecords: true, isDue: (s) => dueYears(s).length > 0, sync: syncYears },
  { name: "nvd_api", url: "nvdApi", hasRecords: true, isDue: needsApi, sync: syncApi },
  table("epss", DAY_MS),
  table("poc", DAY_MS),
];

/** Syncs the sources that are due and that this run has not finished. Returns false when time ran out first. */
export async function runSlice(slice: Slice): Promise<boolean> {
  const { state, settings, outcomes, now } = slice;
  applySinceYear(state, settings.sinceYear);
  for (const source of SOURCES) {
    const { name } = source;
    if (!settings.urls[source.url] || !(outcomes.has(name) ? !outcomes.get(name)!.isOver : isWanted(source, slice))) {
      continue;
    }
    const outcome = outcomes.get(name) ?? { tally: emptyTally(), error: null, isOver: false };
    outcomes.set(name, outcome);
    try {
      await source.sync(slice, outcome.tally);
      noteSuccess(state, name, { at: now(), tally: outcome.tally });
    } catch (error) {
      slice.signal.throwIfAborted();
      if (error instanceof OutOfTime) return false;
      outcome.error = reasonOf(error);
      const { tally } = outcome, failure = { at: now().getTime(), message: outcome.error };
      state.sources[name] = { ...state.sources[name], failure, ...tally.read > 0 && { tally } };
    }
    outcome.isOver = true;
    await slice.save();
    const hasGoodYear = name === "nvd_years" && outcome.tally.changed > 0 && !isUnloaded(state);
    if (source.hasRecords && (!outcome.error || hasGoodYear)) await slice.store.markRefreshed(now());
    slice.report(`${name}: ${outcome.error ? "failed" : "done"}`);
  }
  return true;
}

function isWanted(source: Source, slice: Slice): boolean {
  const restedMs = Math.abs(slice.now().getTime() - (slice.state.sources[source.name]?.failure?.at ?? 0));
  return (slice.isForced || restedMs >= REST_AFTER_FAILURE_MS) && source.isDue(slice);
}

function needsApi(slice: Slice): boolean {
  const { state, settings } = slice;
  if (isUnloaded(state)) return true;
  const lacksFeed = !settings.urls.nvdFeeds || state.sources.nvd_modified?.failure !== undefined;
  return lacksFeed && every("nvd_api", HOUR_MS)(slice);
}

function every(name: SourceName, periodMs: number): Source["isDue"] {
  return ({ state, now, isForced }) =>
    isForced || Math.abs(now().getTime() - (state.sources[name]?.succeededAt ?? 0)) >= periodMs - EARLY_MS;
}

function table(name: TableName, periodMs: number): Source {
  return {
    name,
    url: name,
    hasRecords: false,
    isDue: every(name, periodMs),
    sync: (slice, tally) => syncTable(slice, { name, tally }),
  };
}
