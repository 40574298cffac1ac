/** The cost of checking and counting a key, alone and beside large uploads. */
import { setTimeout as sleep } from "node:timers/promises";
import { Connection } from "./http_client.ts";
import { applyLoad, type Load } from "./load.ts";
import { median, percentile, type Suite } from "./measure.ts";
import { tenMegabyteMessage } from "./messages.ts";
import { startSubject, type Subject } from "./subject.ts";

const ROUNDS = 3;
const ROUND = { connections: 32, seconds: 2 };
const LATENCY_SECONDS = 8;
/** The uploads start this long before the measured calls, and end this long after. */
const MARGIN_SECONDS = 2;

/** The calls counted today, this one included. */
async function dailyCount(server: Subject): Promise<{ count: number; reset: number }> {
  using connection = new Connection(server.port);
  const { body } = await connection.send(server.get("/v1/me"));
  const { limit, remaining, reset } = JSON.parse(body.toString()).rate_limits.per_day;
  return { count: limit - remaining, reset };
}

function loadInWorker(...job: Parameters<typeof applyLoad>): Promise<Load> {
  const worker = new Worker(import.meta.resolve("./uploader.ts"), { type: "module" });
  worker.postMessage(job);
  return new Promise<Load>((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = (event) => {
      event.preventDefault();
      reject(new Error(`An upload failed: ${event.message}`));
    };
  }).finally(() => worker.terminate());
}

export const keysSuite: Suite = async function* () {
  await using server = await startSubject();
  const me = { port: server.port, requests: [server.get("/v1/me")] };
  await applyLoad(me, ROUND);
  const before = await dailyCount(server), rounds = [];
  for (let round = 0; round < ROUNDS; round++) rounds.push(await applyLoad(me, ROUND));
  const after = await dailyCount(server);
  if (after.reset !== before.reset) throw new Error("The daily counter was reset meanwhile: run the suite again");
  const rate = median(rounds.map(({ perSecond }) => perSecond));
  yield { name: "GET /v1/me on one key and 32 connections", value: rate, unit: "a second", atLeast: 4000 };
  const calls = rounds.reduce((sum, { times }) => sum + times.length, 1);
  const error = Math.abs(after.count - before.count - calls);
  yield { name: `Error of the counter after ${calls} calls`, value: error, unit: "calls", atMost: 0 };

  const large = { port: server.port, requests: [server.upload(tenMegabyteMessage())] };
  const [uploads, { times }] = await Promise.all([
    loadInWorker(large, { connections: 2, seconds: LATENCY_SECONDS + 2 * MARGIN_SECONDS }),
    sleep(MARGIN_SECONDS * 1000).then(() => applyLoad(me, { connections: 1, seconds: LATENCY_SECONDS })),
  ]);
  yield { name: "GET /v1/me beside two 10 MB uploaders, p99", value: percentile(times, 0.99), unit: "ms", atMost: 25 };
  yield { name: "The slowest of those calls", value: percentile(times, 1), unit: "ms" };
  yield { name: "Uploads meanwhile", value: uploads.perSecond, unit: "a second" };
};
