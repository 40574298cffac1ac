import assert from "node:assert/strict";
import { severityOf } from "../../../cve/record/severity.ts";

Deno.test("severity follows the bands of the score's version", () => {
  assert.equal(severityOf(null), "unknown");
  const bands = { unknown: [0], low: [0.1, 3.9], medium: [4, 6.9], high: [7, 8.9], critical: [9, 10] };
  for (const [severity, scores] of Object.entries(bands)) {
    for (const score of scores) assert.equal(severityOf({ version: "3.1", score, vector: null }), severity);
  }
  assert.equal(severityOf({ version: "2.0", score: 10, vector: null }), "high");
});
