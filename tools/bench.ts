/** `deno task bench [SUITE…]` measures real server processes, and fails when a target is missed. */
import { attachmentSuite } from "./bench/attachments.ts";
import { cveSuite } from "./bench/cve.ts";
import { keysSuite } from "./bench/keys.ts";
import { largeSuite } from "./bench/large.ts";
import { limitsSuite } from "./bench/limits.ts";
import { listsSuite } from "./bench/lists.ts";
import { mailSuite } from "./bench/mail.ts";
import { mboxSuite } from "./bench/mbox.ts";
import type { Suite } from "./bench/measure.ts";
import { policySuite } from "./bench/policy.ts";
import { readingSuite } from "./bench/reading.ts";
import { rerunIsolated } from "./bench/rspamd.ts";
import { soakSuite } from "./bench/soak.ts";
import { startSuite } from "./bench/start.ts";
import { triageSuite } from "./bench/triage.ts";

const SUITES: Record<string, Suite> = {
  mail: mailSuite,
  reading: readingSuite,
  large: largeSuite,
  keys: keysSuite,
  limits: limitsSuite,
  attachments: attachmentSuite,
  mbox: mboxSuite,
  triage: triageSuite,
  start: startSuite,
  cve: cveSuite,
  lists: listsSuite,
  policy: policySuite,
  soak: soakSuite,
};
const SHARED = Deno.env.get("BENCH_DATA") ?? "../shared";

// The soak takes ten minutes, so it runs only when it is named.
const names = Deno.args.length ? Deno.args : Object.keys(SUITES).filter((name) => name !== "soak");
if (!names.every((name) => Object.hasOwn(SUITES, name))) {
  console.error(`Usage: deno task bench [${Object.keys(SUITES).join("] [")}]`);
  Deno.exit(2);
}
const isolatedCode = names.includes("mail") ? await rerunIsolated() : null;
if (isolatedCode !== null) Deno.exit(isolatedCode);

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
