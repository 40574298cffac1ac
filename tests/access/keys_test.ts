import assert from "node:assert/strict";
import { REQUEST, setup } from "./setup.ts";

Deno.test("a key has the contract's shape and defaults, and its secret is not stored", async () => {
  using t = await setup();
  const { token, key } = await t.access.keys.create(REQUEST);
  assert.match(token, new RegExp(`^ems_${key.prefix}\\.[0-9a-f]{64}$`));
  assert.deepEqual([key.account, key.perMinute, key.perDay, key.expiresAt], ["default", 60, 1000, null]);
  assert.deepEqual(await t.access.keys.list(), [key]);
  assert(!JSON.stringify(await Array.fromAsync(t.kv.list({ prefix: [] }))).includes(token.split(".")[1]));
});

const BAD_REQUESTS = [
  [{ name: " " }, /key name/],
  [{ account: "a".repeat(101) }, /account name/],
  [{ scopes: [] }, /scopes/],
  [{ expiresAt: new Date(0) }, /future/],
  [{ perMinute: 0 }, /limit/],
  [{ perDay: 1.5 }, /limit/],
] as const;

for (const [change, message] of BAD_REQUESTS) {
  Deno.test(`create() refuses a bad ${Object.keys(change)}`, async () => {
    using t = await setup();
    await assert.rejects(t.access.keys.create({ ...REQUEST, ...change }), message);
    assert.deepEqual(await t.access.accounts.list(), []);
  });
}

Deno.test("revoke() takes a prefix or a whole key, and keeps the first date", async () => {
  using t = await setup();
  const { token, key } = await t.access.keys.create(REQUEST);
  const revokedAt = t.now();
  for (const text of [token, key.prefix, `ems_${key.prefix}`]) {
    assert.deepEqual(await t.access.keys.revoke(text), { ...key, revokedAt });
    t.clock.ms += 1000;
  }
  assert.equal(await t.access.keys.revoke(`${key.prefix}x`), null);
});

Deno.test("a new key does not enable its disabled account", async () => {
  using t = await setup();
  await t.access.keys.create(REQUEST);
  await t.access.accounts.disable("default");
  const { token } = await t.access.keys.create(REQUEST);
  assert.equal((await t.access.admit(token)).kind, "refused");
  await t.access.accounts.enable("default");
  assert.equal((await t.access.admit(token)).kind, "admitted");
});

Deno.test("there is only ever one first key", async () => {
  using t = await setup();
  const issued = await Promise.all([1, 2, 3].map(() => t.access.keys.createFirst(REQUEST)));
  assert.equal(issued.filter(Boolean).length, 1);
  assert.equal(await t.access.keys.createFirst({ ...REQUEST, account: "other" }), null);
});
