import assert from "node:assert/strict";
import { EmlAnalysisSchema, SECTIONS } from "../../analysis/contract.ts";
import { analyse } from "../support/analyse.ts";

const EXAMPLE = Deno.readFileSync(new URL("../../fixtures/example.eml", import.meta.url));

Deno.test("the same bytes give the same analysis, which fits the schema, and stay untouched", () => {
  const bytes = EXAMPLE.slice();
  const first = analyse(bytes, { include: SECTIONS });
  assert.deepEqual(EmlAnalysisSchema.parse(first), first);
  assert.deepEqual(bytes, EXAMPLE);
  assert.deepEqual(analyse(bytes, { include: SECTIONS }), first);
  assert.equal(first.verdict.level, "critical");
});

Deno.test("optional sections come only on request", () => {
  const present = (include) => SECTIONS.filter((section) => section in analyse({}, { include }));
  assert.deepEqual(present([]), []);
  for (const section of SECTIONS) assert.deepEqual(present([section]), [section]);
});

Deno.test("headers are listed in order, unfolded and decoded", () => {
  const { headers } = analyse({ top: ["X-One: a\r\n b", "x-two: =?utf-8?Q?=C3=A9?="] }, { include: ["headers"] });
  assert.deepEqual(headers.slice(0, 2), [{ name: "X-One", value: "a b" }, { name: "x-two", value: "é" }]);
});
