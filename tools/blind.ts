/** Writes a set of JSON lines as `.eml` files and a `labels.tsv`, for `emlscope evaluate`, and scores its intents. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { readBlindSet, toMessage } from "./blind/lines.ts";
import { analyzeBytes } from "./corpus/checks.ts";

const [set, folder] = Deno.args;
if (!folder) {
  console.error("Usage: deno task blind SET.jsonl OUT_DIR");
  Deno.exit(2);
}

const lines = readBlindSet(set);
mkdirSync(folder, { recursive: true });
const rows = lines.map((line, index) => {
  const file = `${String(index + 1).padStart(3, "0")}.eml`;
  writeFileSync(join(folder, file), toMessage(line));
  return [file, line.label, line.lang, line.intent, line.kind].join("\t");
});
writeFileSync(join(folder, "labels.tsv"), ["file\tlabel\tlang\tintent\tkind", ...rows, ""].join("\n"));

const lures = lines.filter(({ label }) => label === "malicious");
const listed = lures.filter((line) =>
  analyzeBytes(toMessage(line)).intents.some(({ intent }) => intent === line.intent)
);
console.log(
  `Wrote ${lines.length} messages. The labelled intent is listed for ${listed.length} of ${lures.length} lures.`,
);
