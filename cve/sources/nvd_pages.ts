import { download, type DownloadOptions, FeedError, unpack } from "../../feeds/mod.ts";
import { DAY_MS } from "../../time.ts";
import { type Batch, RecordFile } from "./record_file.ts";

/** The longest range of dates that the API accepts. */
export const MAX_WINDOW_MS = 120 * DAY_MS;

const PAGE_SIZE = 2000;

/** The records modified between two times in epoch milliseconds, those that CISA lists, or all. */
export type Selection = { from: number; to: number } | "exploited" | "all";

export interface PageRequest extends DownloadOptions {
  startIndex: number;
  selection: Selection;
  pageSize?: number;
  onBatch(batch: Batch): void | Promise<void>;
}

export interface Page {
  /** It may be less than was asked for. */
  count: number;
  total: number;
}

/** Reads one page of the NVD API. */
export async function fetchPage(apiUrl: string, request: PageRequest): Promise<Page> {
  const { startIndex, selection, pageSize = PAGE_SIZE } = request;
  const url = new URL(apiUrl);
  url.searchParams.set("resultsPerPage", String(pageSize));
  url.searchParams.set("startIndex", String(startIndex));
  if (typeof selection === "object") {
    url.searchParams.set("lastModStartDate", new Date(selection.from).toISOString());
    url.searchParams.set("lastModEndDate", new Date(selection.to).toISOString());
  }
  // A flag, which takes no equals sign.
  if (selection === "exploited") url.search += "&hasKev";
  using page = await download(url, request);
  const file = new RecordFile(unpack(page.body), "json", { mayBeShort: true });
  for await (const batch of file.batches()) await request.onBatch(batch);
  const { position: count, totalResults: total } = file;
  if (total === null) throw new FeedError("The answer is not a page of the NVD API");
  if (count === 0 && startIndex < total) throw new FeedError(`An empty page came before record ${total}`);
  return { count, total };
}

/** The largest page that NVD allows, when that is why it refused one of `pageSize`. */
export function allowedPageSize({ message }: FeedError, pageSize: number = PAGE_SIZE): number | null {
  const allowed = Number(/resultsPerPage\b.* cannot exceed\D*(\d[\d,]*)/i.exec(message)?.[1].replaceAll(",", ""));
  return allowed > 0 && allowed < pageSize ? allowed : null;
}
