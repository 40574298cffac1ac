/** Holds the verdict to its figures on labelled scenarios, real honest mail and receivers' header blocks. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import type { EmlAnalysis, Level } from "../analysis/contract.ts";
import { loadDecoder } from "../analysis/mod.ts";
import { EstablishedDomains } from "../analysis/policy/mod.ts";
import { describeMistake, mistakeOf, reaches } from "../cli/evaluation/figures.ts";
import { filesUnder, readTable } from "../cli/evaluation/samples.ts";
import { printLines } from "../cli/terminal.ts";
import { readEstablishedFile } from "../lists/mod.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { analyzeBytes, analyzeFile, check, checkCount, showCount, useEstablished } from "./corpus/checks.ts";
import { readArchive } from "./corpus/honest.ts";
import { checkInvariance } from "./corpus/invariance.ts";
import { TRUST_FAULTS } from "./corpus/trust_faults.ts";
import { isHeldOut } from "./train/honest_mail.ts";

const HEADER_BLOCKS = 292;
const RESULT_HEADER = /^(authentication-results|received-spf)[ \t]*:/im;
/** How many lures must reach each level, and how many honest scenarios must stay under it. */
const SCENARIOS = {
  "scenarios": { lures: { moderate: 40, high: 39 }, honest: { moderate: 40, high: 40 } },
  "scenarios-2": { lures: { moderate: 95, high: 75 }, honest: { moderate: 96, high: 100 } },
};

type Analysed = Omit<EmlAnalysis, "file"> & { file: string };

const [shared = "", flag] = Deno.args;
if (!existsSync(join(shared, "scenarios", "labels.tsv")) || (flag && flag !== "--no-list")) {
  console.error(
    "Usage: deno task corpus:verdict DIR [--no-list]\nDIR must hold scenarios/, honest/, lists/ and mail/.",
  );
  Deno.exit(2);
}
const report: typeof checkCount = flag ? showCount : checkCount;

function reaching(level: Level, analysed: readonly Analysed[]): Analysed[] {
  return analysed.filter((each) => reaches(each, level));
}

function list(analysed: readonly Analysed[]): void {
  if (analysed.length > 0) printLines(analysed.map((each) => describeMistake(mistakeOf(each))));
}

/** Returns its lures. */
function checkScenarios(set: keyof typeof SCENARIOS): Uint8Array[] {
  const rows = readTable(join(shared, set, "labels.tsv")).map((row) => {
    const bytes = Deno.readFileSync(join(shared, set, row.file));
    return {
      ...analyzeBytes(bytes),
      file: row.file,
      bytes,
      isLure: row.label === "malicious",
      mustFind: row.must_find,
    };
  });
  const lures = rows.filter(({ isLure }) => isLure), honest = rows.filter(({ isLure }) => !isLure);
  for (const level of ["moderate", "high"] as const) {
    const caught = { count: reaching(level, lures).length, of: lures.length, atLeast: SCENARIOS[set].lures[level] };
    report(`${set}: lures at least ${level}`, caught);
    const count = honest.length - reaching(level, honest).length;
    report(`${set}: honest under ${level}`, { count, of: honest.length, atLeast: SCENARIOS[set].honest[level] });
  }
  list([...lures.filter((each) => !reaches(each, "moderate")), ...reaching("moderate", honest)]);
  const wanted = rows.filter(({ mustFind }) => mustFind), of = wanted.length;
  const count = wanted.filter((row) => surfaces(row, row.mustFind)).length;
  if (of) report(`${set}: hosts and file names found`, { count, of, atLeast: of });
  return lures.map(({ bytes }) => bytes);
}

function surfaces({ attachments, observables }: Analysed, value: string): boolean {
  const names = attachments.flatMap(({ filename, entries }) => [filename, ...entries.map(({ name }) => name)]);
  return observables.domains.some((domain) => domain.value === value) || names.some((name) => name?.includes(value));
}

/** The reader is trained on two thirds of the archives' senders, and on none of mail/legit. */
async function checkHonestMail(): Promise<void> {
  const paths = filesUnder(join(shared, "mail/legit")).filter((path) => /\.eml$/i.test(path));
  const sets = new Map([[
    "mail/legit",
    paths.map((path): Analysed => ({ ...analyzeFile(path), file: basename(path) })),
  ]]);
  for (const path of filesUnder(join(shared, "honest")).filter((path) => path.endsWith(".tar.gz"))) {
    const all = (await readArchive(path)).map(({ name, bytes }) => ({ ...analyzeBytes(bytes), file: name }));
    sets.set(`${basename(path)}, left-out senders`, all.filter(({ message }) => isHeldOut(message.from.address)));
  }
  for (const [name, mail] of sets) {
    const flagged = reaching("moderate", mail), of = mail.length;
    report(`${name}: low`, { count: of - flagged.length, of, atLeast: Math.min(of - 1, of * 0.99) });
    list(flagged);
  }
  const all = [...sets.values()].flat(), of = all.length;
  report("all of it: under high", { count: of - reaching("high", all).length, of, atLeast: of * 0.999 });
}

function hasResults({ authentication: { spf, dkim, dmarc } }: EmlAnalysis): boolean {
  return [spf, dkim, dmarc].some(({ result }) => result !== null);
}

function checkHeaderBlocks(): void {
  // Each receiver's folder and each block is named after an address, which leaves out licences and notes.
  const paths = filesUnder(join(shared, "mail/auth/deltachat-authres")).filter((path) => basename(path).includes("@"));
  const blocks = paths.map((path) => ({ path, hasResults: hasResults(analyzeFile(path)) }));
  report("header blocks read", { count: blocks.length, of: paths.length, atLeast: HEADER_BLOCKS });
  const bare = blocks.filter(({ path }) => !RESULT_HEADER.test(Deno.readTextFileSync(path))), of = bare.length;
  const count = bare.filter(({ hasResults }) => !hasResults).length;
  report("blocks with no recorded results that give nulls", { count, of, atLeast: of });
}

await loadDecoder(await readDecoderFile());
const table = await readEstablishedFile(join(shared, "lists/tranco-top-50k.csv.gz"));
if (!flag) useEstablished(table);
for (const [name, isRight] of Object.entries(TRUST_FAULTS)) {
  const path = join(shared, "faults/verdict", name), analysis = analyzeFile(path);
  check(isRight(analysis, Deno.readTextFileSync(path)), `faults/verdict/${name}: ${analysis.verdict.score}`);
}
checkInvariance([...checkScenarios("scenarios"), ...checkScenarios("scenarios-2")], new EstablishedDomains(table));
await checkHonestMail();
checkHeaderBlocks();
