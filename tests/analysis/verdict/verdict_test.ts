import assert from "node:assert/strict";
import { analyse } from "../../support/analyse.ts";
import { anchor, attached, PASS, received } from "./support.ts";

const ALL_FAIL = received(
  "spf=fail smtp.mailfrom=sender.example; dkim=fail header.d=sender.example; dmarc=fail (p=reject)",
);
const DECEPTIVE = anchor("https://evil.example.net/", "www.example.com");

for (
  const [name, message, score, level] of [
    ["honest mail", { top: received(PASS) }, 0, "low"],
    ["three failures of one sender, paid once", { top: ALL_FAIL }, 25, "moderate"],
    ["two programs, counted once", { files: [{ name: "a.exe" }, { name: "b.exe" }] }, 40, "high"],
    ["a disguised program", attached("invoice.pdf.exe"), 65, "high"],
    [
      "more than 100 points",
      { top: ALL_FAIL, html: `${DECEPTIVE.html}<input type=password>`, ...attached("a.pdf.exe") },
      100,
      "critical",
    ],
    [
      "corroboration alone",
      {
        headers: { "Reply-To": "a@other.example" },
        html: '<a href="https://bit.ly/x">a</a><a href="https://invented.top">b</a>',
      },
      10,
      "low",
    ],
  ]
) {
  Deno.test(`${name} scores ${score}`, () => {
    const { verdict } = analyse(message);
    assert.deepEqual([verdict.score, verdict.level], [score, level]);
    assert.equal(Math.min(100, verdict.signals.reduce((sum, { points }) => sum + points, 0)), score);
  });
}

Deno.test("labels follow the language", () => {
  const labels = (lang) => {
    const { verdict } = analyse(attached("a.exe"), { lang });
    return [verdict.label, verdict.signals[0].label];
  };
  assert.deepEqual(labels("en"), ["High suspicion", "An attachment runs code when opened"]);
  assert.deepEqual(labels("fr"), ["Suspicion élevée", "Une pièce jointe exécute du code à l'ouverture"]);
});

Deno.test("evidence is bounded and says how much is left", () => {
  const { evidence } =
    analyse({ files: Array.from({ length: 14 }, (_, i) => ({ name: `${i}.exe` })) }).verdict.signals[0];
  assert.deepEqual([evidence.length, evidence.at(-1)], [11, "… +4"]);
});
