import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyse } from "../../support/analyse.ts";
import { mail } from "../../support/mail.ts";

const CLEAN = mail({
  top: ["Received: from a.example (a.example [192.0.2.1])", " by mx.example with ESMTPS; 6 Oct 2026 09:00:01 +0000"],
  headers: { Subject: "Café à 10 h" },
  text: "Hello\r\nFrom here: https://sender.example/a\r\n",
  files: [{ name: "notes.bin" }],
});
const PLIST = '<?xml version="1.0"?>\n<plist version="1.0"><dict/></plist>\n';
const MBOX_LINE = "From mara@sender.example Tue Oct  6 09:00:00 2026\r\n";
const utf16 = (text) => Buffer.from(text, "utf16le");

function essence(file) {
  const { file: _file, observables, ...rest } = analyse(file, { include: ["headers", "body"] });
  return { ...rest, observables: { ...observables, hashes: null } };
}

for (
  const [form, file] of Object.entries({
    "a UTF-8 byte-order mark": `\ufeff${CLEAN}`,
    "UTF-16LE": utf16(`\ufeff${CLEAN}`),
    "UTF-16BE": utf16(`\ufeff${CLEAN}`).swap16(),
    "UTF-16LE without a mark": utf16(CLEAN),
    "UTF-16BE without a mark": utf16(CLEAN).swap16(),
    "LF line ends": CLEAN.replaceAll("\r\n", "\n"),
    "CR line ends": CLEAN.replaceAll("\r\n", "\r"),
    "line ends converted twice": CLEAN.replaceAll("\r\n", "\r\r\n"),
    "leading blank lines": `\r\n \r\n\n${CLEAN}`,
    "an mbox line": MBOX_LINE + CLEAN.replace("\nFrom here", "\n>From here"),
    "a title line": `Exported message\r\n${CLEAN}`,
    "a title with a colon, then a blank line": `Export: inbox\r\n\r\n${CLEAN}`,
    "stray lines before the first header": `Microsoft Mail Internet Headers Version 2.0\r\n-----\r\n\r\n${CLEAN}`,
    "the .emlx wrapper": `${Buffer.byteLength(CLEAN)}     \n${CLEAN}${PLIST}`,
    "a mark, an mbox line and CR together": `\ufeff${MBOX_LINE}${CLEAN}`.replaceAll("\r\n", "\r"),
  })
) {
  Deno.test(`a file with ${form} reads as the clean one`, () => {
    assert.deepEqual(essence(file), essence(CLEAN));
    assert.equal(analyse(file).file.size, Buffer.byteLength(file));
  });
}

Deno.test("the property list of an .emlx file is not body text", () => {
  const message = mail({ text: "Hi\r\n" });
  assert.equal(analyse(`${message.length}\n${message}${PLIST}`, { include: ["body"] }).body.text, "Hi\n");
});

for (const header of ["Subject: alone", "Content-Type: text/plain", "MIME-Version: 1.0\n", "X-A: 1\nTo: a@b.example"]) {
  Deno.test(`${JSON.stringify(header)} with no body is a message`, () => {
    assert.equal(analyse(header).object, "eml.analysis");
  });
}

for (
  const [content, looksLike] of [
    ["Dear all,\nthis has no header.\n", null],
    ["Name: Ivo\nRole: analyst\n", null],
    [`${"prose\n".repeat(40)}Subject: too far down\n`, null],
    ["\n\n", null],
    ["%PDF-1.7\nDate: today\n", "PDF"],
    ["PK\x03\x04rest", "ZIP"],
    ["<!DOCTYPE html>\n<pre>\nFrom: a@b.example\n", "HTML"],
  ]
) {
  Deno.test(`${JSON.stringify(content.slice(0, 16))} is refused as ${looksLike ?? "no mail"}`, () => {
    assert.throws(() => analyse(content), { refusal: { kind: "not_mail", looksLike } });
  });
}
