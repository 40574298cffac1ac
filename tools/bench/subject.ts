/** The server under measurement: a real process with two workers, a database file, a counted key and the call log. */
import { startServer, tempDatabase } from "../../tests/support/process.ts";
import { encodeRequest } from "./http_client.ts";
import { benchHeaders, portOf } from "./measure.ts";

export interface Subject extends AsyncDisposable {
  pid: number;
  port: number;
  /** Points a command at the same database. */
  env: Record<string, string>;
  /** Requests that carry the key, ready to send. */
  get(path: string): Uint8Array;
  upload(message: Uint8Array): Uint8Array;
}

export async function startSubject(variables: Record<string, string> = {}): Promise<Subject> {
  await using stack = new AsyncDisposableStack();
  const { env } = stack.use(await tempDatabase());
  const headers = await benchHeaders(env);
  const server = stack.use(await startServer({ ...env, EMLSCOPE_WORKERS: "2", ...variables }));
  const owned = stack.move();
  return {
    pid: server.pid,
    port: portOf(server),
    env,
    get: (path) => encodeRequest(path, { headers }),
    upload: (body) =>
      encodeRequest("/v1/eml/analyze", { headers: { ...headers, "Content-Type": "message/rfc822" }, body }),
    [Symbol.asyncDispose]: () => owned.disposeAsync(),
  };
}
