import { createHash } from "node:crypto";
import {
  type Chunks,
  download,
  type DownloadOptions,
  FeedError,
  gather,
  peek,
  textOf,
  unpack,
} from "../../feeds/mod.ts";
import { asTime } from "./loose_json.ts";
import { type Batch, RecordFile } from "./record_file.ts";

/** Its feed also holds the ids of 1999 to 2001. */
export const FIRST_FEED_YEAR = 2002;

const MAX_META_BYTES = 1_000_000;
/** Enough to hold the envelope's timestamp. */
const HEAD_BYTES = 512;

/** The feed came whole and is not the one announced. Downloading it again at once would bring the same bytes. */
export class FeedMismatch extends FeedError {
  constructor(message: string) {
    super(message, { isPassing: false });
  }
}

export interface FeedMeta {
  digest: string;
  /** Epoch milliseconds. Null when a mirror does not say. */
  builtAt: number | null;
}

export interface OpenFeed extends Disposable {
  /** Differs between two builds of the feed, even while its `.meta` lags. */
  build: string;
  /** Ends without an error only if the feed was whole and matched its `.meta`. */
  batches(skip: number): AsyncGenerator<Batch>;
}

/** `name` is a year or `modified`. */
export function feedAddress(baseUrl: string, name: string): string {
  return `${baseUrl}/nvdcve-2.0-${name}`;
}

export async function fetchFeedMeta(address: string, options: DownloadOptions): Promise<FeedMeta> {
  using meta = await download(`${address}.meta`, options);
  const text = textOf(await gather(unpack(meta.body, MAX_META_BYTES)));
  const digest = /^sha256: ?([0-9a-f]{64})\b/im.exec(text)?.[1];
  if (!digest) throw new FeedError("The .meta file has no sha256 line");
  return { digest: digest.toLowerCase(), builtAt: asTime(/^lastModifiedDate: ?(\S+)/im.exec(text)?.[1]) };
}

export async function openFeed(address: string, options: DownloadOptions & { digest: string }): Promise<OpenFeed> {
  const feed = await download(`${address}.json.gz`, options);
  const hash = createHash("sha256");
  async function* hashed(): Chunks {
    for await (const chunk of unpack(feed.body)) {
      hash.update(chunk);
      yield chunk;
    }
  }
  const { head, chunks } = await peek(hashed(), HEAD_BYTES).catch((error) => {
    feed[Symbol.dispose]();
    throw error;
  });
  return {
    build: createHash("sha256").update(options.digest).update(head).digest("hex"),
    async *batches(skip) {
      const file = new RecordFile(chunks);
      yield* file.batches(skip);
      const { position, totalResults } = file;
      if (totalResults === null) throw new FeedError("The file is not an NVD feed");
      if (position !== totalResults) {
        throw new FeedMismatch(`The feed announces ${totalResults} records and holds ${position}`);
      }
      if (hash.digest("hex") !== options.digest) {
        throw new FeedMismatch("The feed does not match the sha256 of its .meta");
      }
    },
    [Symbol.dispose]: feed[Symbol.dispose],
  };
}
