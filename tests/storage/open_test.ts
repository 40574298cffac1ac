import assert from "node:assert/strict";
import { join } from "node:path";
import { FORMAT_VERSION, openDatabase } from "../../storage/mod.ts";
import { tempDatabase } from "../support/process.ts";

Deno.test("a new database gets a private folder and a format version, and opens again", async () => {
  await using temp = await tempDatabase();
  const location = { kind: "embedded", path: join(temp.folder, "new", "kv.sqlite3") } as const;
  (await openDatabase(location)).close();
  using kv = await openDatabase(location);
  assert.equal((await kv.get(["format_version"])).value, FORMAT_VERSION);
  assert.equal((await Deno.stat(join(temp.folder, "new"))).mode! & 0o777, 0o700);
});

Deno.test("a newer database is refused untouched", async () => {
  await using temp = await tempDatabase();
  const path = temp.env.EMLSCOPE_KV;
  using kv = await Deno.openKv(path);
  await kv.set(["format_version"], FORMAT_VERSION + 1);
  const before = await Array.fromAsync(kv.list({ prefix: [] }));
  await assert.rejects(openDatabase({ kind: "embedded", path }), /format version 3 .* Upgrade emlscope/);
  assert.deepEqual(await Array.fromAsync(kv.list({ prefix: [] })), before);
});
