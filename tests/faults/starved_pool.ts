/** Run under a low `ulimit -n`: a worker has to be replaced while every file descriptor is taken. */
import { AnalysisPool } from "../../workers/mod.ts";

const files = [];
let shortages = 0;
const pool = new AnalysisPool({
  size: 1,
  entry: new URL("../workers/faulty_worker.ts", import.meta.url),
  onShortOfDescriptors() {
    shortages++;
    for (const file of files.splice(0)) file.close();
  },
});
await pool.ready();
try {
  while (true) files.push(Deno.openSync(new URL(import.meta.url)));
} catch (error) {
  if (error.code !== "EMFILE") throw error;
}
const outcomes = await Promise.all(["crash", "next"].map((filename) => pool.analyze(new Uint8Array(1), { filename })));
console.log(outcomes.map(({ kind }) => kind).join(), shortages, pool.healthy);
pool.close();
