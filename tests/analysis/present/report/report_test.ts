import assert from "node:assert/strict";
import { writeReport } from "../../../../analysis/present/mod.ts";
import { analyse } from "../../../support/analyse.ts";
import { lure, LURE_URL } from "../support.ts";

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

for (const [lang, category] of [["en", "Credential phishing"], ["fr", "Vol d'identifiants"]]) {
  Deno.test(`the ${lang} report opens with the summary and category, and lists the intents`, () => {
    const { verdict, intents, report: { markdown } } = analyse(lure(), { lang, include: ["report"] });
    const [, summary, level] = markdown.split("\n\n");
    assert.equal(summary, `\`${verdict.summary}\``);
    assert.ok(level.endsWith(`**${category}**`), level);
    assert.ok(markdown.includes(`| \`credentials\` | ${intents[0].confidence} | body | \`${intents[0].quote}\` |`));
  });
}

Deno.test("the report lists every indicator, whole", () => {
  const analysis = analyse(lure({ url: `${LURE_URL}/${"a".repeat(900)}` }));
  const phones = Array.from({ length: 60 }, (_, n) => ({ type: "phone", defanged: `+120255501${n}`, signal: "a" }));
  const indicators = [...analysis.indicators, ...phones];
  const rows = writeReport({ ...analysis, indicators }).split("## Indicators to block\n\n")[1].split("\n\n")[0];
  assert.ok(rows.includes("a".repeat(900)));
  assert.deepEqual(
    rows.split("\n").slice(2).map((row) => row.split("`")[1]),
    indicators.map(({ defanged }) => defanged),
  );
});
