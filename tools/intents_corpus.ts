/** Holds the reader to its figures on labelled lures and on honest mail, neither of which it was trained on. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { loadDecoder } from "../analysis/mod.ts";
import { readTable } from "../cli/evaluation/samples.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { analyzeBytes, analyzeFile, check, checkCount } from "./corpus/checks.ts";
import { readArchive } from "./corpus/honest.ts";
import { overlaps } from "./corpus/quotes.ts";
import { isHeldOut } from "./train/honest_mail.ts";
import { readSentences } from "./train/sentences.ts";
import { ROOT_FOLDER } from "../assets.ts";

const [shared = ""] = Deno.args;
const scenarios = join(shared, "scenarios-2");
if (!existsSync(scenarios)) {
  console.error("Usage: deno task corpus:intents DIR\nDIR must hold scenarios-2/ and honest/.");
  Deno.exit(2);
}
await loadDecoder(await readDecoderFile());

const rows = readTable(join(scenarios, "labels.tsv"));
const sentences = new Set(readSentences(join(ROOT_FOLDER, "training")).map(({ text }) => text.toLowerCase()));
const leaked = rows.filter(({ ask }) => sentences.has(ask.toLowerCase()));
check(!leaked.length, `labelled sentences among the training ones: ${leaked.length}`);

const lures = rows.filter(({ label }) => label === "malicious").map(({ file, lang, intent, ask }) => {
  const listed = analyzeFile(join(scenarios, file)).intents.find((each) => each.intent === intent);
  return {
    isNewer: lang !== "en" && lang !== "fr",
    isListed: !!listed,
    isQuoted: !!listed && overlaps(listed.quote, ask),
  };
});
const newer = lures.filter(({ isNewer }) => isNewer), found = lures.filter(({ isListed }) => isListed);
for (
  const [name, among, holds, share] of [
    ["lures whose intent is listed", lures, "isListed", 0.93],
    ["of them, in the five newer languages", newer, "isListed", 0.8],
    ["listed intents that quote the labelled sentence", found, "isQuoted", 0.85],
  ] as const
) {
  checkCount(name, {
    count: among.filter((lure) => lure[holds]).length,
    of: among.length,
    atLeast: among.length * share,
  });
}

const heldOut = (await readArchive(join(shared, "honest/ham-2002.tar.gz")))
  .filter(({ name }) => basename(name).startsWith("easy-ham-1"))
  .map(({ bytes }) => analyzeBytes(bytes)).filter(({ message }) => isHeldOut(message.from.address));
checkCount("held-out honest messages with no intent", {
  count: heldOut.filter(({ intents }) => !intents.length).length,
  of: heldOut.length,
  atLeast: heldOut.length * 0.985,
});
