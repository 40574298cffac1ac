import { download, type DownloadOptions, FeedError, unpack } from "../../feeds/mod.ts";
import { DAY_MS } from "../../time.ts";
import { type Batch, RecordFile } from "./record_file.ts";

/** The longest range of dates that the API accepts. */
export const MAX_WINDOW_MS = 120 * DAY_MS;

const PAGE_SIZE = 2000;

export interface PageRequest extends DownloadOptions {
  startIndex: number;
  /** Epoch milliseconds of modification. Null asks for every record. */
  window: { from: number; to: number } | null;
  onBatch(batch: Batch): Promise<void>;
}

/** Reads one page of the NVD API. */
export async function fetchPage(apiUrl: string, request: PageRequest): Promise<{ count: number; total: number }> {
  const url = new URL(apiUrl);
  url.searchParams.set("resultsPerPage", String(PAGE_SIZE));
  url.searchParams.set("startIndex", String(request.startIndex));
  if (request.window) {
    url.searchParams.set("lastModStartDate", new Date(request.window.from).toISOString());
    url.searchParams.set("lastModEndDate", new Date(request.window.to).toISOString());
  }
  using page = await download(url, request);
  const file = new RecordFile(unpack(page.body));
  for await (const batch of file.batches()) await request.onBatch(batch);
  const { position: count, totalResults: total } = file;
  if (total === null) throw new FeedError("The answer is not a page of the NVD API");
  if (count === 0 && request.startIndex < total) throw new FeedError(`An empty page came before record ${total}`);
  return { count, total };
}
