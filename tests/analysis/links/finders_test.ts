import assert from "node:assert/strict";
import { findEmails, findHeaderLinks, findMailtoAddresses, findTextLinks } from "../../../analysis/links/mod.ts";
import { HeaderBlock } from "../../../analysis/message/header_block.ts";

const LONG_USERINFO = `https://bank.example.${"x".repeat(60)}@a.example/x`;

for (
  const [text, ...expected] of [
    ["See https://a.example/x.", "https://a.example/x"],
    ["(https://a.example/x_(y)), then", "https://a.example/x_(y)"],
    ["<https://a.example/x.>", "https://a.example/x."],
    ["[https://a.example/x](https://b.example/)", "https://a.example/x", "https://b.example/"],
    ["*https://a.example/x* or 'www.b.example'!", "https://a.example/x", "www.b.example"],
    ["https://a.example,https://b.example", "https://a.example", "https://b.example"],
    [
      "https://urldefense.com/v3/__https://a.example__;!!X!Y$",
      "https://urldefense.com/v3/__https://a.example__;!!X!Y$",
    ],
    [`${LONG_USERINFO}.`, LONG_USERINFO],
    ["https://a.b[.]example/x, www.c(dot)example.", "https://a.b.example/x", "www.c.example"],
    ["http://192.0.2 [.] 1 https://a\\.example/(y)", "http://192.0.2.1", "https://a.example/(y)"],
    ["hxxps://www.a[.]example/x http[:]//b.example"],
    ["setup.py, notes.zip, me@www.a.example and http://"],
  ]
) {
  Deno.test(`Neighbouring characters are taken into a URL: trims ${text}`, () => {
    assert.deepEqual(findTextLinks(text).map(({ raw }) => raw), expected);
  });
}

Deno.test("findHeaderLinks() reads List fields, folded or encoded, but not List-Id", () => {
  const found = findHeaderLinks(
    new HeaderBlock([
      { name: "List-Unsubscribe", value: "<mailto:off%40a.example?subject=x>, <https://a.example/o ff>" },
      { name: "List-Help", value: "=?us-ascii?Q?=3Chttps=3A=2F=2Fb=2Eexample=3E?=" },
      { name: "List-Id", value: "<www.a.example>" },
    ]),
  );
  assert.deepEqual(
    found.slice(1),
    ["https://a.example/off", "https://b.example"].map((raw) => ({ raw, source: "header" })),
  );
  assert.deepEqual(findMailtoAddresses(found), ["off@a.example"]);
});

Deno.test("findEmails() finds each address once, and no file name or user-info", () => {
  const text = "'Ann.Lee@A.example', <ann.lee@a.example>. logo@2x.png https://me@b.example [cid:i.png@c.example]";
  assert.deepEqual(findEmails(text), ["ann.lee@a.example"]);
});

Deno.test("findEmails() does not cut a partly defanged domain", () => {
  assert.deepEqual(findEmails("ann@mail.shop[.]example"), ["ann@mail.shop.example"]);
});
