import assert from "node:assert/strict";
import { createAccess } from "../../access/mod.ts";
import { assertError, startApp, type TestApp } from "../support/app.ts";

const headers = { "content-type": "application/json" };
const MANAGER = { name: "made", scopes: ["keys:manage"] } as const;
const prefixOf = (token: string) => token.slice(4, 11);
const statusOf = async (app: TestApp, key: string) => (await app.request("/v1/me", { key })).status;
const make = (app: TestApp, key: string) =>
  app.request("/v1/keys", { method: "POST", key, headers, body: JSON.stringify(MANAGER) });
const revoke = (app: TestApp, target: string, key = app.token) =>
  app.request(`/v1/keys/${prefixOf(target)}`, { method: "DELETE", key });

function rotate(app: TestApp, target: string, { by = target, body }: { by?: string; body?: string } = {}) {
  return app.request(`/v1/keys/${prefixOf(target)}/rotate`, { method: "POST", key: by, ...body && { body, headers } });
}

function wait(app: TestApp, seconds: number) {
  app.clock.now = new Date(app.clock.now.getTime() + seconds * 1000);
}

Deno.test("an old secret works for an hour, and obtains no other secret", async () => {
  await using app = await startApp();
  const old = app.token;
  const child = (await make(app, old)).body.key;
  const { body } = await rotate(app, old);
  assert.partialDeepStrictEqual(body, { prefix: prefixOf(old), calls_today: 2 });
  for (const answer of [await rotate(app, old), await rotate(app, child, { by: old }), await make(app, old)]) {
    assertError(answer, "403 insufficient_scope");
  }
  wait(app, 3599);
  assert.equal(await statusOf(app, old), 200);
  wait(app, 1);
  assert.deepEqual([await statusOf(app, old), await statusOf(app, body.key), await statusOf(app, child)], [
    401,
    200,
    200,
  ]);
});

Deno.test("a second rotation ends the first overlap, and a revocation ends both secrets", async () => {
  await using app = await startApp();
  const first = (await make(app, app.token)).body.key;
  const second = (await rotate(app, first, { by: app.token, body: "{}" })).body.key;
  const third = (await rotate(app, second)).body.key;
  const statuses = () => Promise.all([first, second, third].map((key) => statusOf(app, key)));
  assert.deepEqual(await statuses(), [401, 200, 200]);
  await revoke(app, first);
  assert.deepEqual(await statuses(), [401, 401, 401]);
  assertError(await rotate(app, first, { by: app.token }), "400 invalid_parameter");
});

Deno.test("a key rotates nothing above or beside it, and a bad overlap is refused", async () => {
  await using app = await startApp();
  const by = (await make(app, app.token)).body.key;
  assertError(await rotate(app, app.token, { by }), "403 insufficient_scope");
  assertError(await rotate(app, (await app.createKey()).token, { by }), "403 insufficient_scope");
  assertError(await rotate(app, (await app.createKey({ account: "other" })).token, { by }), "404 route_not_found");
  for (const value of [-1, 86_401, 1.5, "60"]) {
    const { body } = await rotate(app, by, { body: JSON.stringify({ overlap_seconds: value }) });
    assert.equal(body.error.param, "overlap_seconds");
  }
});

Deno.test("of colliding rotations one wins, and a caller admitted before it gets no secret", async () => {
  await using app = await startApp();
  const { key } = await app.createKey();
  const { keys } = app.access;
  const results = await Promise.allSettled([1, 2, 3].map(() => keys.rotate(key.prefix, { overlapSeconds: 0 })));
  const won = results.flatMap((result) => result.status === "fulfilled" ? result.value!.token : []);
  assert.deepEqual(await Promise.all(won.map((token) => statusOf(app, token))), [200]);
  await assert.rejects(keys.rotate(key.prefix, { by: key }), { kind: "old_secret" });
  await assert.rejects(keys.grant(key, MANAGER), { kind: "old_secret" });
});

Deno.test("a key that spent its maker's quota is revoked, and the answer lists what went with it", async () => {
  await using app = await startApp();
  const { token: maker } = await app.createKey({ perDay: 6 });
  const child = (await make(app, maker)).body.key;
  const [live, gone] = [(await make(app, child)).body, (await make(app, child)).body];
  await revoke(app, gone.key);
  wait(app, 1);
  while (await statusOf(app, child) === 200);
  assertError(await make(app, maker), "429 quota_exceeded");
  const { body } = await revoke(app, child, maker);
  assert.partialDeepStrictEqual(body, { state: "revoked", calls_today: 5 });
  assert.deepEqual(body.also_revoked.map(({ prefix }: { prefix: string }) => prefix), [live.prefix]);
  assertError(await app.request("/v1/me", { key: maker }), "429 quota_exceeded");
});

Deno.test("the reserve is exact across instances, and only for a manager's current secret", async () => {
  await using app = await startApp();
  const { token: old } = await app.createKey({ perDay: 1 });
  const { token: reader } = await app.createKey({ perDay: 1, scopes: ["cve:read"] });
  const { key } = (await rotate(app, old)).body;
  await statusOf(app, reader);
  for (const key of [old, reader]) assertError(await app.request("/v1/keys", { key }), "429 quota_exceeded");
  const second = createAccess(app.kv, { now: () => app.clock.now });
  const admitted = await Promise.all(
    Array.from({ length: 12 }, () => [
      app.request("/v1/keys", { key }).then(({ status }) => status === 200),
      second.admit(key, { kind: "reserve", scope: "keys:manage" }).then(({ kind }) => kind === "admitted"),
    ]).flat(),
  );
  assert.equal(admitted.filter(Boolean).length, 10);
  assertError(await app.request("/v1/keys", { key }), "429 rate_limited");
  wait(app, 60);
  assert.equal((await app.request("/v1/keys", { key })).status, 200);
});

Deno.test("a key shows its own use, also from counters that do not record it", async () => {
  await using app = await startApp();
  const [maker, older] = [await app.createKey(), await app.createKey()];
  const child = await app.access.keys.grant(maker.key, MANAGER);
  await statusOf(app, child.token);
  const at = app.clock.now.toISOString(), seconds = app.clock.now.getTime() / 1000;
  await app.kv.set(["counters", older.key.prefix], {
    minute: { end: seconds + 60, calls: 1 },
    day: { end: seconds + 600, calls: 7 },
  });
  async function use() {
    const rows: Record<string, unknown>[] = (await app.request("/v1/keys")).body.data.slice(1);
    return rows.map((row) => [row.last_used_at, row.calls_today, row.quota_used_today]);
  }
  assert.deepEqual(await use(), [[null, 0, 1], [at, 7, 7], [at, 1, 1]]);
  wait(app, 86_400);
  assert.deepEqual(await use(), [[null, 0, 0], [at, 0, 0], [at, 0, 0]]);
});
