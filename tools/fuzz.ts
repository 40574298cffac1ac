/** Feeds damaged and grown copies of the project's fixtures to the analysis and the parsers. Exits with 1 on any finding. */
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { InvalidArgumentError, program } from "commander";
import { runCase } from "./fuzz/run.ts";
import { GROWTH } from "./fuzz/targets.ts";

const PROGRESS_EVERY = 10_000;
const MAX_FAULT_LENGTH = 800;

function wholeNumber(text: string): number {
  if (!/^\d{1,8}$/.test(text)) throw new InvalidArgumentError("Give a whole number of at most 8 digits.");
  return Number(text);
}

/** An error may quote the input. */
function printable(text: string): string {
  return text.slice(0, MAX_FAULT_LENGTH).replace(/[^\n -~]/g, "?");
}

const { cases, seed, from, growth, save } = program
  .name("deno task fuzz")
  .option("--cases <count>", "how many cases to run", wholeNumber, 20_000)
  .option("--seed <number>", "the same seed gives the same cases", wholeNumber, 1)
  .option("--from <number>", "the first case", wholeNumber, 0)
  .option("--growth", "make every case a growth case, instead of one in a hundred")
  .option("--save <folder>", "write the input of each finding there")
  .parse()
  .opts<{ cases: number; seed: number; from: number; growth?: boolean; save?: string }>();

let findings = 0, refusals = 0, slowestMs = 0;
for (let done = 1; done <= cases; done++) {
  const number = from + done - 1;
  const { label, input, isRefused, cpuMs, fault, excess } = await runCase(seed, number, growth ? GROWTH : undefined);
  refusals += Number(isRefused);
  slowestMs = Math.max(slowestMs, cpuMs);
  const finding = fault ?? excess;
  if (finding) {
    findings++;
    const replay = `deno task fuzz --seed ${seed} --from ${number} --cases 1${growth ? " --growth" : ""}`;
    console.log(`${label}: ${printable(finding)}\nReplay: ${replay}\n`);
    if (save) {
      mkdirSync(save, { recursive: true });
      writeFileSync(join(save, `${growth ? "growth" : "case"}-${seed}-${number}`), input);
    }
  }
  if (done % PROGRESS_EVERY === 0 || done === cases) {
    console.log(
      `Seed ${seed}: ${done} cases, ${refusals} refused, ${findings} findings, slowest ${Math.round(slowestMs)} ms`,
    );
  }
}
if (findings) Deno.exitCode = 1;
