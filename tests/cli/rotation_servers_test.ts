import assert from "node:assert/strict";
import { runCommand, type Server, startServer, tempDatabase } from "../support/process.ts";

async function call({ url }: Server, key: string, path = "me", init: RequestInit = {}) {
  const headers = { "x-api-key": key, ...init.body && { "content-type": "application/json" } };
  const response = await fetch(`${url}/v1/${path}`, { ...init, headers });
  return { status: response.status, body: await response.json() };
}

Deno.test("two servers follow a rotation from the next call, whether the API or the command made it", async () => {
  await using temp = await tempDatabase();
  await using one = await startServer(temp.env);
  await using two = await startServer(temp.env);
  const first = (await Deno.readTextFile(`${temp.env.EMLSCOPE_KV}.first-key`)).trim();
  const statuses = (key: string) => Promise.all([one, two].map(async (server) => (await call(server, key)).status));
  const keys = async (...args: string[]) =>
    JSON.parse((await runCommand(["keys", ...args, "--json"], temp.env)).stdout);
  const body = JSON.stringify({ name: "child", scopes: ["cve:read"] });
  const child = (await call(two, first, "keys", { method: "POST", body })).body;
  const prefix = child.created_by;

  const race = await Promise.all(
    [one, two].map((server) => call(server, first, `keys/${prefix}/rotate`, { method: "POST" })),
  );
  assert.deepEqual(race.map(({ status }) => status).sort(), [200, 403]);
  const second = race.find(({ status }) => status === 200)!.body.key;
  for (const key of [first, second]) assert.deepEqual(await statuses(key), [200, 200]);

  const third = (await keys("rotate", prefix, "--overlap-seconds", "0")).key;
  for (const key of [first, second]) assert.deepEqual(await statuses(key), [401, 401]);
  for (const key of [third, child.key]) assert.deepEqual(await statuses(key), [200, 200]);
  assert.partialDeepStrictEqual((await keys("revoke", prefix)).also_revoked, [{
    prefix: child.prefix,
    state: "revoked",
  }]);
});
