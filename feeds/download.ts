import { VERSION } from "../version.ts";
import type { Chunks } from "./chunks.ts";
import { FeedError, reasonOf } from "./feed_error.ts";

/** Feeds can be slow for many minutes, so only silence counts. */
const IDLE_MS = 60_000;
/** Each must also have brought some bytes. */
const MAX_RESUMES = 100;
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

interface Exchange extends Disposable {
  response: Response;
  body: Chunks;
}

/**
 * One file. A body that is cut or falls silent goes on from the same byte, if the server allows it. Whatever goes
 * wrong, in the body too, is a `FeedError`.
 */
export async function download(url: string | URL, options: DownloadOptions): Promise<Download> {
  const { etag } = options;
  let exchange = await request(url, etag ? { "If-None-Match": etag } : {}, options);
  const { response } = exchange;
  const isUnchanged = response.status === 304 && Boolean(etag);
  const close = () => exchange[Symbol.dispose]();
  if (response.status !== 200 && !isUnchanged) {
    close();
    throw refusalOf(response, options);
  }

  async function* body(): Chunks {
    const validator = resumeValidatorOf(response), size = Number(response.headers.get("content-length"));
    for (let offset = 0, resumes = 0;; resumes++) {
      const startedAt = offset;
      try {
        for await (const chunk of exchange.body) {
          offset += chunk.length;
          yield chunk;
        }
        return;
      } catch (error) {
        if (!(error instanceof FeedError) || !validator || offset === startedAt || resumes === MAX_RESUMES) throw error;
        close();
        exchange = await request(url, { "Range": `bytes=${offset}-`, "If-Range": validator }, options);
        const { status, headers } = exchange.response;
        const isTheRest = status === 206 && headers.get("content-range") === `bytes ${offset}-${size - 1}/${size}`;
        if (!isTheRest) throw error;
      }
    }
  }
  return { isUnchanged, etag: response.headers.get("etag"), body: body(), [Symbol.dispose]: close };
}

/** Null when the bytes read cannot be continued: a range counts encoded bytes, and needs a strong validator. */
function resumeValidatorOf({ headers }: Response): string | null {
  if (headers.get("accept-ranges") !== "bytes" || !headers.has("content-length")) return null;
  if (headers.has("content-encoding")) return null;
  // RFC 9110 §13.1.5: a date serves only where there is no entity tag.
  const validator = headers.get("etag") ?? headers.get("last-modified");
  return validator?.startsWith("W/") ? null : validator;
}

async function request(
  url: string | URL,
  headers: Record<string, string>,
  options: DownloadOptions,
): Promise<Exchange> {
  const { signal, idleMs = IDLE_MS, apiKey } = options;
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
    headers: { "User-Agent": `emlscope/${VERSION}`, ...headers, ...apiKey && { apiKey } },
    redirect: apiKey ? "manual" : "follow",
    signal: AbortSignal.any([signal, connection.signal]),
  }));

  async function* body(): Chunks {
    const reader = response.body?.getReader();
    while (reader) {
      const { done, value } = await watched(reader.read());
      if (done) return;
      yield value;
    }
  }
  return { response, body: body(), [Symbol.dispose]: () => connection.abort() };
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
