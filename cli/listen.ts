import { withDeadline } from "../storage/mod.ts";
import { Port } from "./port.ts";
import type { Settings } from "./settings.ts";
import { messageOf } from "./terminal.ts";

/** With the call log's flush, under the 5 s that Deno Deploy leaves between SIGINT and SIGKILL. */
const IDLE_WAIT_MS = 3000;
const SHUTDOWN_MS = 700;

type Handler = (request: Request) => Promise<Response>;

export interface Listener {
  origin: string;
  /** Lets the calls in flight finish, then closes the port. Throws when it runs out of time. */
  drain(): Promise<void>;
  /** Closes every connection, to free their file descriptors, and goes on listening. */
  shed(): void;
  /** Gives the reason, if the port is lost for good. */
  lost: Promise<Error>;
}

/** Starts HTTP, or HTTPS when a certificate is set. Errors name the settings to look at. */
export async function listen(
  handler: Handler,
  { host, port, tls }: Settings,
): Promise<Listener> {
  const certificate = tls && {
    cert: await readPem(tls.certPath, "EMLSCOPE_TLS_CERT"),
    key: await readPem(tls.keyPath, "EMLSCOPE_TLS_KEY"),
  };
  const urlHost = host.includes(":") ? `[${host}]` : host;
  const calls = trackCalls(handler);
  try {
    const server = new Port({
      open: (again) =>
        Deno.serve(
          { hostname: host, port: again.port ?? port, signal: again.signal, ...certificate, onListen() {} },
          calls.handle,
        ),
      idle: calls.idle,
    });
    return {
      origin: `${tls ? "https" : "http"}://${urlHost}:${server.number}`,
      shed: () => server.shed(),
      lost: server.lost,
      async drain() {
        // shutdown() cuts off bodies that are still arriving, so it waits for a moment without calls, if one comes.
        await withDeadline(calls.idle(), IDLE_WAIT_MS).catch(() => {});
        // On Deno 2.5 it can also wait for connections that are idle, which is no fault.
        await withDeadline(server.shutdown(), SHUTDOWN_MS).catch(() => withDeadline(calls.idle(), 1));
      },
    };
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) throw new Error(`Port ${port} is in use. Set PORT to another one.`);
    const names = `PORT, EMLSCOPE_HOST${tls ? ", EMLSCOPE_TLS_CERT, EMLSCOPE_TLS_KEY" : ""}`;
    throw new Error(`Cannot listen on ${urlHost}:${port} (${names}): ${messageOf(error)}`);
  }
}

function trackCalls(handler: Handler): { handle: Handler; idle(): Promise<void> } {
  let inFlight = 0;
  let idle: PromiseWithResolvers<void> | undefined;
  return {
    async handle(request) {
      inFlight++;
      try {
        return await handler(request);
      } finally {
        if (--inFlight === 0) {
          idle?.resolve();
          idle = undefined;
        }
      }
    },
    idle: () => inFlight === 0 ? Promise.resolve() : (idle ??= Promise.withResolvers()).promise,
  };
}

async function readPem(path: string, setting: string): Promise<string> {
  const text = await Deno.readTextFile(path).catch((error) => {
    throw new Error(`Cannot read ${setting}: ${messageOf(error)}`);
  });
  if (!text.includes("-----BEGIN ")) throw new Error(`${setting} is invalid. ${path} is not a PEM file.`);
  return text;
}
