import assert from "node:assert/strict";
import { createAccess } from "../../access/mod.ts";
import { openDatabase } from "../../storage/mod.ts";
import { MAIL } from "../support/app.ts";
import { startServer, tempDatabase } from "../support/process.ts";

const CLIENTS = 8;
const CALLS_BEFORE_SIGNAL = 40;
const KEY = { name: "test", scopes: ["eml:analyze"], perMinute: 10_000, perDay: 10_000 };

async function open({ env }) {
  const kv = await openDatabase({ kind: "embedded", path: env.EMLSCOPE_KV });
  return { access: createAccess(kv), [Symbol.dispose]: () => kv.close() };
}

/** Uploads without pause until the port closes, and sends the signal midway. */
async function stopUnderLoad(server, { token, signal }) {
  const statuses = [];
  const init = { method: "POST", body: MAIL, headers: { "x-api-key": token, "content-type": "message/rfc822" } };
  let stopped;
  await Promise.all(Array.from({ length: CLIENTS }, async () => {
    while (true) {
      const response = await fetch(`${server.url}/v1/eml/analyze`, init).catch(() => null);
      if (!response) return;
      if (statuses.push(response.status) === CALLS_BEFORE_SIGNAL) stopped = server.stop(signal);
      await response.bytes().catch(() => {});
      if (response.status !== 200) return;
    }
  }));
  assert.ok(stopped, `The load ended early: ${statuses}`);
  return { statuses, ...await stopped };
}

Deno.test("SIGTERM under load finishes the calls in flight, and logs every answer", async () => {
  await using temp = await tempDatabase();
  using database = await open(temp);
  const { token } = await database.access.keys.create(KEY);
  await using server = await startServer(temp.env);
  const { statuses, code, stderr } = await stopUnderLoad(server, { token, signal: "SIGTERM" });
  assert.deepEqual([code, stderr], [0, ""]);
  assert.deepEqual(statuses.filter((status) => status !== 200 && status !== 503), []);
  const logged = (await database.access.calls.list({ limit: 10_000 })).map(({ status }) => status);
  const analysed = (all) => all.filter((status) => status === 200).length;
  assert.equal(analysed(logged), analysed(statuses));
  assert.ok(logged.length >= statuses.length);
});

Deno.test("kill -9 under load loses no key, revocation or count", async () => {
  await using temp = await tempDatabase();
  await using server = await startServer(temp.env);
  let token, revoked;
  {
    using database = await open(temp);
    ({ token } = await database.access.keys.create(KEY));
    ({ token: revoked } = await database.access.keys.create(KEY));
    await database.access.keys.revoke(revoked);
  }
  const today = new Date().getUTCDate();
  const { statuses } = await stopUnderLoad(server, { token, signal: "SIGKILL" });

  await using restarted = await startServer(temp.env);
  const me = (key) => fetch(`${restarted.url}/v1/me`, { headers: { "x-api-key": key } });
  assert.equal((await (await me(revoked)).json()).error.code, "revoked_api_key");
  const response = await me(token);
  await response.body.cancel();
  assert.equal(response.status, 200);
  const counted = KEY.perDay - Number(response.headers.get("x-quota-remaining")) - 1;
  // The count starts again at midnight.
  if (new Date().getUTCDate() === today) assert.ok(counted >= statuses.length, `${counted} < ${statuses.length}`);
});
