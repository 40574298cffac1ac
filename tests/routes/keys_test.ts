import assert from "node:assert/strict";
import { createAccess } from "../../access/mod.ts";
import { assertError, startApp, type TestApp } from "../support/app.ts";

function post(app: TestApp, { by = app.token, ...fields }: { by?: string; [field: string]: unknown } = {}) {
  const body = JSON.stringify({ name: "made", scopes: ["keys:manage"], ...fields });
  return app.request("/v1/keys", { method: "POST", key: by, body, headers: { "content-type": "application/json" } });
}
const revoke = (app: TestApp, prefix: string) => app.request(`/v1/keys/${prefix}`, { method: "DELETE" });
const list = async (app: TestApp) => (await app.request("/v1/keys")).body.data;

Deno.test("a key is shown once, and ends with a maker revoked three levels up", async () => {
  await using app = await startApp();
  const maker = await app.createKey();
  let key = maker.token;
  for (let depth = 0; depth < 3; depth++) key = (await post(app, { by: key, name: '<b>"é"</b>' })).body.key;
  assertError(await post(app, { by: key }), "400 invalid_parameter");
  assert.equal((await revoke(app, maker.key.prefix)).body.state, "revoked");
  assertError(await app.request("/v1/me", { key }), "401 revoked_api_key");
  const keys = await list(app);
  assert.partialDeepStrictEqual(keys[4], { name: '<b>"é"</b>', state: "revoked", created_by: keys[3].prefix });
  assert.ok(!JSON.stringify(keys).includes(key.split(".")[1]));
});

Deno.test("a key grants no more than it has, and bad bodies are refused", async () => {
  await using app = await startApp();
  const expiresAt = new Date("2026-10-03Z");
  const { token: by } = await app.createKey({ scopes: ["keys:manage"], perMinute: 30, perDay: 40, expiresAt });
  for (
    const [param, value] of [
      ["scopes", ["cve:read"]],
      ["scopes", []],
      ["per_minute", 31],
      ["per_day", 41],
      ["expires_in_days", 2],
      ["expires_at", "2026-10-04T00:00:00Z"],
      ["expires_at", "2020-01-01T00:00:00Z"],
      ["name", " "],
      ["name", "a\x1b[2J"],
    ] as const
  ) assert.equal((await post(app, { by, [param]: value })).body.error.param, param);
  assertError(await post(app, { name: "a".repeat(9000) }), "413 payload_too_large");
  assertError(await app.request("/v1/keys", { method: "POST", body: "{}" }), "415 unsupported_media_type");
  const { body } = await post(app, { by });
  assert.partialDeepStrictEqual(body, { per_minute: 30, per_day: 40, expires_at: expiresAt.toISOString() });
  app.clock.now = expiresAt;
  assertError(await app.request("/v1/me", { key: body.key }), "401 expired_api_key");
});

Deno.test("a key needs the scope and sees only its account, even one stored without a roster", async () => {
  await using app = await startApp();
  const other = await app.createKey({ account: "other", scopes: ["cve:read"] });
  assertError(await post(app, { by: other.token }), "403 insufficient_scope");
  await app.kv.delete(["rosters", "default"]);
  assert.equal((await list(app)).length, 1);
  const [foreign, unknown] = [await revoke(app, other.key.prefix), await revoke(app, "0000000")];
  assertError(foreign, "404 route_not_found");
  assert.equal(foreign.body.error.message, unknown.body.error.message);
  assert.equal((await app.request("/v1/me", { key: other.token })).status, 200);
});

Deno.test("a family shares its first maker's quota exactly, across instances", async () => {
  await using app = await startApp();
  const { token } = await app.createKey({ perDay: 30 });
  const [a, b] = [(await post(app, { by: token })).body.key, (await post(app, { by: token })).body.key];
  const c = (await post(app, { by: a, per_day: 29 })).body.key;
  const { headers } = await app.request("/v1/me", { key: c });
  assert.deepEqual([headers.get("x-quota-limit"), headers.get("x-quota-remaining")], ["30", "26"]);
  const second = createAccess(app.kv, { now: () => app.clock.now });
  const admitted = await Promise.all(
    Array(10).fill([token, a, b, c]).flat().flatMap((key) => [
      app.request("/v1/me", { key }).then(({ status }) => status === 200),
      second.admit(key).then(({ kind }) => kind === "admitted"),
    ]),
  );
  assert.equal(admitted.filter(Boolean).length, 26);
  assertError(await app.request("/v1/me", { key: b }), "429 quota_exceeded");
});

Deno.test("a full account takes a new key only in place of an ended one", async () => {
  await using app = await startApp();
  const { prefix } = (await post(app)).body;
  for (let count = 2; count < 200; count++) await app.createKey();
  assertError(await post(app), "400 invalid_parameter");
  await revoke(app, prefix);
  assert.equal((await post(app)).status, 201);
  assert.equal((await list(app)).length, 200);
});
