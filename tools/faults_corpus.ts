/** Holds the analysis to the right result on files that hide something behind padding, or that are easy to misread. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { loadDecoder } from "../analysis/mod.ts";
import { filesUnder } from "../cli/evaluation/samples.ts";
import { splitMail } from "../mailbox/mod.js";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { analyzeFile, check } from "./corpus/checks.ts";
import { isLow, MISREAD } from "./corpus/misread.ts";
import { checkReportedFolder } from "./corpus/reported_folder.ts";

const faults = join(Deno.args[0] ?? "", "faults");
if (!existsSync(faults)) {
  console.error("Usage: deno task corpus:faults DIR\nDIR must hold faults/hidden, faults/misread and faults/reported.");
  Deno.exit(2);
}

await loadDecoder(await readDecoderFile());
for (const path of filesUnder(join(faults, "hidden"))) {
  const analysis = analyzeFile(path);
  check(!isLow(analysis), `hidden/${basename(path)}: ${analysis.verdict.level}`);
}
for (const [name, isRight] of Object.entries(MISREAD)) {
  check(isRight(analyzeFile(join(faults, "misread", name))), `misread/${name}`);
}
const mailbox = await Deno.open(join(faults, "misread/prose-from-line.mbox"));
const { length } = await Array.fromAsync(splitMail(mailbox.readable, { name: "mailbox", maxBytes: Infinity }));
check(length === 2, `misread/prose-from-line.mbox: ${length} messages`);
await checkReportedFolder(join(faults, "reported"));
