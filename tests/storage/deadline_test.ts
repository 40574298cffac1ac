import assert from "node:assert/strict";
import { withDeadline, withRetries } from "../../storage/mod.ts";

Deno.test("withDeadline() gives up on a call that hangs", async () => {
  await assert.rejects(withDeadline(new Promise(() => {}), 5), /did not answer/);
});

Deno.test("withRetries() repeats a call only while the file is locked", async () => {
  const failures = ["database is locked", "database is locked", "disk I/O error", "never reached"];
  await assert.rejects(withRetries(() => Promise.reject(new Error(failures.shift()))), /disk I\/O error/);
});

Deno.test("withRetries() gives up on a file that stays locked", async () => {
  await assert.rejects(withRetries(() => Promise.reject(new Error("database is locked")), 20), /locked/);
});
