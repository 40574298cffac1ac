import assert from "node:assert/strict";
import { Budget } from "../../analysis/common/budget.ts";
import { inspectAttachment } from "../../analysis/attachments/mod.ts";
import { Omissions } from "../../analysis/common/omissions.ts";
import { findTextLinks, MENTIONS } from "../../analysis/links/mod.ts";
import { AWKWARD_INPUTS } from "../../tools/bench/awkward_inputs.ts";
import { analyse } from "../support/analyse.ts";
import { mail, multipart, part, toBytes } from "../support/mail.ts";
import { MARKUP } from "../../analysis/attachments/limits.ts";
import { inventory } from "./links/inventory.ts";

for (
  const [name, found] of [
    [
      "distinct links",
      () => Array.from({ length: 20_001 }, (_, i) => ({ raw: `http://h${i}.example`, source: "href" })),
    ],
    ["long international hosts", () => Array(200).fill({ raw: `http://${"語".repeat(9000)}.example`, source: "href" })],
    ["repeats", () => findTextLinks("http://a.example ".repeat(2 * MENTIONS.amount))],
  ]
) {
  Deno.test(`a flood of ${name} is cut, and that scores`, () => {
    const omissions = new Omissions(), mentions = found();
    inventory(mentions, omissions);
    assert.ok(mentions.length <= MENTIONS.amount + 1);
    assert.match(omissions.list[0].what.en, /past the limit of .*(?:URLs|link)$/);
    assert.ok(omissions.list[0].excessive);
  });
}

for (
  const [name, text] of [
    ["distinct links", Array.from({ length: 11_000 }, (_, i) => `https://a.example/${i}`).join("\n")],
    ["mentions", "https://a.example/\n".repeat(60_000)],
  ]
) {
  Deno.test(`attached messages share the limit on ${name}, and passing it scores`, () => {
    const file = { name: "a.eml", type: "message/rfc822", content: mail({ text }) };
    const { attached_messages, verdict } = analyse({ files: [file, { ...file, name: "b.eml" }] });
    const isCut = (message) => /limit of [\d,]+ (?:distinct URLs|mentions)/.test(JSON.stringify(message.verdict));
    assert.deepEqual(attached_messages.map(isCut), [false, true]);
    assert.notEqual(verdict.level, "low");
  });
}

Deno.test("a page past the budget is not read, and that is said", () => {
  const scope = { budget: new Budget(), omissions: new Omissions(), depth: 0 };
  const file = { filename: null, contentType: "text/html", bytes: toBytes("<html><a href=http://a.example>a</a>") };
  scope.budget.take(MARKUP, scope.budget.left(MARKUP) - file.bytes.length);
  assert.deepEqual([1, 2].map(() => inspectAttachment(file, scope).links.length), [1, 0]);
  assert.match(scope.omissions.list[0].what.en, /past the limit/);
});

Deno.test("images tiled with corner marks stop the search for QR codes", () => {
  const { verdict } = analyse(AWKWARD_INPUTS["many images of QR finder patterns"]());
  assert.match(JSON.stringify(verdict.signals), /QR corner marks/);
});

Deno.test("lines that only resemble a boundary stay in the body", () => {
  const text = "--\n---x\n--a-\n--ab---\n--abc";
  const entity = multipart("mixed", [multipart("alternative", [part("Content-Type: text/plain", text)], "ab")], "a");
  assert.equal(analyse({ entity }, { include: ["body"] }).body.text, text);
});
