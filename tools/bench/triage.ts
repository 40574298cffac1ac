import { Buffer } from "node:buffer";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Campaign } from "../../analysis/contract.ts";
import { launch, tempDatabase } from "../../tests/support/process.ts";
import { seededRandom } from "../../tests/support/random.ts";
import { cycle, median, memoryMb, type Suite } from "./measure.ts";
import { readMessages } from "./messages.ts";
import { ratioOf } from "./rounds.ts";

const TARGET_MESSAGES = 50_000;
const MESSAGES = Number(Deno.env.get("BENCH_MESSAGES") ?? TARGET_MESSAGES);
/** The speeds are compared on one part, in turns, since the machine's own speed drifts. */
const PARTS = 20;
const ROUNDS = 3;
const SINGLE_WORDS = 120;

export const triageSuite: Suite = async function* (shared) {
  await using scratch = await tempDatabase();
  const next = mixedMail(shared), partSize = Math.ceil(MESSAGES / PARTS);
  const parts = Array.from({ length: PARTS }, (_, index) => join(scratch.folder, `${index}.mbox`));
  for (const path of parts) {
    Deno.writeFileSync(path, Buffer.from(Array.from({ length: partSize }, next).join(""), "latin1"));
  }

  const whole = await measure(["triage", ...parts, "--json"]);
  const { campaigns } = JSON.parse(whole.stdout) as { campaigns: Campaign[] };
  const total = campaigns.reduce((sum, { count }) => sum + count, 0);
  yield { name: "Messages grouped", value: total, unit: "messages", atLeast: TARGET_MESSAGES };
  yield { name: "Campaigns of several", value: campaigns.filter(({ count }) => count > 1).length, unit: "" };
  yield { name: "Campaigns of one", value: campaigns.filter(({ count }) => count === 1).length, unit: "" };
  yield { name: "Speed over them all", value: total / whole.seconds, unit: "messages/s" };
  yield { name: "Peak memory", value: whole.peakMb, unit: "MB", atMost: 500 };

  const rates = { triage: [] as number[], analyze: [] as number[] };
  for (let round = 0; round < ROUNDS; round++) {
    for (const [command, list] of Object.entries(rates)) {
      list.push(partSize / (await measure([command, parts[0], "--csv"])).seconds);
    }
  }
  for (const [command, list] of Object.entries(rates)) {
    yield { name: `${command} on ${partSize} of them, with its start`, value: median(list), unit: "messages/s" };
  }
  yield { name: "triage beside analyze", value: 100 * ratioOf([rates.triage, rates.analyze]), unit: "%", atLeast: 85 };
};

async function measure(args: string[]): Promise<{ stdout: string; seconds: number; peakMb: number }> {
  const started = performance.now();
  let peakMb = 0;
  // The peak comes as the campaigns are listed, just before the end, which a timer could miss.
  const look = () => peakMb = Math.max(peakMb, memoryMb(child.pid, "VmHWM"));
  const { child, ended } = launch(args, {}, args.includes("--json") ? look : undefined);
  const { code, stdout, stderr } = await ended;
  if (code !== 0) throw new Error(`${args[0]} ended with ${code}: ${stderr.slice(-500)}`);
  return { stdout, seconds: (performance.now() - started) / 1000, peakMb };
}

/**
 * Entries of an mbox, no two alike. Of five, one is a lure and one real honest mail, each with another recipient. Three
 * have a text of their own, which costs a grouping the most memory.
 */
function mixedMail(shared: string): () => string {
  const honest = readMessages(join(shared, "mail/legit")).map((bytes) => Buffer.from(bytes).toString("latin1"));
  const lures = readFileSync(join(shared, "scenarios/labels.tsv"), "utf8").split("\n").map((line) => line.split("\t"))
    .filter(([, label]) => label === "malicious").map(([file]) =>
      readFileSync(join(shared, "scenarios", file), "latin1")
    );
  const vocabulary = [...new Set(honest.flatMap((text) => text.match(/(?<= )[a-z]{3,10}(?= )/g) ?? []))];
  const random = seededRandom(1);
  const words = (length: number) => Array.from({ length }, () => vocabulary[Math.floor(random() * vocabulary.length)]);
  const single = (serial: number) =>
    [
      `From: writer${serial}@firm${serial}.example`,
      "To: desk@recipient.example",
      `Subject: ${words(6).join(" ")}`,
      `Date: ${new Date(Date.UTC(2026, 0, 1, 0, serial)).toUTCString()}`,
      "",
      ...Array.from({ length: SINGLE_WORDS / 12 }, () => `${words(12).join(" ")}.`),
      `https://www.firm${serial}.example/news`,
    ].join("\n");
  const nextKind = cycle<(serial: number) => string>([cycle(lures), single, cycle(honest), single, single]);
  let serial = 0;
  return () => {
    const message = nextKind()(++serial)
      .replace(/^From .*\n/, "")
      .replace(/^To:.*(?:\r?\n[ \t].*)*/im, `To: user${serial}@recipient.example`)
      .replace(/^(>*From )/gm, ">$1");
    return `From bench@sender.example Tue Oct  6 09:00:00 2026\nX-Serial: ${serial}\n${message}\n`;
  };
}
