import assert from "node:assert/strict";
import { type Access, createAccess } from "../../access/mod.ts";
import { intercept, REQUEST, setup } from "./setup.ts";

async function verdict(access: Access, token: string) {
  const admission = await access.admit(token);
  return admission.kind === "admitted" ? "admitted" : admission.reason;
}

function withWrongSecret(token: string) {
  return token.slice(0, -1) + (token.endsWith("0") ? "1" : "0");
}

Deno.test("a malformed, unknown or wrong key is invalid and costs its owner nothing", async () => {
  using t = await setup();
  const { token } = await t.access.keys.create({ ...REQUEST, perMinute: 1 });
  const tokens = ["", "x".repeat(5000), `${token}\n`, `ems_0000000.${"0".repeat(64)}`, withWrongSecret(token), token];
  const verdicts = await Promise.all(tokens.map((each) => verdict(t.access, each)));
  assert.deepEqual(verdicts, [...Array(5).fill("invalid_api_key"), "admitted"]);
});

for (const reason of ["revoked_api_key", "expired_api_key", "account_disabled"]) {
  Deno.test(`${reason} is told only to the holder of the secret`, async () => {
    using t = await setup();
    const { token, key } = await t.access.keys.create({ ...REQUEST, expiresAt: new Date(t.clock.ms + 1000) });
    assert.equal(await verdict(t.access, token), "admitted");
    if (reason === "revoked_api_key") await t.access.keys.revoke(key.prefix);
    else if (reason === "account_disabled") await t.access.accounts.disable(key.account);
    else t.clock.ms += 1000;
    assert.equal(await verdict(t.access, token), reason);
    assert.equal(await verdict(t.access, withWrongSecret(token)), "invalid_api_key");
  });
}

Deno.test("limits follow the UTC minute and day, and a limited call does not count", async () => {
  using t = await setup();
  const { token } = await t.access.keys.create({ ...REQUEST, perMinute: 2, perDay: 4 });
  const rows = [
    ["01T12:00:10", "admitted", 1, 3],
    ["01T12:00:10", "admitted", 0, 2],
    ["01T12:00:10", "rate_limited", 0, 2, 50],
    ["01T12:00:59.9", "rate_limited", 0, 2, 1],
    ["01T12:01:00", "admitted", 1, 1],
    // A clock that is behind does not reopen the last minute.
    ["01T12:00:59", "admitted", 0, 0],
    ["01T12:01:00", "quota_exceeded", 0, 0, 43_140],
    ["02T00:00:00", "admitted", 1, 3],
  ];
  for (const [time, ...expected] of rows) {
    t.clock.ms = Date.parse(`2030-01-${time}Z`);
    const admission = await t.access.admit(token);
    assert(admission.kind !== "refused");
    const left = [admission.usage.minute.remaining, admission.usage.day.remaining];
    const isLimited = admission.kind === "limited";
    assert.deepEqual(
      isLimited ? [admission.reason, ...left, admission.retryAfterSeconds] : ["admitted", ...left],
      expected,
    );
  }
});

Deno.test("instances that share a database hand out each remaining call once", async () => {
  using t = await setup();
  const { token } = await t.access.keys.create(REQUEST);
  const instances = Array.from({ length: 4 }, () => createAccess(t.kv, { now: t.now }));
  const admissions = await Promise.all(Array.from({ length: 200 }, (_, i) => instances[i % 4].admit(token)));
  const remaining = admissions.flatMap((each) => each.kind === "admitted" ? [each.usage.minute.remaining] : []);
  assert.deepEqual(remaining.sort((a, b) => a - b), [...Array(60).keys()]);
});

Deno.test("waiting calls share a commit", async () => {
  using t = await setup();
  const { token } = await t.access.keys.create({ ...REQUEST, perMinute: 500 });
  let commits = 0;
  const access = createAccess(intercept(t.kv, { atomic: () => (commits++, t.kv.atomic()) }));
  await Promise.all(Array.from({ length: 500 }, () => access.admit(token)));
  assert.equal(commits, 2);
});

