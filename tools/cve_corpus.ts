/** Imports the real CVE data of a folder with the real command, then compares seeded searches and matches with a plain scan. */
import { join } from "node:path";
import { CveStore } from "../cve/store/mod.ts";
import { ReferenceSearch } from "../tests/cve/store/reference_search.ts";
import { runCommand, tempDatabase } from "../tests/support/process.ts";
import { seededRandom } from "../tests/support/random.ts";
import { overlayFiles } from "./bench/cve_data.ts";
import { readJsonLines } from "./corpus/json_lines.ts";
import { type NvdRecord, PlainRanges } from "./corpus/ranges.ts";

const SEARCHES = 1000;
const PAIRS = 2000;

const [shared] = Deno.args;
const nvdPath = join(shared, "cve/nvd.jsonl.gz"), programPath = join(shared, "cve/cvelist.jsonl.gz");
await using database = await tempDatabase();
const { code, stderr } = await runCommand(
  ["cve", "import", nvdPath, programPath, ...overlayFiles(shared)],
  database.env,
);
if (code !== 0) throw new Error(`The import failed: ${stderr}`);

using kv = await Deno.openKv(database.env.EMLSCOPE_KV);
using store = new CveStore(kv);
const nvd = readJsonLines<NvdRecord>(nvdPath), nvdIds = nvd.map(({ id }) => id);
const programIds = readJsonLines<{ cveMetadata: { cveId: string } }>(programPath).map((record) =>
  record.cveMetadata.cveId
);
const kevIds = JSON.parse(Deno.readTextFileSync(join(shared, "cve/known_exploited_vulnerabilities.json")))
  .vulnerabilities.map(({ cveID }: { cveID: string }) => cveID);
const records = [];
for (const id of new Set([...nvdIds, ...programIds, ...kevIds])) {
  const record = await store.get(id);
  if (!record) throw new Error(`${id} was not imported`);
  records.push(record);
}
console.log(
  `${nvdIds.length} NVD and ${programIds.length} CVE JSON 5 records imported, ${records.length} distinct with stubs`,
);

const reference = new ReferenceSearch(records);
const random = seededRandom(2026);
let agreeing = 0;
for (let i = 0; i < SEARCHES; i++) {
  const query = reference.randomQuery(random);
  const difference = await reference.disagreement(store, query);
  if (difference) console.log(JSON.stringify({ query, ...difference }).slice(0, 600));
  else agreeing++;
}
console.log(`${agreeing} of ${SEARCHES} searches equal a scan, on up to three pages each`);
if (agreeing < SEARCHES) Deno.exitCode = 1;

const ranges = new PlainRanges(nvd, records);
let matching = 0, affected = 0;
for (const pair of ranges.pairs(seededRandom(17)).take(PAIRS)) {
  const { faults, expected } = await ranges.compare(store, pair);
  if (faults.length) console.log(JSON.stringify(pair), faults.slice(0, 3).join(", "));
  else matching++;
  if (expected) affected++;
}
console.log(
  `${matching} of ${PAIRS} products and versions agree with the ranges; NVD has ${affected} of them affected`,
);
if (matching < PAIRS) Deno.exitCode = 1;

for (
  const [product, version, id, isAffected] of [
    ["log4j", "2.14.1", "CVE-2021-44228", true],
    ["openssl", "3.0.6", "CVE-2022-3602", true],
    ["openssl", "3.0.7", "CVE-2022-3602", false],
    ["exchange server", "2019", "CVE-2021-26855", true],
  ] as const
) {
  const { results: [{ cves }] } = await store.match([{ vendor: null, product, version, form: "name" }]);
  const found = cves.find((cve) => cve.id === id);
  console.log(`${product} ${version}: ${cves.length} CVEs, ${id} ${found?.certainty ?? "not among them"}`);
  if (!!found !== isAffected) Deno.exitCode = 1;
}
