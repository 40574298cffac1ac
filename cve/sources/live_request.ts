import { Buffer } from "node:buffer";
import { VERSION } from "../../version.ts";

/** The largest real record is about 1 MB. */
const MAX_BODY_BYTES = 8 * 1024 * 1024;

export interface JsonAnswer {
  status: number;
  headers: Headers;
  /** Undefined when the body is not JSON, or is too large. */
  body: unknown;
}

/** Gets one small JSON document. Rejects when the connection fails or the whole answer takes too long. */
export async function getJson(
  url: string,
  { timeoutMs, apiKey, signal }: { timeoutMs: number; apiKey?: string | null; signal?: AbortSignal },
): Promise<JsonAnswer> {
  const controller = new AbortController();
  const timer = setTimeout(() => controller.abort(new Error(`no answer within ${timeoutMs} ms`)), timeoutMs);
  try {
    const response = await fetch(url, {
      signal: signal ? AbortSignal.any([signal, controller.signal]) : controller.signal,
      headers: { "Accept": "application/json", "User-Agent": `emlscope/${VERSION}`, ...apiKey && { apiKey } },
      // A redirect would carry the key to another host.
      redirect: apiKey ? "error" : "follow",
    });
    return { status: response.status, headers: response.headers, body: await readJson(response) };
  } finally {
    clearTimeout(timer);
  }
}

async function readJson({ body }: Response): Promise<unknown> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of body ?? []) {
    if ((size += chunk.length) > MAX_BODY_BYTES) return undefined;
    chunks.push(chunk);
  }
  try {
    return JSON.parse(new TextDecoder().decode(Buffer.concat(chunks)));
  } catch {
    return undefined;
  }
}
