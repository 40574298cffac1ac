/** `deno task bench [SUITE…]` measures real server processes, and fails when a target is missed. */
import { attachmentSuite } from "./bench/attachments.ts";
import { cveSuite } from "./bench/cve.ts";
import type { Suite } from "./bench/measure.ts";

const SUITES: Record<string, Suite> = { attachments: attachmentSuite, cve: cveSuite };
const SHARED = Deno.env.get("BENCH_DATA") ?? "../shared";

const names = Deno.args.length ? Deno.args : Object.keys(SUITES);
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`Usage: deno task bench [${Object.keys(SUITES).join("] [")}]`);
  Deno.exit(2);
}
console.log(`Deno ${Deno.version.deno}, ${navigator.hardwareConcurrency} cores`);
for (const suite of names) {
  console.log(`\n${suite}`);
  for await (const { name, value, unit, atMost, atLeast } of SUITES[suite](SHARED)) {
    const isMet = value <= (atMost ?? Infinity) && value >= (atLeast ?? -Infinity);
    const target = atMost !== undefined ? `at most ${atMost}` : atLeast !== undefined ? `at least ${atLeast}` : "";
    const figure = `${value.toFixed(value >= 100 || Number.isInteger(value) ? 0 : 2)} ${unit}`;
    console.log(`  ${name.padEnd(62)} ${figure.padStart(14)}  ${target}${isMet ? "" : "  MISSED"}`);
    if (!isMet) Deno.exitCode = 1;
  }
}
