import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyse, signalIds } from "../../support/analyse.ts";
import { mail, part } from "../../support/mail.ts";

const read = (headers) => analyse({ headers }).message;
const word = (charset, bytes) => `=?${charset}?B?${Buffer.from(bytes, "latin1").toString("base64")}?=`;

for (
  const [name, from, expected] of [
    ["a punycode domain stays as written", "a@xn--pple-43d.example", [null, "a@xn--pple-43d.example"]],
    ["a Unicode domain takes its xn-- form", "a@\u0430pple.example", [null, "a@xn--pple-43d.example"]],
    ["a comma inside an encoded name", "=?utf-8?Q?Quill=2C_Mara?= <m@a.example>", ["Quill, Mara", "m@a.example"]],
    ["an unquoted comma in a name", "Mara Quill, PhD <m@a.example>", ["Mara Quill, PhD", "m@a.example"]],
    ["an encoded line break in a name", "=?utf-8?Q?Mara=0D=0AQuill?= <m@a.example>", ["Mara Quill", "m@a.example"]],
    ["an address only inside an encoded word", word("utf-8", "M <m@a.example>"), ["M <m@a.example>", null]],
    ["an empty field", "", [null, null]],
  ]
) {
  Deno.test(`From: ${name}`, () => {
    const { from: mailbox, to } = read({ From: from, To: from });
    assert.deepEqual([mailbox.name, mailbox.address], expected);
    assert.equal(to.length, from ? 1 : 0);
  });
}

Deno.test("of two From headers the first is shown, with a signal", () => {
  const message = { top: ["From: first@one.example"] };
  assert.equal(analyse(message).message.from.address, "first@one.example");
  assert.ok(signalIds(message).includes("from_multiple"));
});

Deno.test("groups are opened", () => {
  const { to } = read({ To: "Team: a@x.example, b@x.example;, undisclosed-recipients:;" });
  assert.deepEqual(to.map(({ address }) => address), ["a@x.example", "b@x.example"]);
});

Deno.test("a long local part does not hide the domain", () => {
  assert.match(read({ From: `${"a".repeat(5000)}@real.example` }).from.address, /^a{63}…@real\.example$/);
});

for (
  const [name, subject, expected] of [
    [
      "padded ISO-2022-JP words",
      `${word("ISO-2022-JP", "\x1b$BF|K\\\x1b(B")}\r\n ${word("ISO-2022-JP", "\x1b$B8l\x1b(B")}`,
      "日本語",
    ],
    ["the label ks_c_5601-1987", word("ks_c_5601-1987", "\xc7\xd1\xb1\xdb"), "한글"],
    ["a character split between two words", `${word("utf-8", "caf\xc3")} ${word("utf-8", "\xa9")}`, "café"],
    ["none", null, ""],
  ]
) {
  Deno.test(`Subject: ${name}`, () => assert.equal(read({ Subject: subject }).subject, expected));
}

for (const [charset, raw, expected] of [["utf-8", "R\xe9union", "Réunion"], ["koi8-r", "\xed\xc9\xd2", "Мир"]]) {
  Deno.test(`a raw 8-bit header in a ${charset} message is readable`, () => {
    const entity = part(`Content-Type: text/plain; charset=${charset}`, "x");
    const { message } = analyse(
      Buffer.from(mail({ headers: { Subject: raw, From: `${raw} <m@a.example>` }, entity }), "latin1"),
    );
    assert.deepEqual([message.subject, message.from.name], [expected, expected]);
  });
}

for (
  const [date, expected] of [
    ["sometime soon", null],
    [null, null],
    ["Tue Jul 24 18:55:07 2007", "2007-07-24T18:55:07.000Z"],
    ["Tue, 06 Oct\r\n 2026 11:00:00 +0200", "2026-10-06T09:00:00.000Z"],
  ]
) {
  Deno.test(`Date ${JSON.stringify(date)} is ${expected}`, () => assert.equal(read({ Date: date }).date, expected));
}

for (const [id, expected] of [["<[id@host]>", "<[id@host]>"], ["<a@b> (added)", "<a@b>"], [null, null]]) {
  Deno.test(`Message-ID ${id} is ${expected}`, () => assert.equal(read({ "Message-ID": id }).message_id, expected));
}

Deno.test("an empty Return-Path is null, whatever a lower one says", () => {
  assert.equal(analyse({ top: ["Return-Path: <>", "Return-Path: <x@a.example>"] }).message.return_path, null);
  assert.equal(analyse({ top: ["Return-Path: <x@A.example>"] }).message.return_path, "x@a.example");
});

Deno.test("a banner line without a colon does not end the headers", () => {
  const { message } = analyse({ top: ["X-First: 1", "Microsoft Mail Internet Headers Version 2.0"] });
  assert.deepEqual(
    [message.from.address, message.to[0].address, message.subject],
    ["mara@sender.example", "ivo@recipient.example", "Notes from Tuesday"],
  );
});

Deno.test("a To of 60,000 addresses is cut, and the verdict says so", () => {
  const { message, verdict } = analyse({
    headers: { To: Array.from({ length: 60_000 }, (_, i) => `${i}@a.fr`).join(",") },
  });
  assert.equal(message.to.length, 500);
  assert.ok(verdict.signals.some(({ id }) => id === "content_not_inspected"));
});
