/** The server under measurement: a real process with two workers, a database file, a counted key and the call log. */
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { runCommand, startServer, tempDatabase } from "../../tests/support/process.ts";
import { Connection, encodeRequest } from "./http_client.ts";
import { benchHeaders, portOf } from "./measure.ts";

/** Within this, a server uses a new list. */
export const FOLLOW_MS = 5000;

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

/** Imports the ranking of the data folder, and returns once analyses use it. */
export async function loadEstablished(server: Subject, shared: string): Promise<void> {
  const ranking = join(shared, "lists/tranco-top-50k.csv.gz");
  const { code, stderr } = await runCommand(["lists", "import", ranking, "--as", "established"], server.env);
  if (code !== 0) throw new Error(`The import failed: ${stderr.slice(-500)}`);
  await sleep(FOLLOW_MS);
  using connection = new Connection(server.port);
  const { body } = await connection.send(server.upload(new TextEncoder().encode("Subject: Ready\r\n\r\n")));
  if (!JSON.parse(body.toString()).engine.lists.established) throw new Error("The established list is not in use");
}
