/** Holds fingerprints to their figures: seeded variations of each lure, mixed into all the honest mail. */
import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { parseArgs } from "node:util";
import type { EmlAnalysis } from "../analysis/contract.ts";
import { loadDecoder } from "../analysis/mod.ts";
import { Campaigns } from "../campaigns/mod.js";
import { filesUnder, readTable } from "../cli/evaluation/samples.ts";
import { printLines } from "../cli/terminal.ts";
import { readEstablishedFile } from "../lists/mod.ts";
import { readDecoderFile } from "../workers/decoder_file.ts";
import { readBlindSet, toMessage } from "./blind/lines.ts";
import { Dice } from "./corpus/campaigns/dice.ts";
import { variationsOf } from "./corpus/campaigns/variations.ts";
import { analyzeBytes, check, checkCount, showCount, useEstablished } from "./corpus/checks.ts";
import { readArchive } from "./corpus/honest.ts";

/** The share of copies that each change must reach. Not every lure has a link or a number. */
const CHANGES = {
  "recipient": 0.99,
  "greeting": 0.99,
  "sender domain": 0.99,
  "token": 0.4,
  "amount": 0.4,
  "gateway": 0.25,
};
const SHOWN_GROUPS = 5;

interface Sample {
  name: string;
  bytes: Uint8Array;
  isLure?: boolean;
}

interface Printed {
  name: string;
  /** The lure that it is a copy of. */
  lure: string | null;
  analysis: EmlAnalysis;
  about: string;
}

const { positionals: [shared = ""], values: { seed, set } } = parseArgs({
  args: Deno.args,
  allowPositionals: true,
  options: { seed: { type: "string", default: "2" }, set: { type: "string" } },
});
if (!existsSync(join(shared, "scenarios", "labels.tsv")) || !/^\d+$/.test(seed)) {
  console.error(
    "Usage: deno task corpus:campaigns DIR [--seed N] [--set SET.jsonl]\n" +
      "DIR must hold scenarios/, honest/, lists/, faults/ and mail/. A set replaces the scenarios, and gives figures only.",
  );
  Deno.exit(2);
}
const report: typeof checkCount = set ? showCount : checkCount;

function print({ name, bytes }: Sample, lure: string | null = null): Printed {
  const analysis = analyzeBytes(bytes), { verdict, message } = analysis;
  return { name, lure, analysis, about: `${verdict.level}, ${message.from.address}: ${message.subject}` };
}

function groupsOf(messages: Printed[]): Printed[][] {
  const campaigns = new Campaigns();
  messages.forEach(({ analysis }, index) => campaigns.add(analysis, String(index)));
  return campaigns.list().map(({ files }) => files.map((index) => messages[Number(index)]))
    .sort((a, b) => b.length - a.length);
}

function list(lines: string[]): void {
  if (lines.length && !set) printLines(lines.map((line) => `      ${line}`));
}

function readFolder(folder: string): Sample[] {
  return filesUnder(join(shared, folder)).filter((path) => /\.eml$/i.test(path))
    .map((path) => ({ name: basename(path), bytes: Deno.readFileSync(path) }));
}

function readLabelled(): Sample[] {
  if (set) {
    return readBlindSet(set).map((line, index) => ({
      name: `${index}`,
      bytes: toMessage(line),
      isLure: line.label === "malicious",
    }));
  }
  return ["scenarios", "scenarios-2"].flatMap((folder) =>
    readTable(join(shared, folder, "labels.tsv")).map(({ file, label }) => ({
      name: `${folder}/${file}`,
      bytes: Deno.readFileSync(join(shared, folder, file)),
      isLure: label === "malicious",
    }))
  );
}

async function readHonest(): Promise<Sample[]> {
  const archives = filesUnder(join(shared, "honest")).filter((path) => path.endsWith(".tar.gz"));
  return [...readFolder("mail/legit"), ...(await Promise.all(archives.map(readArchive))).flat()];
}

function printCopies(lures: Sample[]): Printed[] {
  const dice = new Dice(Number(seed));
  const copies = lures.flatMap(({ name, bytes }) => variationsOf(bytes, dice).map((copy) => ({ ...copy, lure: name })));
  for (const [change, share] of Object.entries(CHANGES)) {
    const count = copies.filter(({ changes }) => changes.includes(change)).length, of = copies.length;
    report(`copies with another ${change}`, { count, of, atLeast: share * of });
  }
  return [
    ...lures.map((lure) => print(lure, lure.name)),
    ...copies.map(({ bytes, way, lure }) => print({ name: way, bytes }, lure)),
  ];
}

function checkCampaigns(lures: Sample[], groups: Printed[][]): void {
  const campaigns = lures.map(({ name }) => ({
    name,
    parts: groups.filter((group) => group.some(({ lure }) => lure === name)),
  }));
  const hold = (figure: string, share: number, fails: (name: string, parts: Printed[][]) => boolean) => {
    const failed = campaigns.filter(({ name, parts }) => fails(name, parts)), of = campaigns.length;
    report(figure, { count: of - failed.length, of, atLeast: share * of });
    const describe = (group: Printed[]) =>
      group.slice(0, 8).map(({ name, about }) => `${name} (${about.split(",")[0]})`).join(", ");
    list(
      failed.map(({ name, parts }) => `${name}: ${parts.slice(parts.length > 1 ? 1 : 0).map(describe).join(" | ")}`),
    );
  };
  hold("campaigns whole", 0.95, (_, parts) => parts.length > 1);
  hold("campaigns apart from honest mail", 1, (_, parts) => parts.flat().some(({ lure }) => !lure));
  hold(
    "campaigns apart from other lures",
    0.98,
    (name, parts) => parts.flat().some(({ lure }) => lure && lure !== name),
  );
}

function checkReported(): void {
  const groups = groupsOf(readFolder("faults/reported").map((sample) => print(sample)));
  const letters = groups.map((group) => [...new Set(group.map(({ name }) => name[0]))].join("+")).sort().join(" ");
  check(letters === "a b c", `faults/reported gives the campaigns: ${letters}`);
}

await loadDecoder(await readDecoderFile());
useEstablished(await readEstablishedFile(join(shared, "lists/tranco-top-50k.csv.gz")));
checkReported();
const labelled = readLabelled(), lures = labelled.filter(({ isLure }) => isLure);
const honest = [...labelled.filter(({ isLure }) => !isLure), ...await readHonest()].map((sample) => print(sample));
checkCampaigns(lures, groupsOf([...printCopies(lures), ...honest]));
const related = groupsOf(honest).filter((group) => group.length > 1);
printLines([`      ${related.flat().length} of ${honest.length} honest messages are in ${related.length} groups`]);
list(
  related.slice(0, SHOWN_GROUPS).map((group) =>
    `${group.length}: ${[...new Set(group.map(({ about }) => about))].slice(0, 3).join(" | ")}`
  ),
);