Deno.test("no call is admitted on a read made before a revocation", async () => {
  using t = await setup();
  const { token, key } = await t.access.keys.create(REQUEST);
  const [read, release] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
  const access = createAccess(intercept(t.kv, {
    async getMany(keys: Deno.KvKey[]) {
      const entries = await t.kv.getMany(keys);
      read.resolve();
      await release.promise;
      return entries;
    },
  }));
  const before = verdict(access, token);
  await read.promise;
  await t.access.keys.revoke(key.prefix);
  const after = verdict(access, token);
  release.resolve();
  assert.deepEqual([await before, await after], ["revoked_api_key", "revoked_api_key"]);
});

Deno.test("what an earlier call saw neither admits nor refuses a later one", async () => {
  using t = await setup();
  const { token, key } = await t.access.keys.create(REQUEST);
  const elsewhere = createAccess(t.kv);
  const verdicts = [await verdict(t.access, token)];
  const { accounts, keys } = elsewhere;
  for (
    const change of [
      () => accounts.disable(key.account),
      () => accounts.enable(key.account),
      () => keys.revoke(key.prefix),
    ]
  ) {
    await change();
    verdicts.push(await verdict(t.access, token));
  }
  assert.deepEqual(verdicts, ["admitted", "account_disabled", "admitted", "revoked_api_key"]);
});

Deno.test("calls that arrive during a commit share the next, and are each counted", async () => {
  using t = await setup();
  const { token } = await t.access.keys.create({ ...REQUEST, perMinute: 3 });
  let commits = 0;
  const access = createAccess(intercept(t.kv, { atomic: () => (commits++, t.kv.atomic()) }));
  const admissions = await Promise.all([1, 2, 3, 4].map(() => access.admit(token)));
  assert.deepEqual([admissions.map(({ kind }) => kind), commits], [["admitted", "admitted", "admitted", "limited"], 2]);
});

const FAULTS = [
  ["is locked", () => Promise.reject(new Error("database is locked")), null],
  ["fails", () => Promise.reject(new Error("disk I/O error")), /disk I\/O error/],
  ["hangs", () => new Promise(() => {}), /did not answer/],
] as const;

for (const [name, fault, expected] of FAULTS) {
  Deno.test(`a database that ${name} once admits nobody unchecked, and the key works afterwards`, async () => {
    using t = await setup();
    const { token } = await t.access.keys.create(REQUEST);
    let reads = 0;
    const getMany = (keys: Deno.KvKey[]) => reads++ === 0 ? fault() : t.kv.getMany(keys);
    const access = createAccess(intercept(t.kv, { getMany }));
    if (expected) await assert.rejects(access.admit(token), expected);
    assert.equal(await verdict(access, token), "admitted");
    assert.equal(reads, 2);
  });
}

Deno.test("an uncounted call needs a live key with the scope, but no room and no commit", async () => {
  using t = await setup();
  const { token, key } = await t.access.keys.create({ ...REQUEST, scopes: ["metrics:read"], perDay: 1 });
  const other = await t.access.keys.create({ ...REQUEST, perDay: 1 });
  let commits = 0;
  const access = createAccess(intercept(t.kv, { atomic: () => (commits++, t.kv.atomic()) }), { now: t.now });
  const scrape = async (by: string) => (await access.admit(by, { kind: "uncounted", scope: "metrics:read" })).kind;
  assert.deepEqual([await scrape(token), await verdict(access, token), await scrape(token)], Array(3).fill("admitted"));
  assert.equal(commits, 1);
  assert.deepEqual([await scrape(other.token), await scrape(other.token)], ["admitted", "limited"]);
  await t.access.keys.revoke(key.prefix);
  assert.equal(await scrape(token), "refused");
});
