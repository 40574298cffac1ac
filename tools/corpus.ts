/** Sends every message of a folder through a real server and compares the answers with its `expected.jsonl`. */
import { existsSync } from "node:fs";
import { join } from "node:path";
import type { EmlAnalysis } from "../analysis/contract.ts";
import { createKey, startServer } from "../tests/support/process.ts";
import { disagreements, type Expectation } from "./corpus/expectations.ts";
import { readJsonLines } from "./corpus/json_lines.ts";

const MIN_AGREEMENT = 0.995;
const CONNECTIONS = 4;

const [folder = ""] = Deno.args;
const listing = join(folder, "expected.jsonl");
if (!existsSync(listing)) {
  console.error("Usage: deno task corpus DIR\nDIR must hold expected.jsonl and the messages that it names.");
  Deno.exit(2);
}
const expectations = readJsonLines<Expectation>(listing);

let agreeing = 0, serverErrors = 0;
{
  await using server = await startServer({ EMLSCOPE_WORKERS: "2" });
  const { key } = await createKey(server.env, ["--per-minute", "1000000", "--per-day", "1000000"]);
  const pending = expectations.values();
  await Promise.all(Array.from({ length: CONNECTIONS }, async () => {
    for (const expected of pending) {
      const response = await fetch(`${server.url}/v1/eml/analyze`, {
        method: "POST",
        headers: { authorization: `Bearer ${key}`, "content-type": "message/rfc822" },
        body: await Deno.readFile(join(folder, expected.file)),
      });
      const body = await response.json();
      const faults = disagreements(expected, response.ok ? body as EmlAnalysis : null);
      if (response.status >= 500) serverErrors++;
      else if (!faults.length) agreeing++;
      if (response.status >= 500 || faults.length) {
        console.log(`${expected.file} (${response.status}): ${faults.join("; ")}`);
      }
    }
  }));
}

const share = agreeing / expectations.length;
console.log(
  `${agreeing} of ${expectations.length} agree (${(share * 100).toFixed(2)}%), ${serverErrors} server errors`,
);
Deno.exit(serverErrors === 0 && share >= MIN_AGREEMENT ? 0 : 1);
