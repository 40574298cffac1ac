import { Buffer } from "node:buffer";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ROOT_FOLDER } from "../../assets.ts";
import { startFeedServer } from "../../tests/support/feed_server.ts";
import { launch, type Server, startServer, tempDatabase } from "../../tests/support/process.ts";
import { majestic, sites } from "../../tests/support/rankings.ts";
import { Connection, encodeRequest } from "./http_client.ts";
import { applyLoad } from "./load.ts";
import { benchHeaders, median, memoryMb, portOf, type Suite } from "./measure.ts";

type Variables = Record<string, string>;

const ROWS = 1_000_000;
const STARTS = 7;
const SYNC_TIMEOUT_MS = 120_000;
const LOAD = { connections: 8, seconds: 8 };
const NO_CVES = Object.fromEntries(
  ["NVD_FEEDS", "NVD_API", "KEV", "EPSS", "POC"].map((name) => [`EMLSCOPE_${name}_URL`, "off"]),
);

export const listsSuite: Suite = async function* () {
  await using feeds = startFeedServer();
  const csv = Buffer.from(majestic(sites(ROWS)));
  feeds.handlers.set("/ranks", () => new Response(csv));
  const source = { ...feeds.env, ...NO_CVES, EMLSCOPE_ESTABLISHED_URL: `${feeds.env.EMLSCOPE_NVD_FEEDS_URL}/ranks` };
  await using listed = await tempDatabase();
  await using bare = await tempDatabase();

  const started = performance.now();
  const { child, ended } = launch(["lists", "sync"], { ...source, ...listed.env });
  let peakMb = 0;
  const watcher = setInterval(() => peakMb = Math.max(peakMb, memoryMb(child.pid, "VmHWM")), 100);
  const { code, stderr } = await ended.finally(() => clearInterval(watcher));
  if (code !== 0) throw new Error(`The sync failed: ${stderr.slice(-500)}`);
  const name = `lists sync of ${ROWS} rows (${Math.round(csv.length / 2 ** 20)} MB)`;
  yield { name, value: (performance.now() - started) / 1000, unit: "s" };
  yield { name: "lists sync, peak memory", value: peakMb, unit: "MB" };

  const requests = { listed: await uploadFor(listed.env), bare: await uploadFor(bare.env) };
  const pairs = [];
  for (let i = 0; i < STARTS; i++) {
    pairs.push([await measureStart(bare.env, requests.bare), await measureStart(listed.env, requests.listed)]);
  }
  if (pairs.some(([without, loaded]) => without.hasList || !loaded.hasList)) throw new Error("The wrong list was used");
  for (const [field, unit, atMost] of [["time", "ms", 200], ["memory", "MB", 20]] as const) {
    const value = median(pairs.map(([without, loaded]) => loaded[field] - without[field]));
    yield { name: `200,000 domains, ${field} added to a start, median of ${STARTS}`, value, unit, atMost };
  }

  const bareMb = median(pairs.map(([without]) => without.memory));
  let busyMb;
  {
    await using server = await startServer({ ...bare.env, EMLSCOPE_WORKERS: "2" });
    busyMb = await memoryAfterLoad(server, requests.bare);
  }
  await using server = await startServer({ ...source, ...bare.env, EMLSCOPE_WORKERS: "2" });
  using connection = new Connection(portOf(server));
  for (const end = performance.now() + SYNC_TIMEOUT_MS; !await usesList(connection, requests.bare); await sleep(1000)) {
    if (performance.now() > end) throw new Error("The server did not sync");
  }
  yield { name: "A server's own sync, peak memory added", value: memoryMb(server.pid, "VmHWM") - bareMb, unit: "MB" };
  const addedMb = await memoryAfterLoad(server, requests.bare) - busyMb;
  yield { name: "That server under load, memory added", value: addedMb, unit: "MB" };
};

async function memoryAfterLoad(server: Server, upload: Uint8Array): Promise<number> {
  await applyLoad({ port: portOf(server), requests: [upload] }, LOAD);
  return memoryMb(server.pid, "VmRSS");
}

async function uploadFor(env: Variables): Promise<Uint8Array> {
  const headers = { ...await benchHeaders(env), "Content-Type": "message/rfc822" };
  const body = Deno.readFileSync(join(ROOT_FOLDER, "fixtures/example.eml"));
  return encodeRequest("/v1/eml/analyze", { headers, body });
}

async function usesList(connection: Connection, upload: Uint8Array): Promise<boolean> {
  return JSON.parse((await connection.send(upload)).body.toString()).engine.lists.established !== null;
}

/** From launch to the first analysis. The memory is read once both workers have had time to load. */
async function measureStart(env: Variables, upload: Uint8Array) {
  const started = performance.now();
  await using server = await startServer({ ...env, EMLSCOPE_WORKERS: "2" });
  using connection = new Connection(portOf(server));
  const hasList = await usesList(connection, upload);
  const time = performance.now() - started;
  await sleep(500);
  return { hasList, time, memory: memoryMb(server.pid, "VmRSS") };
}
