import assert from "node:assert/strict";
import { analyse } from "../support/analyse.ts";
import { zip } from "../support/files/archives.ts";
import { docx, rtfObjectData } from "../support/files/office.ts";
import { mail } from "../support/mail.ts";
import { anchor, attached } from "./verdict/support.ts";

const related = (message) => analyse(message).related_cves.map(({ id, relation }) => `${id} ${relation}`);
const loads = (target, type = "oleObject") => attached("a.docx", docx({ relationships: [[type, target]] }));
const archive = (...names) => attached("a.zip", zip(names.map((name) => ({ name }))));
const rtfWith = (className) =>
  attached("a.rtf", `{\\rtf1{\\object{\\*\\objdata ${rtfObjectData(className, "harmless")}}}}`);

for (
  const [id, marked, plain] of [
    ["CVE-2024-21413", anchor("file:///\\\\192.0.2.1\\a\\b.rtf!c"), anchor("file://192.0.2.1/a/b.rtf")],
    ["CVE-2022-30190", anchor("ms-msdt:harmless"), anchor("https://a.example/ms-msdt:")],
    ["CVE-2021-40444", loads("mhtml:https://a.example/b.html"), loads("https://a.example/b.html")],
    ["CVE-2017-0199", loads("https://a.example/b.hta"), loads("https://a.example/b.hta", "hyperlink")],
    ["CVE-2017-11882", rtfWith("Equation.3"), rtfWith("Word.Document.8")],
    ["CVE-2023-38831", archive("a.txt ", "a.txt /b.txt"), archive("a.txt", "a/b.txt")],
  ]
) {
  Deno.test(`${id} is a resemblance only when its mark is there`, () => {
    assert.deepEqual(related(marked), [`${id} resemblance`]);
    assert.match(analyse(marked).related_cves[0].note, /no proof/);
    assert.deepEqual(related(plain), []);
  });
}

Deno.test("quoted ids are listed once, without points, up to a limit", () => {
  const { related_cves: cves, verdict } = analyse({
    headers: { Subject: "cve-2021-44228" },
    text: "See CVE-2021-44228.",
  });
  assert.deepEqual([cves.map(({ id }) => id), verdict.score], [["CVE-2021-44228"], 0]);
  assert.equal(related({ text: Array.from({ length: 99 }, (_, i) => `CVE-2026-${1000 + i}`).join(" ") }).length, 25);
});

Deno.test("a mark in an attached message wins over a mention outside", () => {
  const report = {
    text: "Is this CVE-2022-30190?",
    ...attached("a.eml", mail(anchor("ms-msdt:harmless")), "message/rfc822"),
  };
  assert.deepEqual(related(report), ["CVE-2022-30190 resemblance"]);
});
