import assert from "node:assert/strict";
import type { EmlAnalysis } from "../../../analysis/contract.ts";
import { changeOf, describeChanges } from "../../../cli/evaluation/changes.ts";

function verdict(level: string, points: Record<string, number>): EmlAnalysis["verdict"] {
  const signals = Object.entries(points).map(([id, points]) => ({ id, label: id.toUpperCase(), points }));
  return { level, score: signals.reduce((sum, { points }) => sum + points, 0), signals } as EmlAnalysis["verdict"];
}

Deno.test("a change names the signals gained, lost and rescored, and not the others", () => {
  const change = changeOf(verdict("low", { a: 1, b: 2, c: 3 }), verdict("high", { a: 1, b: 20, d: 40 }));
  assert.deepEqual(describeChanges([{ file: "a.eml", label: "legitimate", ...change }], 3), [
    "Messages whose level changes: 1 of 3 (1 up, 0 down).",
    "",
    "a.eml (legitimate): low (6) -> high (61)",
    "  + d (40) D",
    "  - c (3) C",
    "  ~ b (2 -> 20) B",
  ]);
});
