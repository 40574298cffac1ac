import { join } from "node:path";
import { launch, startServer, tempDatabase } from "../../tests/support/process.ts";
import { seededRandom } from "../../tests/support/random.ts";
import { readJsonLines } from "../corpus/json_lines.ts";
import { fullSizeFeeds, overlayFiles, RECORD_COUNT } from "./cve_data.ts";
import { componentMix, matchFigures, matchRequest } from "./cve_match.ts";
import { Connection, encodeRequest } from "./http_client.ts";
import { benchHeaders, type Figure, memoryMb, percentile, portOf } from "./measure.ts";

const SEARCHES = 3000;
const COMMON_WORDS = [
  "the",
  "vulnerability",
  "in",
  "remote attackers",
  "allows",
  "code execution",
  "con",
  "pro",
  "vul",
];
const RELEASES = ["log4j 2.14.1", "openssl 3.0.7", "nginx 1.24.0", "linux kernel 6.1.20", "chrome 120.0.6099.71"];

/** Equal parts of one-letter words, very common words, words of real descriptions, id prefixes, releases and no text. */
export function searchMix(shared: string, count: number): string[] {
  const random = seededRandom(1);
  const pick = <T>(items: readonly T[]): T => items[Math.floor(random() * items.length)];
  const real = readJsonLines<{ descriptions: { value: string }[] }>(join(shared, "cve/nvd.jsonl.gz"));
  return Array.from({ length: count }, () => {
    const words = pick(real).descriptions[0].value.split(/\s+/);
    const id = `CVE-20${pick([10, 21, 26])}-${Math.floor(random() * 99)}`;
    const q = pick([
      pick([..."aeinsx12"]),
      pick(COMMON_WORDS),
      pick([pick(words), `${pick(words)} ${pick(words)}`]),
      id,
      pick(RELEASES),
      "",
    ]);
    const filter = pick([
      "",
      "",
      "",
      "severity=critical,high",
      "kev=true",
      "poc=true",
      "published_within_days=365",
      "cwe=CWE-79",
    ]);
    return `/v1/cve/search?q=${encodeURIComponent(q.slice(0, 100))}&sort=${
      pick(["recent", "severity", "epss"])
    }&${filter}`;
  });
}

export async function* cveSuite(shared: string): AsyncGenerator<Figure> {
  const files = [...overlayFiles(shared), ...fullSizeFeeds(shared)];
  await using database = await tempDatabase();
  const importStart = performance.now();
  const { child, ended } = launch(["cve", "import", ...files], database.env);
  let peakMb = 0;
  const watcher = setInterval(() => peakMb = Math.max(peakMb, memoryMb(child.pid, "VmHWM")), 100);
  const { code, stderr } = await ended.finally(() => clearInterval(watcher));
  if (code !== 0) throw new Error(`The import failed: ${stderr.slice(-500)}`);
  yield {
    name: `Import of ${RECORD_COUNT} records`,
    value: (performance.now() - importStart) / 1000,
    unit: "s",
    atMost: 180,
  };
  yield { name: "Import, peak memory", value: peakMb, unit: "MB", atMost: 500 };
  yield* servingFigures(shared, database.env);
}

/** Of a new instance on the imported database. */
export async function* servingFigures(shared: string, env: Record<string, string>): AsyncGenerator<Figure> {
  const headers = await benchHeaders(env);
  const components = componentMix(shared);
  const request = (path: string) => encodeRequest(path, { headers });
  const searches = searchMix(shared, SEARCHES).map(request);
  const serverStart = performance.now();
  await using server = await startServer({ ...env, EMLSCOPE_WORKERS: "2" });
  using connection = new Connection(portOf(server));
  const first = await connection.send(request("/v1/cve/search?q=buffer+overflow"));
  const coldMs = performance.now() - serverStart;
  if (JSON.parse(first.body.toString()).count !== 20) throw new Error("The first search did not find a full page");
  const match = await connection.send(matchRequest([{ product: "log4j", version: "2.14.1" }], headers));
  const coldMatchMs = performance.now() - serverStart;
  if (JSON.parse(match.body.toString()).results?.[0].status !== "affected") {
    throw new Error("The first match found nothing");
  }
  yield { name: "New instance, from launch to its first search", value: coldMs, unit: "ms", atMost: 2000 };
  yield { name: "New instance, from launch to its first match", value: coldMatchMs, unit: "ms", atMost: 4000 };

  const times = [];
  for (const search of searches) times.push(await connection.time(search));
  yield { name: "Search p50", value: percentile(times, 0.5), unit: "ms", atMost: 3 };
  yield { name: "Search p99", value: percentile(times, 0.99), unit: "ms", atMost: 25 };
  yield* matchFigures(connection, { components, headers });
  const statistics = [];
  for (let i = 0; i < 300; i++) statistics.push(await connection.time(request("/v1/cve/stats")));
  yield { name: "Statistics p95", value: percentile(statistics, 0.95), unit: "ms", atMost: 5 };
  yield { name: "Server memory", value: memoryMb(server.pid, "VmRSS"), unit: "MB" };
}
