/** The peer. It contacts outside servers by default, so it runs only where there is nothing but loopback. */
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

const PORT = 11333;
const COMPILE_TIMEOUT_MS = 600_000;
const ISOLATED = "BENCH_ISOLATED";
const UNSHARE = ["--map-root-user", "--net", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];
const NETWORK_MODULES = (
  "rbl surbl emails fuzzy_check asn greylist mx_check rspamd_update url_redirector spf dkim dkim_signing dmarc arc bimi"
).split(" ");
const SETTINGS: Record<string, string> = {
  ...Object.fromEntries(NETWORK_MODULES.map((name) => [`${name}.conf`, "enabled = false;"])),
  "hfilter.conf": "helo_enabled = false; hostname_enabled = false; from_enabled = false; mid_enabled = false;",
  // It asks for the sender's reverse name, and each message without one would wait 5 s.
  "once_received.conf": "enabled = false;",
  "phishing.conf": "openphish_enabled = false; phishtank_enabled = false;",
  "options.inc": 'dns { nameserver = ["127.0.0.1"]; }',
  "worker-normal.inc": `count = 2; bind_socket = "127.0.0.1:${PORT}";`,
  "worker-proxy.inc": "enabled = false;",
};

export interface Peer extends AsyncDisposable {
  port: number;
  /** Messages that waited for a name server, which would make the comparison unfair. */
  countDnsWaits(): number;
}

function succeeds(command: string, args: string[]): boolean {
  try {
    return new Deno.Command(command, { args }).outputSync().success;
  } catch {
    return false;
  }
}

const isInstalled = () => succeeds("sh", ["-c", "command -v rspamd"]);
const isIsolated = () => Deno.env.has(ISOLATED) && Deno.networkInterfaces().every(({ name }) => name === "lo");

/** Why the peer cannot run in this process, or null. */
export function peerObstacle(): string | null {
  if (!isInstalled()) return "it is not installed";
  return isIsolated() ? null : "`unshare` and `ip` cannot make a network namespace here";
}

/** Runs the benchmark again in a namespace and returns its exit code, or null if that is needless or impossible. */
export async function rerunIsolated(): Promise<number | null> {
  if (Deno.env.has(ISOLATED) || !isInstalled() || !succeeds("unshare", [...UNSHARE, "true"])) return null;
  const args = [...UNSHARE, Deno.execPath(), "run", "-q", "-P=tools", Deno.mainModule, ...Deno.args];
  return (await new Deno.Command("unshare", { args, env: { [ISOLATED]: "1" } }).spawn().status).code;
}

/** Cached patterns are loaded before the compiler reports, and new ones after. */
function hasCompiled(log: string): boolean {
  return /compiled \d+ regular expressions/.test(log) && log.includes("full hyperscan database");
}

/** Resolves once the patterns are compiled. They are kept for the next run. */
export async function startRspamd(): Promise<Peer> {
  const obstacle = peerObstacle();
  if (obstacle) throw new Error(`Cannot run rspamd: ${obstacle}`);
  const folder = join(tmpdir(), "emlscope-bench-rspamd"), logPath = join(folder, "rspamd.log");
  Deno.mkdirSync(join(folder, "override.d"), { recursive: true });
  for (const [name, text] of Object.entries(SETTINGS)) Deno.writeTextFileSync(join(folder, "override.d", name), text);
  Deno.writeTextFileSync(logPath, "");

  const folders = ["LOCAL_CONFDIR", "DBDIR", "RUNDIR", "LOGDIR"].map((name) => `--var=${name}=${folder}`);
  // Inside the namespace this user is root, which rspamd accepts only with --insecure.
  const args = ["--no-fork", "--insecure", ...folders];
  const child = new Deno.Command("rspamd", { args, stdin: "null", stdout: "null", stderr: "null" }).spawn();
  let isRunning = true;
  const ended = child.status.then(() => isRunning = false);
  async function stop(): Promise<void> {
    if (isRunning) child.kill();
    await ended;
  }

  for (const endsAt = Date.now() + COMPILE_TIMEOUT_MS; !hasCompiled(Deno.readTextFileSync(logPath)); await sleep(500)) {
    if (isRunning && Date.now() < endsAt) continue;
    await stop();
    throw new Error(`rspamd did not get ready: see ${logPath}`);
  }
  const countDnsWaits = () => Deno.readTextFileSync(logPath).match(/, dns req: [1-9]/g)?.length ?? 0;
  return { port: PORT, countDnsWaits, [Symbol.asyncDispose]: stop };
}
