import assert from "node:assert/strict";
import { COSTLY_INPUTS } from "../../tools/bench/costly_inputs.ts";

Deno.test("each costly input fits an upload", () => {
  for (const [name, build] of Object.entries(COSTLY_INPUTS)) {
    const { length } = build();
    assert.ok(length > 1000 && length <= 10 * 2 ** 20, `${name}: ${length} bytes`);
  }
});
