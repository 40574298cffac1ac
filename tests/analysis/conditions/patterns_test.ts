import assert from "node:assert/strict";
import * as fc from "fast-check";
import { Meter } from "../../../analysis/conditions/meter.ts";
import { matches } from "../../../analysis/conditions/patterns/mod.ts";

const { pattern } = fc.letrec((tie) => ({
  atom: fc.oneof(
    { maxDepth: 2 },
    fc.constantFrom("a", "b", "É", " ", ".", "\\.", "\\s", "\\w", "\\D", "\\n", "[a-c]", "[^a]"),
    fc.tuple(fc.constantFrom("(", "(?:", "(?i:", "(?ms:"), tie("pattern")).map(([open, inner]) => `${open}${inner})`),
  ),
  element: fc.oneof(
    { weight: 4, arbitrary: fc.tuple(tie("atom"), fc.constantFrom("", "", "*", "+?", "?", "{2}", "{1,2}")) },
    { weight: 1, arbitrary: fc.tuple(fc.constantFrom("^", "$", "\\b", "\\B")) },
  ).map((parts) => parts.join("")),
  pattern: fc.array(fc.array(tie("element"), { minLength: 1, maxLength: 4 }), { minLength: 1, maxLength: 2 })
    .map((alternatives) => alternatives.map((elements) => elements.join("")).join("|")),
}));
const texts = fc.array(fc.string({ unit: fc.constantFrom(..."aabAéÉ1. \u00a0\n"), maxLength: 6 }), { minLength: 8 });

Deno.test("matches() answers as the runtime's own patterns do", () => {
  const meter = new Meter();
  meter.reset(Infinity);
  const agrees = fc.property(pattern, texts, (source, texts) => {
    for (const text of texts) assert.equal(matches(text, source, meter), new RegExp(source).test(text));
  });
  fc.assert(agrees, { seed: 1, numRuns: 1000 });
});
