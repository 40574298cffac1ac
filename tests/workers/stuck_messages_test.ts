import assert from "node:assert/strict";
import { StuckMessages } from "../../workers/stuck_messages.ts";
import { toBytes } from "../support/mail.ts";

Deno.test("only the latest stuck messages are known, each by all its bytes", () => {
  const known = new StuckMessages(2);
  for (const text of ["one", "two", "three"]) known.add(toBytes(text));
  assert.deepEqual(["one", "two", "three", "threw"].map((text) => known.has(toBytes(text))), [
    false,
    true,
    true,
    false,
  ]);
});

Deno.test("a message of another size is not read", () => {
  const known = new StuckMessages();
  known.add(toBytes("one"));
  // Hashing this would throw.
  assert.equal(known.has({ length: 4 }), false);
});
