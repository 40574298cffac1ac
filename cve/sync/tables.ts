/** KEV, EPSS and the PoC index: each file is read whole, and only then replaces its table. */
import { type Chunks, download, FeedError, unpack } from "../../feeds/mod.ts";
import { readEpss } from "../sources/epss.ts";
import { type Catalogue, readKev } from "../sources/kev.ts";
import { readPocArchive } from "../sources/poc_archive.ts";
import type { Run } from "./run.ts";
import { retrying } from "./steps.ts";
import type { KevOrigin, Tally } from "./state.ts";

export type TableName = "kev" | "epss" | "poc";

/** Smaller tables can halve for honest reasons. */
const MIN_GUARDED_ROWS = 1000;

export async function syncTable(run: Run, { name, tally }: { name: "epss" | "poc"; tally: Tally }): Promise<void> {
  const { settings, state, signal, idleMs } = run;
  await retrying(async () => {
    using file = await download(settings.urls[name]!, { signal, idleMs, etag: state.sources[name]?.etag });
    if (file.isUnchanged) return;
    Object.assign(tally, await replaceTable(unpack(file.body), { ...run, name }));
    state.sources[name] = { ...state.sources[name], etag: file.etag };
  }, { run, tally });
}

export async function replaceTable(
  chunks: Chunks,
  { name, store, state }: Pick<Run, "store" | "state"> & { name: TableName },
): Promise<Tally> {
  if (name === "kev") return await replaceKev(await readKev(chunks), { store, state, origin: "import" });
  const before = state.sources[name]?.tally;
  if (name === "epss") {
    const { table, unreadable } = await readEpss(chunks);
    refuseExcerpt(table.ids.length, before);
    return tallyOf(await store.replaceEpss(table), unreadable);
  }
  const { index, unreadable } = await readPocArchive(chunks);
  refuseExcerpt(index.size, before);
  // A damaged member is not a withdrawal.
  for (const id of unreadable) index.set(id, (await store.get(id))?.pocs ?? []);
  return tallyOf(await store.replacePocs(index), unreadable.size);
}

export async function replaceKev(
  { entries, unreadable, releasedAt }: Catalogue,
  { store, state, origin }: Pick<Run, "store" | "state"> & { origin: KevOrigin },
): Promise<Tally> {
  const replaced = await store.replaceKev(entries);
  state.kev = { origin, releasedAt };
  return tallyOf(replaced, unreadable);
}

/** These formats announce no count, so their size is the only sign of a partial file. */
function refuseExcerpt(rows: number, before: Tally | undefined): void {
  const stored = before ? before.read - before.skipped : 0;
  if (stored < MIN_GUARDED_ROWS || rows >= stored / 2) return;
  throw new FeedError(`The file looks partial: its ${rows} entries would replace ${stored}`, { isPassing: false });
}

function tallyOf({ total, changed }: { total: number; changed: number }, skipped: number): Tally {
  return { read: total + skipped, changed, skipped };
}
