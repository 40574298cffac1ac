import { VERSION } from "../version.ts";
import type { Chunks } from "./chunks.ts";
import { FeedError, reasonOf } from "./feed_error.ts";

/** Feeds can be slow for many minutes, so only silence counts. */
const IDLE_MS = 60_000;
const MIN_THROTTLE_MS = 30_000;
const MAX_THROTTLE_MS = 300_000;

export interface DownloadOptions {
  signal: AbortSignal;
  idleMs?: number;
  etag?: string | null;
  /** NVD's. A request that carries it follows no redirect. */
  apiKey?: string | null;
  /** The URL may hold a token, so no error repeats what the source says. */
  isSecret?: boolean;
}

export interface Download extends Disposable {
  /** The file still has the ETag that was sent, and there is no body. */
  isUnchanged: boolean;
  etag: string | null;
  body: Chunks;
}

/** One request. Whatever goes wrong with it, in the body too, is a `FeedError`. */
export async function download(url: string | URL, options: DownloadOptions): Promise<Download> {
  const { signal, idleMs = IDLE_MS, etag, apiKey } = options;
  const connection = new AbortController();

  async function watched<T>(step: Promise<T>): Promise<T> {
    const timer = setTimeout(() => connection.abort(new Error(`nothing came for ${idleMs / 1000} s`)), idleMs);
    try {
      return await step;
    } catch (error) {
      signal.throwIfAborted();
      throw new FeedError(`The download failed: ${reasonOf(connection.signal.reason ?? error)}`);
    } finally {
      clearTimeout(timer);
    }
  }

  const response = await watched(fetch(url, {
    headers: { "User-Agent": `emlscope/${VERSION}`, ...etag && { "If-None-Match": etag }, ...apiKey && { apiKey } },
    redirect: apiKey ? "manual" : "follow",
    signal: AbortSignal.any([signal, connection.signal]),
  }));
  const isUnchanged = response.status === 304 && Boolean(etag);
  if (response.status !== 200 && !isUnchanged) {
    connection.abort();
    throw refusalOf(response, options);
  }

  async function* body(): Chunks {
    const reader = response.body?.getReader();
    while (reader) {
      const { done, value } = await watched(reader.read());
      if (done) return;
      yield value;
    }
  }
  return { isUnchanged, etag: response.headers.get("etag"), body: body(), [Symbol.dispose]: () => connection.abort() };
}

function refusalOf({ status, headers }: Response, { apiKey, isSecret }: DownloadOptions): FeedError {
  // The NVD API explains a bad request in this header.
  const message = isSecret ? null : headers.get("message");
  const detail = message ? ` (${(apiKey ? message.replaceAll(apiKey, "…") : message).slice(0, 200)})` : "";
  const isThrottled = status === 403 || status === 429;
  return new FeedError(`The source answered HTTP ${status}${detail}`, {
    status,
    isPassing: isThrottled || status === 408 || status >= 500,
    throttleMs: Math.min(MAX_THROTTLE_MS, Math.max(isThrottled ? MIN_THROTTLE_MS : 0, retryAfterMs(headers))),
  });
}

function retryAfterMs(headers: Headers): number {
  const text = headers.get("retry-after") ?? "";
  return (/^\d+$/.test(text) ? Number(text) * 1000 : Date.parse(text) - Date.now()) || 0;
}
