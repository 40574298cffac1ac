import assert from "node:assert/strict";
import { writeReport } from "../../../../analysis/present/mod.ts";
import { analyse } from "../../../support/analyse.ts";
import { lure, LURE_URL, reportOf } from "../support.ts";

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

for (
  const [lang, category, intent, source] of [["en", "Credential phishing", "Sign in or verify", "Body"], [
    "fr",
    "Vol d'identifiants",
    "Se connecter ou vérifier",
    "Corps",
  ]]
) {
  Deno.test(`the ${lang} report opens with the summary and category, and lists the intents`, () => {
    const { verdict, intents, report: { markdown } } = analyse(lure(), { lang, include: ["report"] });
    const [, summary, level] = markdown.split("\n\n");
    assert.equal(summary, `\`${verdict.summary}\``);
    assert.ok(level.endsWith(`**${category}**`), level);
    assert.ok(markdown.includes(`| ${intent} | ${intents[0].confidence} | ${source} | \`${intents[0].quote}\` |`));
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

Deno.test("the report gives the actions first, then the request and its time", () => {
  const markdown = report(lure());
  assert.equal(/^## .*/m.exec(markdown)[0], "## What to do");
  assert.match(markdown, /^\d\. Block these indicators\n {4}- `hxxps:/m);
  assert.ok(markdown.includes("| Request | `req_0` |\n| Analysed at | 2026-10-06T09:00:00.000Z |"));
});

Deno.test("the report describes the reported message, and names the reporter as such", () => {
  const markdown = report(reportOf(lure({ headers: { To: null } })));
  assert.ok(markdown.includes("| From | `PayPal <alert[@]paypa1[.]example>` |"));
  assert.deepEqual(markdown.split("\n").filter((line) => /ivo|desk7|Is this real/i.test(line)), [
    "| Reported by | `Ivo Tern <ivo[@]recipient[.]example>` |",
  ]);
});

Deno.test("the French report shows no id, flag or source", () => {
  const words = report(EXAMPLE, "fr").replace(/`[^`]*`/g, "");
  assert.doesNotMatch(words, /\w_\w|\b(?:deceptive|external|body|url|domain|email|fail|pass|none)\b/);
  assert.doesNotMatch(report(EXAMPLE, "fr"), /`[a-z]+(?:_[a-z]+)+`/);
});
