/** Mixed load on a server that is filling its own CVE database. */
import { createHash } from "node:crypto";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { gunzipSync } from "node:zlib";
import { feedPath, nvdItem, startFeedServer } from "../../tests/support/feed_server.ts";
import { runCommand } from "../../tests/support/process.ts";
import { searchMix } from "./cve.ts";
import { fullSizeFeeds, RECORD_COUNT, YEARS } from "./cve_data.ts";
import { BUSY, Connection, outcomeOf } from "./http_client.ts";
import { cycle, median, memoryMb, type Suite } from "./measure.ts";
import { readMessages, tenMegabyteMessage } from "./messages.ts";
import { startSubject, type Subject } from "./subject.ts";

const SECONDS = Number(Deno.env.get("BENCH_SOAK_SECONDS") ?? 600);

/** One connection, which waits `pauseMs` after each answer. */
interface Client {
  requests: Uint8Array[];
  pauseMs: number;
}

function serveFullSizeFeeds(shared: string) {
  const paths = fullSizeFeeds(shared), feeds = startFeedServer();
  YEARS.forEach((year, i) => {
    feeds.handlers.set(feedPath(year), () => new Response(Deno.readFileSync(paths[i])));
    feeds.handlers.set(`/nvdcve-2.0-${year}.meta`, () => {
      const json = gunzipSync(Deno.readFileSync(paths[i]));
      return new Response(`size:${json.length}\r\nsha256:${createHash("sha256").update(json).digest("hex")}\r\n`);
    });
  });
  // An id that a yearly feed has too, so that the total stays the same.
  feeds.setFeed("modified", [nvdItem(`CVE-${YEARS[0]}-1000`)]);
  Object.assign(feeds.env, {
    EMLSCOPE_CVE_SINCE: String(YEARS.at(-1)),
    EMLSCOPE_NVD_API_URL: "off",
    EMLSCOPE_KEV_URL: "off",
    EMLSCOPE_EPSS_URL: "off",
    EMLSCOPE_POC_URL: "off",
  });
  return feeds;
}

function mixedClients(server: Subject, shared: string): Client[] {
  return [
    { requests: readMessages(join(shared, "mail/legit")).map(server.upload), pauseMs: 5 },
    { requests: readMessages(join(shared, "scenarios")).map(server.upload), pauseMs: 20 },
    { requests: [server.upload(tenMegabyteMessage())], pauseMs: 2000 },
    { requests: searchMix(shared, 3000).map(server.get), pauseMs: 20 },
    { requests: [server.get("/v1/me")], pauseMs: 5 },
  ];
}

/** Resident MB, once a second. */
async function watchMemory(pid: number, endsAt: number): Promise<number[]> {
  const samples = [];
  for (let minute = 1; performance.now() < endsAt;) {
    await sleep(1000);
    samples.push(memoryMb(pid, "VmRSS"));
    const elapsedSeconds = SECONDS - (endsAt - performance.now()) / 1000;
    if (elapsedSeconds >= minute * 60) console.log(`  Minute ${minute++}: ${samples.at(-1)!.toFixed(0)} MB`);
  }
  return samples;
}

export const soakSuite: Suite = async function* (shared) {
  if (!(SECONDS >= 10)) throw new Error("BENCH_SOAK_SECONDS must be a number, 10 or more");
  await using feeds = serveFullSizeFeeds(shared);
  await using server = await startSubject(feeds.env);
  const clients = mixedClients(server, shared), outcomes = new Map<string, number>();
  const endsAt = performance.now() + SECONDS * 1000;

  async function run({ requests, pauseMs }: Client): Promise<void> {
    using connection = new Connection(server.port);
    for (const next = cycle(requests); performance.now() < endsAt; await sleep(pauseMs)) {
      const outcome = await outcomeOf(connection, next());
      outcomes.set(outcome, (outcomes.get(outcome) ?? 0) + 1);
    }
  }
  const count = (isCounted: (outcome: string) => boolean) =>
    outcomes.entries().reduce((sum, [outcome, calls]) => sum + (isCounted(outcome) ? calls : 0), 0);

  const [samples] = await Promise.all([watchMemory(server.pid, endsAt), ...clients.map(run)]);
  console.log(`  Answers: ${[...outcomes].map(([outcome, calls]) => `${calls} × ${outcome}`).join(", ")}`);
  yield { name: `Calls in ${SECONDS} s`, value: count(() => true), unit: "calls" };
  yield { name: "Answered 500", value: count((outcome) => outcome.startsWith("500")), unit: "calls", atMost: 0 };
  const others = count((outcome) => !/^(200|500)/.test(outcome) && outcome !== BUSY);
  yield { name: "Unanswered, or refused other than as busy", value: others, unit: "calls", atMost: 0 };

  const status = JSON.parse((await runCommand(["cve", "status", "--json"], { ...server.env, ...feeds.env })).stdout);
  yield { name: `Records synced of ${RECORD_COUNT}, rejected ones aside`, value: status.total, unit: "records" };
  const synced = YEARS.filter((year) => !status.missing_years.includes(year));
  yield { name: "Yearly feeds synced", value: synced.length, unit: "feeds", atLeast: YEARS.length };
  yield { name: "Peak memory", value: memoryMb(server.pid, "VmHWM"), unit: "MB" };
  const third = median(samples.slice(samples.length / 2, samples.length * 0.75));
  const growth = median(samples.slice(samples.length * 0.75)) / third - 1;
  yield { name: "Memory growth from the third quarter to the last", value: growth * 100, unit: "%", atMost: 10 };
};
