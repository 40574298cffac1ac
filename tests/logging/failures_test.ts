import assert from "node:assert/strict";
import { causeOf, FailureLog, MAX_CAUSES } from "../../logging/failures.ts";

for (
  const [message, cause] of [
    ["database or disk is full", "the database's disk is full"],
    ["database disk image is malformed", "the database is damaged"],
    ["database is locked: secret", "the database is locked by another process"],
    ["The database did not answer in time", "the database is unreachable or too slow"],
  ]
) Deno.test(`causeOf() explains "${message}"`, () => assert.equal(causeOf(new TypeError(message)), cause));

Deno.test("repeats are summed up later, with no further failure", async () => {
  const lines: string[] = [];
  const summed = Promise.withResolvers<void>();
  const failures = new FailureLog({ summaryMs: 1, print: (line) => lines.push(line) === 2 && summed.resolve() });
  for (const id of ["a", "b", "c"]) failures.callFailed(id, "full");
  const keepAlive = setInterval(() => {}, 1000);
  await summed.promise;
  clearInterval(keepAlive);
  failures.callFailed("d", "full");
  failures.flush();
  assert.deepEqual(lines, ["a failed: full", "c failed (the last of 2 more like it): full", "d failed: full"]);
});

Deno.test("causes past the limit share one count", () => {
  const lines: string[] = [];
  const failures = new FailureLog({ print: (line) => void lines.push(line) });
  for (let at = 0; at < MAX_CAUSES + 5; at++) failures.callFailed("a", `cause ${at}`);
  failures.flush();
  assert.deepEqual(lines.slice(MAX_CAUSES), ["Failures of other causes: 5"]);
});
