/** Holds the verdict to its figures on real legitimate mail, labelled scenarios and receivers' header blocks. */
import { existsSync } from "node:fs";
import { basename, join, relative } from "node:path";
import type { EmlAnalysis, Level } from "../analysis/contract.ts";
import { analyze } from "../analysis/mod.ts";
import { describeMistake, mistakeOf, reaches } from "../cli/evaluation/figures.ts";
import { filesUnder, readSamples, readTable } from "../cli/evaluation/samples.ts";
import { messageOf, printLines } from "../cli/terminal.ts";

const EXPECTED = { legitimate: 282, legitimateScenarios: 40, headerBlocks: 292 };
const IN_ATTACHMENT = /attach|archive|pdf|macro|calendar|(?<![a-z])(qr|iso(?![a-z]))/i;
const RESULT_HEADER = /^(authentication-results|received-spf)[ \t]*:/im;

type Analysed = Omit<EmlAnalysis, "file"> & { file: string; path: string };

const [shared = ""] = Deno.args;
const labels = join(shared, "scenarios", "labels.tsv");
if (!existsSync(labels)) {
  console.error("Usage: deno run -A tools/verdict_corpus.ts DIR\nDIR must hold scenarios/labels.tsv and mail/.");
  Deno.exit(2);
}

function check(holds: boolean, figure: string): void {
  printLines([`${holds ? "ok  " : "FAIL"}  ${figure}`]);
  if (!holds) Deno.exitCode = 1;
}

function checkCount(name: string, { count, of, atLeast }: { count: number; of: number; atLeast: number }): void {
  check(of > 0 && count >= atLeast, `${name}: ${count} of ${of} (needs ${Math.ceil(atLeast)})`);
}

function analyzeAll(paths: readonly string[]): Analysed[] {
  const createdAt = new Date().toISOString();
  return paths.flatMap((path) => {
    const file = relative(shared, path);
    try {
      const options = { id: "corpus", createdAt, filename: basename(path), lang: "en" as const, include: [] };
      return [{ ...analyze(Deno.readFileSync(path), options), file, path }];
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
  const [moderate, high] = (["moderate", "high"] as const).map((level) => hidden.length - countUnder(level, hidden));
  printLines([
    `info  malicious, evidence in attachments: of ${hidden.length}, ${moderate} at least moderate, ${high} at least high`,
  ]);
  list(hidden.filter((each) => !reaches(each, "high")));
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

checkLegitimateMail();
checkScenarios();
checkHeaderBlocks();
