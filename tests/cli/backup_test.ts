import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { createAccess } from "../../access/mod.ts";
import { createKey, runCommand, tempDatabase } from "../support/process.ts";

async function assertFails(args: string[], { env, message }: { env: Record<string, string>; message: RegExp }) {
  const { code, stdout, stderr } = await runCommand(args, env);
  assert.deepEqual([code, stdout], [1, ""]);
  assert.match(stderr, message);
}

Deno.test("a backup is private, replaces nothing unasked, and restores working keys", async () => {
  await using from = await tempDatabase();
  await using to = await tempDatabase();
  const path = join(from.folder, "keys.json");
  const { env } = from;
  const { key } = await createKey(env);
  await Deno.writeTextFile(path, "older", { mode: 0o644 });
  await assertFails(["backup", path], { env, message: /Add --force/ });
  await assertFails(["backup", path, "--force"], { env: to.env, message: /no database at/ });
  await assertFails(["backup", env.EMLSCOPE_KV, "--force"], { env, message: /belongs to the database/ });
  assert.equal(await Deno.readTextFile(path), "older");

  for (const args of [[path, "--force"], [`${path}.new`]]) {
    const { stdout } = await runCommand(["backup", "--json", ...args], env);
    assert.deepEqual(JSON.parse(stdout), { path: args[0], accounts: 1, keys: 1, policies: 0 });
    assert.equal((await Deno.stat(args[0])).mode! & 0o777, 0o600);
  }
  assert(!(await Deno.readTextFile(path)).includes(key.split(".")[1]));

  assert.match((await runCommand(["restore", path], to.env)).stdout, /^Keys: added 1,/m);
  assert.equal(JSON.parse((await runCommand(["restore", path, "--json"], to.env)).stdout).keys.unchanged, 1);
  using kv = await Deno.openKv(to.env.EMLSCOPE_KV);
  assert.equal((await createAccess(kv).admit(key)).kind, "admitted");
});

Deno.test("a damaged backup is refused before the database is opened", async () => {
  await using temp = await tempDatabase();
  const path = join(temp.folder, "keys.json");
  await Deno.writeTextFile(path, '{"format": "emlscope-backup", "vers');
  await assertFails(["restore", path], { env: temp.env, message: /Nothing was restored .* cut short/ });
  assert(!existsSync(temp.env.EMLSCOPE_KV));
});
