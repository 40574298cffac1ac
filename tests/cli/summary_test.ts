import assert from "node:assert/strict";
import { summarize } from "../../cli/summary.ts";
import { renderLine } from "../../cli/terminal.ts";
import { lure, reportOf } from "../analysis/present/support.ts";
import { analyse } from "../support/analyse.ts";

const print = (analysis) => summarize(analysis, "a.eml").map((line) => renderLine(line, { hasColour: false }));

for (const [lang, category] of [["en", "Category  "], ["fr", "Catégorie "]]) {
  Deno.test(`analyze prints the summary, the category and the indicators in ${lang}`, () => {
    const analysis = analyse(lure(), { lang }), lines = print(analysis);
    assert.equal(lines[1], analysis.verdict.summary);
    assert.ok(lines.includes(`${category}credential_phishing`));
    assert.match(lines.join("\n"), /^ {2}url {5}hxxps:\/\/portal\[\.\]elsewhere\[\.\]example\/login {2}\(\w+\)$/m);
    assert.ok(!lines.includes("Observations"));
  });
}

Deno.test("explain prints every observation and suppressed signal, as text", () => {
  const observations = Array.from(
    { length: 12 },
    (_, n) => ({ id: `o${n}`, basis: "sender", evidence: ["a\x1b[2J\nb"] }),
  );
  const explain = { observations, suppressed: [{ id: "spf_fail", reason: "Paid already" }] };
  assert.deepEqual(print({ ...analyse({}), explain }).slice(-5), [
    "  o11  (sender)",
    "          a\\u001b[2J\\u000ab",
    "",
    "Suppressed signals",
    "  spf_fail  Paid already",
  ]);
});

Deno.test("analyze describes the reported message, and prints the actions", () => {
  const lines = print(analyse(reportOf(lure())));
  const expected = ["From      PayPal <alert@paypa1.example>", "Reporter  Ivo Tern <ivo@recipient.example>"];
  for (const line of [...expected, "  - Block these indicators", "          alert[@]paypa1[.]example"]) {
    assert.ok(lines.includes(line), line);
  }
});
