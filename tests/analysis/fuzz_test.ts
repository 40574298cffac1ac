import assert from "node:assert/strict";
import { runCase } from "../../tools/fuzz/run.ts";

const SEED = 1, CASES = 400;

Deno.test("damaged input is read or refused, and what is read fits the schema", async () => {
  let refusals = 0;
  for (let number = 0; number < CASES; number++) {
    const { fault, isRefused } = await runCase(SEED, number);
    assert.equal(fault, null, `Case ${number}: ${fault}`);
    refusals += Number(isRefused);
  }
  assert.ok(refusals > 0 && refusals < CASES / 4, `${refusals} refusals`);
});
