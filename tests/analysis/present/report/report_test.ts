import assert from "node:assert/strict";
import { analyse } from "../../../support/analyse.ts";

const EXAMPLE = Deno.readFileSync(new URL("../../../../fixtures/example.eml", import.meta.url));
const report = (message, lang = "en") => analyse(message, { lang, include: ["report"] }).report.markdown;

for (const [lang, heading] of [["en", "## Attachments"], ["fr", "## Pièces jointes"]]) {
  Deno.test(`the ${lang} report has the verdict, the links and the files, defanged`, () => {
    const { verdict, attachments } = analyse(EXAMPLE, { lang });
    const markdown = report(EXAMPLE, lang);
    const expected = [heading, verdict.label, ...verdict.signals.map(({ label }) => label), attachments[0].sha256];
    for (const text of [...expected, "hxxp://192[.]0[.]2[.]80"]) assert.ok(markdown.includes(text), text);
    assert.doesNotMatch(markdown, /https?:\/\/|\w\.example|\w@\w/);
  });
}

Deno.test("text chosen by the sender cannot leave its code span or its cell", () => {
  const hostile = "MARK ` | <img src=x> [a](http://a.example) \\` **MARK**";
  const markdown = report({
    headers: { Subject: `${hostile} =?utf-8?Q?=0A=0A#_MARK?=`, From: `"${hostile}" <a@b.example>` },
    html: `<a href="https://a.example/\`|MARK">${hostile.replace("<", "&lt;")}</a>`,
    files: [{ name: `${hostile.replaceAll("/", "")}.exe` }],
  });
  assert.ok(markdown.includes("MARK"));
  assert.doesNotMatch(markdown.replace(/`[^`|\n]+`/g, ""), /MARK|[`<[]/);
});
