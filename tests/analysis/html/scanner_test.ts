import assert from "node:assert/strict";
import * as fc from "fast-check";
import { scan } from "./scan.ts";
import { linksOf } from "../links/inventory.ts";

const U = "https://a.example/x";

const MARKUP = {
  href: [
    `<A HREF="${U}" href="https://b.example">https://c.example`,
    `<a href="x"></a><base href="https://a.example/"><base href="https://b.example/">`,
    `<!--[if mso]><v:roundrect href="${U}">Go</v:roundrect><![endif]--><!-- <a href=//b.example> -->`,
    `<svg xmlns="http://www.w3.org/2000/svg"><a xlink:href="${U}"/></svg>`,
    `<svg><style><a href="${U}">`,
    `<![CDATA[ > <a href="${U}"> ]]>`,
    `<![CDATA[ > <a href="${U}">`,
    `<area href=${U}>`,
    `${"<div>".repeat(2000)}<a href="${U}">`,
  ],
  text: [`<p>https://a.<b>example</b>/x</p>next`],
  image: [`<img src="${U}">`, `<img srcset="${U} 2x, data:image/png;base64,AA 3x">`, `<td background="${U}">`],
  form: [`<form action="${U}">`, `<button formaction="${U}">`],
  frame: [`<iframe src="${U}">`, `<object data="${U}">`, `<embed src="${U}">`, `<script src="${U}"></script>`],
  refresh: [`<meta http-equiv=Refresh content="0; URL='${U}'">`],
  css: [
    `<p style="background:u\\72l( '${U}' )">`,
    `<style>@namespace url(http://b.example); /* url(//c.example) */ @import "${U}";</style>`,
    `<link rel=stylesheet href="${U}">`,
  ],
};

for (const [source, documents] of Object.entries(MARKUP)) {
  for (const html of documents) {
    Deno.test(`finds the ${source} link of ${html.slice(-80)}`, () => {
      assert.deepEqual(linksOf(html).map(({ url, sources }) => [url, sources]), [[U, [source]]]);
    });
  }
}

for (
  const [html, text, hiddenText = "", hiddenSplits = 0] of [
    ["<title>T</title><p>a<b>b</b> &amp;\n c<br>d</p>e", "ab & c\nd\ne"],
    ['pass<span style="display: NONE">zz</span>word', "password", "zz", 1],
    ["<div hidden>Preview</div><p>Hi", "Hi", "Preview"],
    ['<p style="opacity:0">a<p>b', "b", "a"],
    ['<div style="max-height:0;overflow:hidden">a</div><div style="height:0">b</div>', "b", "a"],
    ['<div style="font-size:0">a<p style="font-size:14px">b</p></div>', "b", "a"],
    ['<div style="visibility:hidden">a<p style="visibility:visible">b</p></div>', "b", "a"],
    ["<style>.x{display:none}@media(a){.y{display:none}}</style><p class='w x'>a<p class=y>b", "b", "a"],
    ["<table><tr><td hidden>a<td>b</table>", "b", "a"],
  ] as [string, string, string?, number?][]
) {
  Deno.test(`separates visible from hidden text in ${html}`, () => {
    const facts = scan(html);
    assert.deepEqual([facts.text, facts.hiddenText, facts.hiddenSplits], [text, hiddenText, hiddenSplits]);
  });
}

Deno.test("an unclosed anchor ends at the next anchor or with its cell", () => {
  const { links } = scan("<table><tr><td><a href=1>one<a href=2>two<td>three</table>");
  assert.deepEqual(links.map(({ text }) => text), ["one", "two"]);
});

Deno.test("images keep their size and link, and data sources are set aside", () => {
  const src = "data:image/png;base64,AA";
  const { images, dataImages } = scan(`<a href=${U}><img src="${src}" width=600 style="height:40px"></a>`);
  assert.deepEqual([images, dataImages], [[{ src, width: 600, height: 40, hidden: false, link: U }], [src]]);
});

Deno.test("forms tell passwords and cards from other fields, past any padding", () => {
  const { forms } = scan(
    `<form><input name=q></form><form><input autocomplete=cc-number></form>${"<form></form>".repeat(200)}` +
      "<input type=PASSWORD>",
  );
  const kinds = [forms[0], forms[1], forms.at(-1)!].map(({ hasPassword, hasCard }) => [hasPassword, hasCard]);
  assert.deepEqual(kinds, [[false, false], [false, true], [true, false]]);
});

Deno.test("scripts and handlers are active, structured data is not", () => {
  const { active } = scan(
    '<script type="application/ld+json">{}</script><svg onload="a()"><script><![CDATA[b<c]]></script></svg><script>d',
  );
  assert.deepEqual(active.map(({ kind, code }) => `${kind} ${code}`), ["handler a()", "script b<c", "script d"]);
});

Deno.test("no markup after a link hides it", async () => {
  const part = fc.constantFrom(
    ...'< > </ " <a <td> </a> <svg> <style> <!--[if --> <![CDATA[ ]]> href= style= url( \\ &# { } x'.split(" "),
    " ",
  );
  await fc.assert(
    fc.property(fc.array(part, { maxLength: 40 }), (parts) => linksOf(`<a href="${U}">${parts.join("")}`)[0].url === U),
    { seed: 1, numRuns: 500 },
  );
});
