/** Holds the verdict to its figures on real legitimate mail, labelled scenarios and receivers' header blocks. */
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { EmlAnalysis, Level } from "../analysis/contract.ts";
import { loadDecoder } from "../analysis/mod.ts";
import { describeMistake, mistakeOf, reaches } from "../cli/evaluation/figures.ts";
import { filesUnder, readSamples, readTable } from "../cli/evaluation/samples.ts";
import { messageOf, printLines } from "../cli/terminal.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { analyzeFile, check, checkCount } from "./corpus/checks.ts";

const EXPECTED = { legitimate: 282, legitimateScenarios: 40, headerBlocks: 292 };
const IN_ATTACHMENT = /attach|archive|pdf|macro|calendar|(?<![a-z])(qr|iso(?![a-z]))/i;
const RESULT_HEADER = /^(authentication-results|received-spf)[ \t]*:/im;

type Analysed = Omit<EmlAnalysis, "file"> & { file: string; path: string };

const [shared = ""] = Deno.args;
const labels = join(shared, "scenarios", "labels.tsv");
if (!existsSync(labels)) {
  console.error("Usage: deno task corpus:verdict DIR\nDIR must hold scenarios/labels.tsv and mail/.");
  Deno.exit(2);
}

function analyzeAll(paths: readonly string[]): Analysed[] {
  return paths.flatMap((path) => {
    const file = relative(shared, path);
    try {
      return [{ ...analyzeFile(path), file, path }];
    } catch (error) {
      check(false, `${file}: ${messageOf(error)}`);
      return [];
    }
  });
}

function countUnder(level: Level, analysed: readonly Analysed[]): number {
  return analysed.filter((each) => !reaches(each, level)).length;
}

function list(analysed: readonly Analysed[]): void {
  if (analysed.length > 0) printLines(analysed.map((each) => describeMistake(mistakeOf(each))));
}

function checkLegitimateMail(): void {
  const mail = analyzeAll(filesUnder(join(shared, "mail/legit")).filter((path) => /\.eml$/i.test(path)));
  const of = Math.max(mail.length, EXPECTED.legitimate);
  checkCount("legitimate mail that is low", { count: countUnder("moderate", mail), of, atLeast: of * 0.97 });
  checkCount("legitimate mail under high", { count: countUnder("high", mail), of, atLeast: of });
  list(mail.filter((each) => reaches(each, "moderate")));
}

function checkScenarios(): void {
  const { samples, problems } = readSamples(labels);
  for (const { file, reason } of problems) check(false, `${file}: ${reason}`);
  const attached = new Set(readTable(labels).filter((row) => IN_ATTACHMENT.test(row.technique)).map((row) => row.file));
  const { legitimate = [], inside = [], outside = [] } = Object.groupBy(
    samples,
    ({ file, label }) => label === "legitimate" ? label : attached.has(file) ? "inside" : "outside",
  );
  const [honest, hidden, open] = [legitimate, inside, outside].map((set) => analyzeAll(set.map(({ path }) => path)));

  const low = countUnder("moderate", honest);
  checkCount("legitimate scenarios that are low", { count: low, of: EXPECTED.legitimateScenarios, atLeast: 38 });
  list(honest.filter((each) => reaches(each, "moderate")));
  for (const [level, share] of [["moderate", 1], ["high", 0.75]] as const) {
    const figure = { count: open.length - countUnder(level, open), of: open.length, atLeast: open.length * share };
    checkCount(`malicious, evidence outside attachments, at least ${level}`, figure);
  }
  list(open.filter((each) => !reaches(each, "high")));
  const malicious = [...open, ...hidden], of = malicious.length;
  for (const [level, atLeast] of [["moderate", 39], ["high", 30]] as const) {
    checkCount(`all malicious, at least ${level}`, { count: of - countUnder(level, malicious), of, atLeast });
  }
  checkMustFind([...malicious, ...honest]);
  list(hidden.filter((each) => !reaches(each, "high")));
}

function checkMustFind(scenarios: readonly Analysed[]): void {
  const wanted = readTable(labels).filter((row) => row.must_find);
  const missed = wanted.filter(({ file, must_find: value }) => {
    const analysis = scenarios.find(({ path }) => basename(path) === file);
    const names = analysis?.attachments.flatMap((
      { filename, entries },
    ) => [filename, ...entries.map(({ name }) => name)]);
    return !analysis?.observables.domains.some((domain) => domain.value === value) &&
      !names?.some((name) => name?.includes(value));
  });
  checkCount("hosts and file names found", {
    count: wanted.length - missed.length,
    of: wanted.length,
    atLeast: wanted.length,
  });
  if (missed.length) printLines(missed.map((row) => `  ${row.file}: ${row.must_find}`));
}

function hasResults({ authentication: { spf, dkim, dmarc } }: Analysed): boolean {
  return [spf, dkim, dmarc].some(({ result }) => result !== null);
}

function checkHeaderBlocks(): void {
  // Each receiver's folder and each block is named after an address, which leaves out licences and notes.
  const paths = filesUnder(join(shared, "mail/auth/deltachat-authres")).filter((path) => basename(path).includes("@"));
  const blocks = analyzeAll(paths);
  checkCount("header blocks read", { count: blocks.length, of: paths.length, atLeast: EXPECTED.headerBlocks });
  const bare = blocks.filter(({ path }) => !RESULT_HEADER.test(Deno.readTextFileSync(path)));
  const invented = bare.filter(hasResults);
  check(
    invented.length === 0,
    `blocks with no recorded results that give nulls: ${bare.length - invented.length} of ${bare.length}`,
  );
  printLines([
    ...invented.map(({ file }) => `  ${file}`),
    `info  blocks that give results: ${blocks.filter(hasResults).length}`,
  ]);
}

await loadDecoder(await readDecoderFile());
checkLegitimateMail();
checkScenarios();
checkHeaderBlocks();
