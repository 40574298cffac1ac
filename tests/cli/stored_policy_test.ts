import assert from "node:assert/strict";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { createAccess } from "../../access/mod.ts";
import { createKey, runCommand, tempDatabase } from "../support/process.ts";

const SOURCE = "# Équipe\r\nblock:\r\n  domains: [keep-access.example]\t# confirmed";

Deno.test("policy set and show, through a backup and a restore", async () => {
  await using from = await tempDatabase();
  await using to = await tempDatabase();
  const [good, bad, backup] = ["good.yaml", "bad.yaml", "backup.json"].map((name) => join(from.folder, name));
  await Deno.writeTextFile(good, SOURCE);
  await Deno.writeTextFile(bad, "\nblok: {}\n");
  await createKey(from.env, ["--account", "soc"]);
  await createKey(from.env);
  assert.equal((await runCommand(["policy", "set", good, "--account", "soc"], from.env)).code, 0);
  for (
    const [args, message] of [
      [["set", bad, "--account", "soc"], /blok/],
      [["set", good, "--account", "sco"], /No account is named "sco"/],
    ] as const
  ) {
    const { code, stderr } = await runCommand(["policy", ...args], from.env);
    assert.equal(code, 1);
    assert.match(stderr, message);
  }

  assert.match((await runCommand(["backup", backup], from.env)).stdout, /policies 1/);
  assert.match((await runCommand(["restore", backup], to.env)).stdout, /^Policies: added 1,/m);
  assert.equal((await runCommand(["policy", "show", "--account", "soc"], to.env)).stdout, SOURCE);
  const none = await runCommand(["policy", "show"], to.env);
  assert.deepEqual([none.code, none.stdout], [0, ""]);
  assert.match(none.stderr, /default has no policy/);
});

/** The fixture was written by the release that had version 1, with invented keys. It is never regenerated. */
Deno.test("a backup of version 1 restores", async () => {
  await using temp = await tempDatabase();
  const path = fileURLToPath(new URL("../../fixtures/backup/version-1.json", import.meta.url));
  assert.deepEqual(JSON.parse((await runCommand(["restore", path, "--json"], temp.env)).stdout), {
    accounts: { added: 2, disabled: 0, unchanged: 0 },
    keys: { added: 2, revoked: 0, rotated: 0, unchanged: 0, skipped: 0 },
    policies: { added: 0, unchanged: 0 },
  });
  using kv = await Deno.openKv(temp.env.EMLSCOPE_KV);
  const { admit } = createAccess(kv);
  assert.partialDeepStrictEqual(
    await admit("ems_srz38qt.b8774f81580762abf5d59c8578e5f0a1b892fc4447df9f42db16e94f54aa5f74"),
    { kind: "admitted", key: { scopes: ["eml:analyze", "cve:read", "keys:manage"] } },
  );
  assert.deepEqual(
    await admit("ems_iheyegc.4b95c98b8d01442bbf67bf11c43e3df2576f99406fdebfe4177a3afc356b160c"),
    { kind: "refused", reason: "account_disabled" },
  );
});
