import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyze, RefusedMessage } from "../../analysis/mod.ts";
import { judgeCost } from "../../tools/fuzz/cost.ts";
import { isDefect } from "../../tools/fuzz/defects.ts";
import { growthOf } from "../../tools/fuzz/growth.ts";
import { Mutator } from "../../tools/fuzz/mutator.ts";
import { runCase } from "../../tools/fuzz/run.ts";
import { SHAPES } from "../../tools/fuzz/shapes.ts";
import { checkAnalysis } from "../../tools/fuzz/targets.ts";
import { mail } from "../support/mail.ts";

function targetOf(run) {
  return {
    refusal: RefusedMessage,
    grows: true,
    prepare: (_, scale) => ({ label: "test", input: "", run: () => run(scale) }),
  };
}

function thrownBy(work) {
  try {
    work();
  } catch (error) {
    return error;
  }
  assert.fail("Nothing was thrown");
}

for (
  const [what, cpuMs, expected] of [
    ["in step with the input", (scale) => 5 * scale, null],
    ["that is fixed", () => 400, null],
    ["too small to matter", (scale) => scale ** 2 / 100, null],
    ["as a square", (scale) => scale ** 2 / 20, "100 times the input takes 500 ms of CPU, up from 0.1"],
    [
      "as a square over a fixed part",
      (scale) => 5 + scale ** 2 / 20,
      "10 times the input takes 505 ms of CPU, up from 10.0",
    ],
    ["in step, but over a second", (scale) => 20 * scale, "2000 ms of CPU"],
  ]
) {
  Deno.test(`time ${what} is ${expected ? "a" : "no"} finding`, async () => {
    const costAt = (scale) => Promise.resolve({ cpuMs: cpuMs(scale), memoryMb: 0 });
    assert.equal(await judgeCost(await costAt(100), { costAt, grows: true }), expected);
  });
}

for (const grows of [true, false]) {
  Deno.test(`a slow run of an input that ${grows ? "grows" : "is fixed"} counts only if it repeats`, async () => {
    const slow = { cpuMs: 3000, memoryMb: 0 }, fast = { cpuMs: 2, memoryMb: 0 };
    assert.equal(await judgeCost(slow, { costAt: () => Promise.resolve(fast), grows }), null);
    assert.equal(await judgeCost(slow, { costAt: () => Promise.resolve(slow), grows }), "3000 ms of CPU");
  });
}

Deno.test("memory that grows as a square is a finding", async () => {
  const kept = [];
  const { excess } = await runCase(1, 0, targetOf((scale) => kept.push(new ArrayBuffer(10_000 * scale ** 2))));
  assert.match(excess, /times the input takes \d+ MB of memory/);
});

const recurse = () => 1 + recurse();
for (
  const [what, work, expected] of [
    ["a missing value", () => [][0].length, true],
    ["an unknown name", () => absent, true],
    ["a stack overflow", recurse, true],
    ["a buffer too large", () => new ArrayBuffer(2 ** 52), true],
    ["an array too long", () => new Array(2 ** 32), true],
    ["a string too long", () => "a".repeat(2 ** 31), true],
    ["reading past a buffer", () => Buffer.alloc(2).readUInt32LE(0), false],
    ["reading past a view", () => new DataView(new ArrayBuffer(2)).getUint32(0), false],
    ["a library's complaint", () => JSON.parse("{"), false],
  ]
) {
  Deno.test(`${what} in an inspector is ${expected ? "a" : "no"} finding`, async () => {
    const error = thrownBy(work);
    function engine(bytes, options, tables) {
      tables.onDamage(error);
      return analyze(bytes, options, tables);
    }
    assert.equal(isDefect(error), expected);
    const { fault } = await runCase(1, 0, targetOf(() => checkAnalysis(mail(), { engine })));
    assert.equal(fault, expected ? error.stack : null);
  });
}

Deno.test("a result outside the schema, or with a wrong score, is a finding", () => {
  const changed = (change) => ({ engine: (...call) => change(analyze(...call)) });
  assert.throws(() => checkAnalysis(mail(), changed((all) => ({ ...all, links: null }))), /links/);
  assert.throws(
    () => checkAnalysis(mail(), changed((all) => ({ ...all, verdict: { ...all.verdict, score: 99 } }))),
    /99/,
  );
});

Deno.test("each shape grows with its scale, and no faster", () => {
  for (const [name, shape] of Object.entries(SHAPES)) {
    const [small, large] = [1, 10].map((scale) => Buffer.from(shape(growthOf(new Mutator(7), scale))));
    assert.ok(!large.equals(small) && large.length < 12 * small.length, name);
  }
});
