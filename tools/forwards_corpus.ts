/** Holds the verdict on inline forwards to the verdict on their originals. */
import { existsSync, mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import { type EmlAnalysis, reportedMessage } from "../analysis/contract.ts";
import { loadDecoder } from "../analysis/mod.ts";
import { describeMistake, mistakeOf, reaches } from "../cli/evaluation/figures.ts";
import { filesUnder, readTable } from "../cli/evaluation/samples.ts";
import { messageOf, printLines } from "../cli/terminal.ts";
import { readEstablishedFile } from "../lists/mod.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { readBlindSet, toMessage } from "./blind/lines.ts";
import { analyzeBytes, analyzeFile, check, checkCount, useEstablished } from "./corpus/checks.ts";
import { CLIENTS, FORMATS, forward, type ForwardOptions, LANGUAGES } from "./corpus/forwards/mod.ts";
import { readArchive } from "./corpus/honest.ts";

const SHARE = { caught: 0.92, moreAlarms: 0.02, rebuilt: 0.99 };
const USAGE = `Usage: deno task corpus:forwards DIR [--list] [--only CLIENT] [--save DIR] [--seed N] [--blind]
DIR must hold scenarios/, scenarios-2/, honest/, lists/, mail/ and faults/. Clients: ${CLIENTS.join(", ")}.`;

type Form = Pick<ForwardOptions, "client" | "format">;
type Message = EmlAnalysis["message"];

interface Sample {
  name: string;
  bytes: Uint8Array;
  direct: EmlAnalysis;
}

interface Trial extends Sample {
  forwarded: EmlAnalysis;
  wasRebuilt: boolean;
}

function refuse(reason: string): never {
  console.error(`${reason}\n${USAGE}`);
  Deno.exit(2);
}

function readArguments() {
  const flag = { type: "boolean" } as const, value = { type: "string" } as const;
  try {
    const options = { list: flag, blind: flag, only: value, save: value, seed: value };
    return parseArgs({ args: Deno.args, options, allowPositionals: true });
  } catch (error) {
    refuse(messageOf(error));
  }
}

const { values: flags, positionals: [shared = ""] } = readArguments(), seed = Number(flags.seed ?? 0);
const forms = CLIENTS.filter((client) => client === (flags.only ?? client))
  .flatMap((client) => FORMATS.map((format): Form => ({ client, format })));
if (!existsSync(join(shared, "scenarios", "labels.tsv"))) refuse(`No scenarios/labels.tsv in "${shared}".`);
if (forms.length === 0) refuse(`Unknown client: ${flags.only}.`);
if (!Number.isSafeInteger(seed) || seed < 0) refuse("--seed takes a whole number.");
if (flags.blind && (flags.list || flags.save)) refuse("--blind gives counts only: it takes no --list or --save.");

function sample(name: string, bytes: Uint8Array): Sample {
  return { name, bytes, direct: analyzeBytes(bytes) };
}

function inlineEntry({ attached_messages }: EmlAnalysis): Message | null {
  return attached_messages.find(({ origin }) => origin === "inline")?.message ?? null;
}

/** White space does not survive HTML or wrapping. */
function identity({ from, subject }: Message): string {
  return `${from.address?.toLowerCase() ?? ""} ${subject}`.replace(/\s+/g, " ").trim();
}

function run(original: Sample, form: Form, turn: number): Trial {
  const lang = LANGUAGES[(turn + seed) % LANGUAGES.length], bytes = forward(original.bytes, { ...form, lang });
  const forwarded: EmlAnalysis = analyzeBytes(bytes), entry = inlineEntry(forwarded);
  const name = `${form.client}-${form.format}-${lang}-${basename(original.name)}`;
  const wasRebuilt = entry !== null && identity(entry) === identity(original.direct.message);
  return { name, bytes, direct: original.direct, forwarded, wasRebuilt };
}

function describeVerdict({ name, direct, forwarded }: Trial): string {
  return `${
    describeMistake(mistakeOf({ ...reportedMessage(forwarded), file: name }))
  } (directly ${direct.verdict.score})`;
}

function describeEntry({ name, direct, forwarded }: Trial): string {
  const entry = inlineEntry(forwarded), found = entry ? `"${identity(entry)}"` : "no inline entry";
  return `      ${name}: ${found}, for "${identity(direct.message)}"`;
}

function show(misses: Trial[], describe: (trial: Trial) => string): void {
  if (flags.list && misses.length) printLines(misses.map(describe));
  if (!flags.save) return;
  mkdirSync(flags.save, { recursive: true });
  for (const { name, bytes } of misses) Deno.writeFileSync(join(flags.save, name), bytes);
}

function checkShare(name: string, trials: Trial[], { misses, share }: { misses: Trial[]; share: number }): void {
  checkCount(name, { count: trials.length - misses.length, of: trials.length, atLeast: trials.length * share });
}

function checkLures(name: string, trials: Trial[]): void {
  const misses = trials.filter(({ forwarded }) => !reaches(forwarded, "moderate"));
  checkShare(`${name}: high lures at least moderate`, trials, { misses, share: SHARE.caught });
  show(misses, describeVerdict);
}

function checkHonest(name: string, trials: Trial[]): void {
  const before = trials.filter(({ direct }) => reaches(direct, "moderate")).length, of = trials.length;
  const alarms = trials.filter(({ forwarded }) => reaches(forwarded, "moderate"));
  const allowed = before + Math.floor(of * SHARE.moreAlarms);
  check(
    of > 0 && alarms.length <= allowed,
    `${name}: honest above low: ${alarms.length} of ${of} (directly ${before}, at most ${allowed})`,
  );
  show(alarms.filter(({ direct }) => !reaches(direct, "moderate")), describeVerdict);
}

function checkRebuilt(name: string, trials: Trial[]): void {
  const misses = trials.filter(({ wasRebuilt }) => !wasRebuilt);
  checkShare(`${name}: sender and subject rebuilt`, trials, { misses, share: SHARE.rebuilt });
  show(misses, describeEntry);
}

/** Each message in every form. */
function checkLabelled(name: string, samples: (Sample & { label: string })[]): void {
  const lures = samples.filter(({ label, direct }) => label === "malicious" && reaches(direct, "high"));
  const honest = samples.filter(({ label }) => label !== "malicious");
  const trials = forms.flatMap((form) => {
    const shift = CLIENTS.indexOf(form.client) * FORMATS.length + FORMATS.indexOf(form.format);
    const [bad, good] = [lures, honest].map((set) => set.map((each, index) => run(each, form, index + shift)));
    checkLures(`${form.client}, ${form.format}`, bad);
    checkHonest(`${form.client}, ${form.format}`, good);
    return [...bad, ...good];
  });
  checkRebuilt(name, trials);
}

/** Each message in one form. */
async function checkRealMail(): Promise<void> {
  const mail = filesUnder(join(shared, "mail/legit")).filter((path) => /\.eml$/i.test(path))
    .map((name): Omit<Sample, "direct"> => ({ name, bytes: Deno.readFileSync(name) }));
  for (const path of filesUnder(join(shared, "honest")).filter((path) => path.endsWith(".tar.gz"))) {
    mail.push(...await readArchive(path));
  }
  const trials = mail.map(({ name, bytes }, index) =>
    run(sample(name, bytes), forms[(index + seed) % forms.length], index)
  );
  checkHonest("real mail", trials);
  checkRebuilt("real mail", trials);
}

function checkFaults(): void {
  const isInline = (path: string) => CLIENTS.some((client) => basename(path).includes(`-${client}-`));
  const paths = filesUnder(join(shared, "faults/reported")).filter(isInline);
  if (paths.length === 0) check(false, "faults/reported holds no inline forward");
  for (const path of paths) {
    const analysis = analyzeFile(path), reporter = analysis.message.from.address ?? "";
    const blamed = analysis.indicators.filter(({ value }) => value === reporter || reporter.endsWith(`@${value}`));
    check(
      reaches(analysis, "moderate") && blamed.length === 0,
      `faults/reported/${basename(path)}: ${analysis.verdict.level}, ${blamed.length} indicators name the reporter`,
    );
  }
}

await loadDecoder(await readDecoderFile());
useEstablished(await readEstablishedFile(join(shared, "lists/tranco-top-50k.csv.gz")));
if (flags.blind) {
  const lines = readBlindSet(join(import.meta.dirname!, "blind/sets/blind.jsonl"));
  checkLabelled("blind set", lines.map((line) => ({ ...sample("blind", toMessage(line)), label: line.label })));
} else {
  const scenarios = ["scenarios", "scenarios-2"].flatMap((set) =>
    readTable(join(shared, set, "labels.tsv")).map(({ file, label }) => ({
      ...sample(`${set}-${basename(file)}`, Deno.readFileSync(join(shared, set, file))),
      label,
    }))
  );
  checkLabelled("scenarios", scenarios);
  await checkRealMail();
  checkFaults();
}
