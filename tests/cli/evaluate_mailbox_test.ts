import assert from "node:assert/strict";
import { join } from "node:path";
import { mail } from "../support/mail.ts";
import { runCommand, tempDatabase } from "../support/process.ts";

Deno.test("evaluate names a mailbox of several messages instead of judging only its first", async () => {
  await using scratch = await tempDatabase();
  const one = `From a@b.example Tue Oct  6 09:00:00 2026\n${mail()}\n`;
  const folder = join(scratch.folder, "legitimate");
  await Deno.mkdir(folder);
  await Deno.writeTextFile(join(folder, "one.eml"), one);
  await Deno.writeTextFile(join(folder, "two.eml"), one + one);
  const { code, stderr } = await runCommand(["evaluate", scratch.folder]);
  assert.equal(code, 1);
  assert.match(stderr, /two\.eml: The file is a mailbox of several/);
  assert.doesNotMatch(stderr, /one\.eml/);
});
