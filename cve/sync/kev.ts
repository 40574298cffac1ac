/** KEV comes from CISA, else from CISA's mirror, else from the copies of its entries in NVD's records. */
import { download, FeedError, unpack } from "../../feeds/mod.ts";
import { readKev } from "../sources/kev.ts";
import { askApi } from "./api_walk.ts";
import { keepNvdCopies, noteNvdCopies } from "./nvd_copies.ts";
import type { Run } from "./run.ts";
import { retrying } from "./steps.ts";
import type { Tally } from "./state.ts";
import { replaceKev } from "./tables.ts";

/** The catalogue has under 2,000 entries, which is one page. */
const MAX_API_RECORDS = 50_000;

/** The mirror is asked as soon as CISA fails, and only when both have is there a wait. */
export async function syncKev(run: Run, tally: Tally): Promise<void> {
  const { urls } = run.settings;
  await retrying(async () => {
    const faults: FeedError[] = [];
    for (const [url, isMirror] of [[urls.kev, false], [urls.kevMirror, true]] as const) {
      try {
        if (url) return await readCatalogue(run, { url, isMirror, tally });
      } catch (error) {
        if (!(error instanceof FeedError)) throw error;
        faults.push(error);
      }
    }
    throw new FeedError(faults.map(({ message }) => message).join(". The mirror: "), {
      isPassing: faults.some(({ isPassing }) => isPassing),
      throttleMs: Math.max(...faults.map(({ throttleMs }) => throttleMs)),
    });
  }, { run, tally });
  // NVD is not asked again while a catalogue answers, so its last error would show for ever.
  delete run.state.sources.nvd_kev?.failure;
}

async function readCatalogue(
  run: Run,
  { url, isMirror, tally }: { url: string; isMirror: boolean; tally: Tally },
): Promise<void> {
  const { state, signal, idleMs } = run, origin = isMirror ? "mirror" : "cisa";
  // An ETag means something only to the server that gave it. A format 1 table has no origin, and must be read anew.
  const etag = state.kev?.origin === origin ? state.sources.kev?.etag : null;
  using file = await download(url, { signal, idleMs, etag });
  if (file.isUnchanged) return;
  const catalogue = await readKev(unpack(file.body));
  if (isMirror && (catalogue.releasedAt ?? Infinity) < (state.kev?.releasedAt ?? 0)) {
    throw new FeedError("The catalogue is older than the stored one", { isPassing: false });
  }
  Object.assign(tally, await replaceKev(catalogue, { ...run, origin }));
  state.sources.kev = { ...state.sources.kev, etag: file.etag };
}

/** Asks NVD for every record that CISA lists, since the feeds that hold them may have been read long ago. */
export async function syncNvdKev(run: Run, tally: Tally): Promise<void> {
  for (let startIndex = 0, total = 1; startIndex < total; tally.read = startIndex) {
    const page = await retrying(async () => {
      const page = await askApi(run, { selection: "exploited", startIndex, onBatch: (b) => noteNvdCopies(run, b) });
      if (page.total === 0) throw new FeedError("The API announces no exploited record at all");
      return page;
    }, { run, tally });
    if (page.total > MAX_API_RECORDS) throw new FeedError(`The API lists over ${MAX_API_RECORDS} exploited records`);
    startIndex += page.count;
    total = page.total;
    tally.changed += await keepNvdCopies(run);
  }
}
