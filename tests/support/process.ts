/** Runs the real command and real servers, offline and on temporary databases. */
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../deno.json" with { type: "json" };

type Variables = Record<string, string>;

const MAIN = fileURLToPath(new URL("../../main.ts", import.meta.url));
/** `run` and its flags, as users get them. */
const RUN = manifest.tasks.cli.split(" ").slice(1, -1);
const START_TIMEOUT_MS = 60_000;

export const FROM_SOURCE = [Deno.execPath(), ...RUN, MAIN];
let command = FROM_SOURCE;

/** Makes what follows run a built emlscope, or the source again. */
export function useCommand(words: string[] = FROM_SOURCE): void {
  command = words;
}

export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

export interface TempDatabase extends AsyncDisposable {
  folder: string;
  /** Points a command or a server at this database. */
  env: { EMLSCOPE_KV: string };
}

export interface Server extends AsyncDisposable {
  /** Such as `http://127.0.0.1:41234`. */
  url: string;
  pid: number;
  /** Points a command or another server at the same database. */
  env: Variables;
  /** What was printed up to the "Listening on" line. */
  banner: string;
  /** Waits for the process to end, and removes the database unless the caller gave one. */
  stop(signal?: Deno.Signal): Promise<CommandResult>;
}

export async function tempDatabase(): Promise<TempDatabase> {
  const folder = await Deno.makeTempDir({ prefix: "emlscope-" });
  return {
    folder,
    env: { EMLSCOPE_KV: join(folder, "kv.sqlite3") },
    [Symbol.asyncDispose]: () => Deno.remove(folder, { recursive: true }),
  };
}

/** The database is in memory unless `env` names one. */
export function runCommand(args: string[], env: Variables = {}): Promise<CommandResult> {
  return launch(args, env).ended;
}

/** Creates a key with `keys create`. `options` are added to the command line, and win over the defaults. */
export async function createKey(env: Variables, options: string[] = []): Promise<{ key: string; prefix: string }> {
  const args = ["keys", "create", "--name", "test", "--scopes", "eml:analyze,cve:read", "--json", ...options];
  const { code, stdout, stderr } = await runCommand(args, env);
  if (code !== 0) throw new Error(`Cannot create a key: ${stderr}`);
  return JSON.parse(stdout);
}

/** Serves on a free port with one worker, on a database of its own unless `env` names one. */
export async function startServer(variables: Variables = {}): Promise<Server> {
  let database = variables.EMLSCOPE_KV ? null : await tempDatabase();
  const env = { EMLSCOPE_WORKERS: "1", ...database?.env, ...variables };
  const listening = Promise.withResolvers<{ url: string; banner: string }>();
  const { child, ended } = launch([], env, (banner) => {
    const url = /^Listening on (\S+)\n/m.exec(banner)?.[1];
    if (url) listening.resolve({ url, banner });
  });
  let isRunning = true;
  ended.then(({ code, stderr }) => {
    isRunning = false;
    listening.reject(new Error(`The server ended with status ${code} before it listened: ${stderr}`));
  });
  async function stop(signal: Deno.Signal = "SIGTERM"): Promise<CommandResult> {
    if (isRunning) child.kill(signal);
    const result = await ended;
    await database?.[Symbol.asyncDispose]();
    database = null;
    return result;
  }
  const timer = setTimeout(() => child.kill("SIGKILL"), START_TIMEOUT_MS);
  try {
    const started = await listening.promise;
    return { ...started, pid: child.pid, env, stop, [Symbol.asyncDispose]: async () => void await stop() };
  } catch (error) {
    await stop();
    throw error;
  } finally {
    clearTimeout(timer);
  }
}

export function launch(args: string[], env: Variables, onBanner?: (soFar: string) => void) {
  // The developer's own settings must not reach the process.
  const inherited = Object.entries(Deno.env.toObject()).filter(([name]) => !/^(EMLSCOPE_|INIT_CWD$)/.test(name));
  const defaults = { PORT: "0", EMLSCOPE_KV: ":memory:", EMLSCOPE_OFFLINE: "1", NO_COLOR: "1" };
  const child = new Deno.Command(command[0], {
    args: [...command.slice(1), ...args],
    clearEnv: true,
    env: { ...Object.fromEntries(inherited), ...defaults, ...env },
    stdin: "null",
    stdout: "piped",
    stderr: "piped",
  }).spawn();
  const [onStdout, onStderr] = env.EMLSCOPE_LOG === "json" ? [undefined, onBanner] : [onBanner];
  const ended = Promise.all([child.status, collect(child.stdout, onStdout), collect(child.stderr, onStderr)])
    .then(([{ code }, stdout, stderr]) => ({ code, stdout, stderr }));
  return { child, ended };
}

async function collect(stream: ReadableStream<Uint8Array>, onText?: (soFar: string) => void): Promise<string> {
  const decoder = new TextDecoder();
  let text = "";
  for await (const chunk of stream) {
    text += decoder.decode(chunk, { stream: true });
    onText?.(text);
  }
  return text;
}
