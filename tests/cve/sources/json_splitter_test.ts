import assert from "node:assert/strict";
import * as fc from "fast-check";
import { parseJson, splitJson } from "../../../cve/sources/json_splitter.ts";

Deno.test("the splitter agrees with JSON.parse wherever the chunks end", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.jsonValue()),
      fc.jsonValue(),
      fc.integer({ min: 1, max: 40 }),
      async (items, other, size) => {
        const text = JSON.stringify({ before: other, vulnerabilities: items, after: [other] }, null, size % 3);
        const bytes = new TextEncoder().encode(text), expected = JSON.parse(text);
        const chunks = Array.from(
          { length: Math.ceil(bytes.length / size) },
          (_, i) => bytes.slice(i * size, (i + 1) * size),
        );
        const pieces = (await Array.fromAsync(splitJson(ReadableStream.from(chunks)))).flat();
        assert.deepEqual(pieces.map(({ bytes }) => parseJson(bytes)), [...expected.vulnerabilities, {
          ...expected,
          vulnerabilities: [],
        }]);
      },
    ),
    { seed: 1 },
  ));
