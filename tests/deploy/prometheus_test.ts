import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { ROOT_FOLDER } from "../../assets.ts";
import { createKey, runCommand, startServer, tempDatabase } from "../support/process.ts";
import { needing, runProgram } from "../support/programs.ts";

Deno.test(needing(["promtool"], "promtool accepts"), async (t) => {
  await using database = await tempDatabase();
  const { folder, env } = database;
  const { key } = await createKey(env, ["--scopes", "eml:analyze,metrics:read"]);
  cpSync(join(ROOT_FOLDER, "deploy/prometheus"), folder, { recursive: true });
  await Deno.writeTextFile(join(folder, "emlscope.key"), key);
  async function assertAccepted(command: string, input?: string) {
    const { code, output } = await runProgram(["promtool", ...command.split(" ")], { cwd: folder, input });
    assert.equal(code, 0, output);
  }

  await t.step("the configuration", () => assertAccepted("check config prometheus.yml"));
  await t.step("the rules", () => assertAccepted("check rules alerts.yml"));
  await t.step("the tests of the rules", () => assertAccepted("test rules alerts_test.yml"));
  await t.step("a server's metrics, which hold all that the rules name", async () => {
    await Deno.writeTextFile(join(folder, "hosts.txt"), "lure-of-the-test.com\n");
    await runCommand(["lists", "import", join(folder, "hosts.txt"), "--as", "blocked", "--name", "lures"], env);
    await using server = await startServer(env);
    const headers = { authorization: `Bearer ${key}`, "content-type": "message/rfc822" };
    const body = await Deno.readFile(join(ROOT_FOLDER, "fixtures/example.eml"));
    await (await fetch(`${server.url}/v1/eml/analyze`, { method: "POST", headers, body })).text();
    const text = await (await fetch(`${server.url}/metrics`, { headers })).text();
    await assertAccepted("check metrics", text);
    assert.match(text, /^emlscope_list_age_seconds\{list="lures",enabled="false"\} \d+$/m);
    for (const name of (await Deno.readTextFile(join(folder, "alerts.yml"))).match(/emlscope_\w+/g)!) {
      assert.ok(text.includes(`# TYPE ${name} `), name);
    }
  });
});
