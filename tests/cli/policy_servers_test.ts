import assert from "node:assert/strict";
import { join } from "node:path";
import { createKey, runCommand, type Server, startServer, tempDatabase } from "../support/process.ts";

const blocking = (domain: string) => `block: { domains: [${domain}] }\n`;

/** Which of the two domains the key's policy blocks on this server. */
async function blockedOn({ url }: Server, key: string): Promise<string[]> {
  const blocked = [];
  for (const domain of ["first.example", "second.example"]) {
    const response = await fetch(`${url}/v1/eml/analyze`, {
      method: "POST",
      headers: { "x-api-key": key, "content-type": "message/rfc822" },
      body: `From: ann@a.example\r\nSubject: Notes\r\n\r\nThey are at https://${domain}/notes\r\n`,
    });
    assert.equal(response.status, 200);
    if ((await response.text()).includes('"policy_blocked"')) blocked.push(domain);
  }
  return blocked;
}

Deno.test("two servers on one database apply a change and a delete from the next call, to that account only", async () => {
  await using temp = await tempDatabase();
  const file = join(temp.folder, "policy.yaml");
  await Deno.writeTextFile(file, blocking("first.example"));
  const env = { ...temp.env, EMLSCOPE_POLICY: file };
  await using one = await startServer(env);
  await using two = await startServer(env);
  const key = (await Deno.readTextFile(`${env.EMLSCOPE_KV}.first-key`)).trim();
  const { key: other } = await createKey(temp.env, ["--account", "other"]);

  async function change({ url }: Server, init: RequestInit) {
    const headers = { "x-api-key": key, "content-type": "application/yaml" };
    const response = await fetch(`${url}/v1/policy`, { ...init, headers });
    assert.equal(response.status, 200, await response.text());
  }
  async function assertBlocks(expected: string[]) {
    for (const server of [one, two]) {
      assert.deepEqual([await blockedOn(server, key), await blockedOn(server, other)], [expected, ["first.example"]]);
    }
  }
  await assertBlocks(["first.example"]);
  await change(one, { method: "PUT", body: blocking("second.example") });
  await assertBlocks(["second.example"]);
  await change(two, { method: "PUT", body: "{}" });
  await assertBlocks([]);
  await change(one, { method: "DELETE" });
  await assertBlocks(["first.example"]);
});

Deno.test("a faulty or missing EMLSCOPE_POLICY stops the start", async () => {
  await using temp = await tempDatabase();
  await Deno.writeTextFile(join(temp.folder, "faulty.yaml"), "\nblok: {}\n");
  for (const [name, message] of [["faulty.yaml", /blok/], ["absent.yaml", /absent\.yaml/]] as const) {
    const { code, stdout, stderr } = await runCommand(["serve"], { EMLSCOPE_POLICY: join(temp.folder, name) });
    assert.deepEqual([code, stdout], [1, ""]);
    assert.match(stderr, /EMLSCOPE_POLICY/);
    assert.match(stderr, message);
  }
});
