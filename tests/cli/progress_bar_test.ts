import assert from "node:assert/strict";
import { renderProgress } from "../../cli/progress_bar.ts";

for (
  const [share, columns, expected] of [
    [0.25, 80, "[######------------------]  25%  1200 analysed  300/s"],
    [1, 80, "[########################] 100%  1200 analysed  300/s"],
    [null, 80, "1200 analysed  300/s"],
    [0.25, 40, " 25%  1200 analysed  300/s"],
    [0.25, 11, " 25%  1200"],
  ] as const
) {
  Deno.test(`the progress bar at a share of ${share} in ${columns} columns`, () => {
    assert.equal(renderProgress({ count: 1200, elapsedMs: 4000, share }, columns), expected);
  });
}
