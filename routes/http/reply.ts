/** What a handler returns. The app adds the common headers and builds the one Response. */
export interface Reply {
  status: number;
  headers: Readonly<Record<string, string>>;
  /** Bytes are given away: they are freed once sent. */
  body: string | Uint8Array<ArrayBuffer> | ReadableStream<Uint8Array>;
}

const JSON_HEADERS = { "Content-Type": "application/json" };

export function json(value: unknown, status = 200): Reply {
  return encodedJson(JSON.stringify(value), status);
}

/** For a body that is JSON already, such as a worker's. */
export function encodedJson(body: Reply["body"], status = 200): Reply {
  return { status, headers: JSON_HEADERS, body };
}
