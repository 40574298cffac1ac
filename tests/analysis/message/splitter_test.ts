import assert from "node:assert/strict";
import * as fc from "fast-check";
import { filePart, mail, multipart, part } from "../../support/mail.ts";
import { SplitterPair } from "../../support/stock_splitter.ts";

Deno.test("parts equal those of an untouched mailparser", async () => {
  using splitters = new SplitterPair();
  const headers = fc.constantFrom(
    "Content-Disposition: attachment; filename=b.bin",
    'Content-Type: text/html;\r\n charset="koi8-r"',
    "content-type: TEXT/plain; name=\xe9; charset=utf-8\r\nContent-Transfer-Encoding: Quoted-Printable",
  );
  const leaf = fc.oneof(
    fc.uint8Array({ minLength: 1, maxLength: 200 }).map((content) => filePart({ name: "a.bin", content })),
    fc.tuple(headers, fc.array(fc.constantFrom("a", "\r\n", "--", "--b", "-", " "), { minLength: 1 }))
      .map(([header, pieces]) => part(header, `x${pieces.join("")}`)),
  );
  const leaves = fc.array(leaf, { minLength: 1 });
  const entities = fc.array(fc.oneof(leaf, leaves.map((inner) => multipart("related", inner))), { minLength: 1 });
  await fc.assert(
    fc.asyncProperty(entities, async (parts) => {
      const { ours, stock } = await splitters.split(mail({ entity: multipart("mixed", parts) }));
      assert.ok(stock.length >= parts.length);
      assert.deepEqual(ours, stock);
    }),
    { seed: 1, numRuns: 60 },
  );
});
