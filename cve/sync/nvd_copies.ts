/** The copies of KEV entries that a run meets in NVD's records. They count only while no catalogue is to be had. */
import { MAX_KEV_ENTRIES } from "../sources/kev.ts";
import type { Batch } from "../sources/record_file.ts";
import type { Run } from "./run.ts";

/** Whether the last try at CISA and at its mirror failed, with no other under way. */
export function lacksCatalogue({ settings: { urls }, state, outcomes }: Run): boolean {
  return Boolean((urls.kev ?? urls.kevMirror) && state.sources.kev?.failure) && outcomes.get("kev")?.isOver !== false;
}

export function noteNvdCopies({ nvdCopies }: Run, { exploited }: Batch): void {
  for (const entry of exploited) if (nvdCopies.size < MAX_KEV_ENTRIES) nvdCopies.set(entry.id, entry);
}

/** Adds those that the stored catalogue is too old to list, and returns how many. It changes and removes none. */
export async function keepNvdCopies(run: Run): Promise<number> {
  const { state, store, nvdCopies } = run;
  if (nvdCopies.size === 0 || !lacksCatalogue(run)) return 0;
  // An earlier entry that the catalogue lacks was withdrawn, and NVD lags.
  const listedUntil = new Date(state.kev?.releasedAt ?? state.sources.kev?.succeededAt ?? 0).toISOString().slice(0, 10);
  const entries = [...nvdCopies.values()].filter(({ dateAdded }) => dateAdded! >= listedUntil);
  nvdCopies.clear();
  if (entries.length === 0) return 0;
  // The table will no longer be the download that the ETag names. Saved first, in case the process is killed.
  delete state.sources.kev?.etag;
  await run.save();
  const { changed } = await store.addKev(entries);
  if (changed) state.kev = { ...state.kev, origin: "nvd" };
  return changed;
}
