import assert from "node:assert/strict";
import { Budget } from "../../../analysis/common/budget.ts";
import { TOKENS } from "../../../analysis/html/limits.ts";
import { scan } from "./scan.ts";

const IDLE = "0;".repeat(150_000);

for (
  const [name, html] of [
    ["many scripts", `${"<script>0</script>".repeat(300)}<script>unpack()</script>`],
    ["many handlers", `${"<p onclick=0>".repeat(300)}<p onclick=unpack()>`],
    ["a long script", `<script>${IDLE}unpack();${IDLE}</script>`],
  ]
) {
  Deno.test(`code is kept after ${name}`, () => {
    assert.ok(scan(html).active.some(({ code }) => code.includes("unpack()")));
  });
}

Deno.test("empty frames do not hide one that loads a page", () => {
  const { active } = scan(`${"<iframe></iframe>".repeat(300)}<iframe src=https://a.example/></iframe>`);
  assert.equal(active.at(-1)!.url, "https://a.example/");
});

Deno.test("references are decoded all through a long text and a long attribute", () => {
  const written = "a&lt;&#233;".repeat(10_000), expected = "a<é".repeat(10_000);
  const { text, links } = scan(`<a href="${written}">${written}</a>`);
  assert.deepEqual([text, links[0].raw], [expected, expected]);
});

const many = (count: number, each: (i: number) => string) => Array.from({ length: count }, (_, i) => each(i)).join("");

for (
  const [name, html] of [
    ["rules", `<style>${many(6000, (i) => `.p${i}{display:none}`)}.s{display:none}</style>a<b class=s>x</b>b`],
    ["classes", `<style>.s{display:none}</style>a<b class="${"p ".repeat(100)}s">x</b>b`],
    ["escapes", `a<b style="${"\\p".repeat(110_000)};display:n\\6f ne">x</b>b`],
  ]
) {
  Deno.test(`hidden text is still known after many ${name}`, () => {
    const { text, hiddenText } = scan(html);
    assert.deepEqual([text, hiddenText], ["ab", "x"]);
  });
}

Deno.test("a data: picture is kept after many others", () => {
  const { dataImages } = scan(`${"<img src=data:image>".repeat(2500)}<img src="data:image/png;base64,AA">`);
  assert.equal(dataImages.at(-1), "data:image/png;base64,AA");
});

for (
  const [name, padding] of [
    ["tags", "<b>".repeat(200)],
    ["references", "&amp;".repeat(200)],
    ["comments", "<!---->".repeat(200)],
    ["handlers", `<b ${"onclick=0 ".repeat(200)}>`],
    ["CSS comments", `<style>${"/**/".repeat(200)}</style>`],
    ["pictures", "<img src=data:image>"],
  ]
) {
  Deno.test(`pages share one limit, and passing it with ${name} scores`, () => {
    const refusals: unknown[] = [];
    const budget = new Budget(({ excessive }) => refusals.push(excessive));
    budget.take(TOKENS, TOKENS.amount - 300);
    const html = `${padding}<p></p><a href=https://a.example/>`;
    assert.deepEqual([scan(html, budget).links.length, refusals], [1, []]);
    assert.deepEqual([scan(html, budget).links.length, refusals], [0, [true]]);
  });
}
