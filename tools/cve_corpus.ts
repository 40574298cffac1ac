/** Imports the real CVE data of a folder with the real command, then compares seeded searches with a plain scan. */
import { join } from "node:path";
import { CveStore } from "../cve/store/mod.ts";
import { ReferenceSearch } from "../tests/cve/store/reference_search.ts";
import { runCommand, tempDatabase } from "../tests/support/process.ts";
import { seededRandom } from "../tests/support/random.ts";
import { overlayFiles } from "./bench/cve_data.ts";
import { readJsonLines } from "./corpus/json_lines.ts";

const SEARCHES = 1000;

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
const nvdIds = readJsonLines<{ id: string }>(nvdPath).map(({ id }) => id);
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
