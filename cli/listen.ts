import type { Settings } from "./settings.ts";
import { messageOf } from "./terminal.ts";

/** Starts HTTP, or HTTPS when a certificate is set. Errors name the settings to look at. */
export async function listen(
  handler: (request: Request) => Promise<Response>,
  { host, port, tls }: Settings,
): Promise<{ server: Deno.HttpServer; origin: string }> {
  const certificate = tls && {
    cert: await readPem(tls.certPath, "EMLSCOPE_TLS_CERT"),
    key: await readPem(tls.keyPath, "EMLSCOPE_TLS_KEY"),
  };
  const urlHost = host.includes(":") ? `[${host}]` : host;
  try {
    const server = Deno.serve({ hostname: host, port, ...certificate, onListen() {} }, handler);
    return { server, origin: `${tls ? "https" : "http"}://${urlHost}:${server.addr.port}` };
  } catch (error) {
    if (error instanceof Deno.errors.AddrInUse) throw new Error(`Port ${port} is in use. Set PORT to another one.`);
    const names = `PORT, EMLSCOPE_HOST${tls ? ", EMLSCOPE_TLS_CERT, EMLSCOPE_TLS_KEY" : ""}`;
    throw new Error(`Cannot listen on ${urlHost}:${port} (${names}): ${messageOf(error)}`);
  }
}

async function readPem(path: string, setting: string): Promise<string> {
  const text = await Deno.readTextFile(path).catch((error) => {
    throw new Error(`Cannot read ${setting}: ${messageOf(error)}`);
  });
  if (!text.includes("-----BEGIN ")) throw new Error(`${setting} is invalid. ${path} is not a PEM file.`);
  return text;
}
