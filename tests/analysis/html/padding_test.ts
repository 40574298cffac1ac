import assert from "node:assert/strict";
import { scanHtml } from "../../../analysis/html/mod.ts";

const IDLE = "0;".repeat(150_000);

for (
  const [name, html] of [
    ["many scripts", `${"<script>0</script>".repeat(300)}<script>unpack()</script>`],
    ["many handlers", `${"<p onclick=0>".repeat(300)}<p onclick=unpack()>`],
    ["a long script", `<script>${IDLE}unpack();${IDLE}</script>`],
  ]
) {
  Deno.test(`code is kept after ${name}`, () => {
    assert.ok(scanHtml(html).active.some(({ code }) => code.includes("unpack()")));
  });
}

Deno.test("empty frames do not hide one that loads a page", () => {
  const { active } = scanHtml(`${"<iframe></iframe>".repeat(300)}<iframe src=https://a.example/></iframe>`);
  assert.equal(active.at(-1)!.url, "https://a.example/");
});

Deno.test("references are decoded all through a long text and a long attribute", () => {
  const written = "a&lt;&#233;".repeat(10_000), expected = "a<é".repeat(10_000);
  const { text, links } = scanHtml(`<a href="${written}">${written}</a>`);
  assert.deepEqual([text, links[0].raw], [expected, expected]);
});
