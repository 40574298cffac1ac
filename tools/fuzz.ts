/** Feeds damaged copies of the project's fixtures to the analysis and the parsers. Exits with 1 on any finding. */
import { InvalidArgumentError, program } from "commander";
import { runCase } from "./fuzz/run.ts";

const MAX_CPU_MS = 1000;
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

const { cases, seed, from } = program
  .name("deno task fuzz")
  .option("--cases <count>", "how many cases to run", wholeNumber, 20_000)
  .option("--seed <number>", "the same seed gives the same cases", wholeNumber, 1)
  .option("--from <number>", "the first case", wholeNumber, 0)
  .parse()
  .opts<{ cases: number; seed: number; from: number }>();

let findings = 0, refusals = 0, slowestMs = 0;
for (let done = 1; done <= cases; done++) {
  const number = from + done - 1;
  const { target, isRefused, cpuMs, fault } = await runCase(seed, number);
  refusals += Number(isRefused);
  slowestMs = Math.max(slowestMs, cpuMs);
  const finding = fault ?? (cpuMs > MAX_CPU_MS ? `${Math.round(cpuMs)} ms of CPU` : null);
  if (finding) {
    findings++;
    console.log(`${target}: ${printable(finding)}\nReplay: deno task fuzz --seed ${seed} --from ${number} --cases 1\n`);
  }
  if (done % PROGRESS_EVERY === 0 || done === cases) {
    console.log(
      `Seed ${seed}: ${done} cases, ${refusals} refused, ${findings} findings, slowest ${Math.round(slowestMs)} ms`,
    );
  }
}
if (findings) Deno.exitCode = 1;
