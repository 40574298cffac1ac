import { existsSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { readJsonLines } from "../corpus/json_lines.ts";

export const RECORD_COUNT = 400_000;
export const YEARS = Array.from({ length: 25 }, (_, i) => 2026 - i);

/** Yearly NVD feeds of the real records under new ids and dates, newest first. They are kept for the next run. */
export function fullSizeFeeds(shared: string): string[] {
  const folder = join(tmpdir(), "emlscope-bench-feeds");
  const paths = YEARS.map((year) => join(folder, `nvdcve-2.0-${year}.json.gz`));
  if (paths.every(existsSync)) return paths;
  Deno.mkdirSync(folder, { recursive: true });
  const real = readJsonLines<object>(join(shared, "cve/nvd.jsonl.gz"));
  const perYear = RECORD_COUNT / YEARS.length;
  YEARS.forEach((year, file) => {
    const vulnerabilities = Array.from({ length: perYear }, (_, i) => {
      const published = new Date(Date.UTC(year, 0) + i * 1_900_000).toISOString().slice(0, -1);
      const cve = real[(file * perYear + i) % real.length];
      return { cve: { ...cve, id: `CVE-${year}-${1000 + i}`, published, lastModified: published } };
    });
    const feed = { resultsPerPage: perYear, startIndex: 0, totalResults: perYear, format: "NVD_CVE", vulnerabilities };
    Deno.writeFileSync(`${paths[file]}.part`, gzipSync(JSON.stringify(feed), { level: 1 }));
    Deno.renameSync(`${paths[file]}.part`, paths[file]);
  });
  return paths;
}

/** The real KEV catalogue, EPSS scores and PoC index. */
export function overlayFiles(shared: string): string[] {
  return ["known_exploited_vulnerabilities.json", "epss_scores-rebuilt.csv.gz", "PoC-in-GitHub-master.tar.gz"]
    .map((name) => join(shared, "cve", name));
}
