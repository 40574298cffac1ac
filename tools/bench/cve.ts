import { join } from "node:path";
import { launch, startServer, tempDatabase } from "../../tests/support/process.ts";
import { seededRandom } from "../../tests/support/random.ts";
import { readJsonLines } from "../corpus/json_lines.ts";
import { fullSizeFeeds, overlayFiles, RECORD_COUNT } from "./cve_data.ts";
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

/** Equal parts of one-letter words, very common words, words of real descriptions, id prefixes and no text. */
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

  const headers = await benchHeaders(database.env);
  const request = (path: string) => encodeRequest(path, { headers });
  const searches = searchMix(shared, SEARCHES).map(request);
  const serverStart = performance.now();
  await using server = await startServer({ ...database.env, EMLSCOPE_WORKERS: "2" });
  using connection = new Connection(portOf(server));
  const first = await connection.send(request("/v1/cve/search?q=buffer+overflow"));
  const coldMs = performance.now() - serverStart;
  if (JSON.parse(first.body.toString()).count !== 20) throw new Error("The first search did not find a full page");
  yield { name: "New instance, from launch to its first search", value: coldMs, unit: "ms", atMost: 2000 };

  const times = [];
  for (const search of searches) times.push(await connection.time(search));
  yield { name: "Search p50", value: percentile(times, 0.5), unit: "ms", atMost: 3 };
  yield { name: "Search p99", value: percentile(times, 0.99), unit: "ms", atMost: 50 };
  const statistics = [];
  for (let i = 0; i < 300; i++) statistics.push(await connection.time(request("/v1/cve/stats")));
  yield { name: "Statistics p95", value: percentile(statistics, 0.95), unit: "ms", atMost: 5 };
  yield { name: "Server memory", value: memoryMb(server.pid, "VmRSS"), unit: "MB" };
}
