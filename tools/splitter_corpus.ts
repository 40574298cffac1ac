/** Compares our splitting of every message under a folder with that of an untouched mailparser. */
import { existsSync } from "node:fs";
import { join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { Omissions } from "../analysis/common/mod.ts";
import { unwrapSavedFile } from "../analysis/message/saved_forms.ts";
import { RefusedMessage } from "../analysis/mod.ts";
import { filesUnder } from "../cli/evaluation/samples.ts";
import { printLines } from "../cli/terminal.ts";
import { SplitterPair } from "../tests/support/stock_splitter.ts";
import { checkCount } from "./corpus/checks.ts";

const FOLDERS = ["mail", "honest", "scenarios", "scenarios-2"];

const [shared = ""] = Deno.args;
if (!FOLDERS.every((folder) => existsSync(join(shared, folder)))) {
  console.error(`Usage: deno task corpus:splitter DIR\nDIR must hold ${FOLDERS.join("/, ")}/.`);
  Deno.exit(2);
}

/** None when the file holds no mail. */
function messagesIn(path: string): string[] {
  try {
    return unwrapSavedFile(Deno.readFileSync(path), new Omissions());
  } catch (error) {
    if (error instanceof RefusedMessage) return [];
    throw error;
  }
}

using splitters = new SplitterPair();
const paths = FOLDERS.flatMap((folder) => filesUnder(join(shared, folder))).filter((path) => /\.eml$/i.test(path));
let count = 0, of = 0;
for (const path of paths) {
  for (const text of messagesIn(path)) {
    of++;
    const { ours, stock } = await splitters.split(text);
    if (isDeepStrictEqual(ours, stock)) count++;
    else printLines([`      ${relative(shared, path)}`]);
  }
}
checkCount("Messages split as mailparser splits them", { count, of, atLeast: of });
