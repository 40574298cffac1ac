import assert from "node:assert/strict";
import { memoize, withMemos } from "../../../analysis/common/memo.ts";

Deno.test("a result is remembered within one analysis, and never into the next", () => {
  let calls = 0;
  const count = memoize(() => ++calls);
  assert.deepEqual(withMemos(() => [count("a"), count("b"), count("a")]), [1, 2, 1]);
  assert.throws(() => withMemos(() => assert.equal(count("a"), 1)), { actual: 3 });
  assert.deepEqual([count("a"), count("a"), withMemos(() => count("a"))], [4, 5, 6]);
});
