import assert from "node:assert/strict";
import { createAccess } from "../../access/mod.ts";
import { intercept, setup } from "./setup.ts";

const CALL = { route: "/v1/me", status: 200, durationMs: 1.5 };

Deno.test("the calls of two instances are listed newest first", async () => {
  using t = await setup();
  const logs = [t.access.calls, createAccess(t.kv, { now: t.now }).calls];
  const total = 20_000;
  for (let i = 0; i < total; i++, t.clock.ms++) logs[i % 2].record({ ...CALL, durationMs: i });
  await Promise.all(logs.map((log) => log.flush()));
  for (const limit of [3, 15_000, total + 1]) {
    const listed = (await t.access.calls.list({ limit })).map((call) => call.durationMs);
    assert.deepEqual(listed, Array.from({ length: Math.min(limit, total) }, (_, i) => total - 1 - i));
  }
  assert.equal((await t.access.calls.list({ since: new Date(t.clock.ms - 7) })).length, 7);
});

Deno.test("a call is listed for 90 days, even if the database keeps it longer", async () => {
  using t = await setup();
  const at = t.now();
  t.access.calls.record(CALL);
  await t.access.calls.flush();
  t.clock.ms += 90 * 86_400_000;
  assert.deepEqual(await t.access.calls.list(), [{ at, ...CALL }]);
  t.clock.ms++;
  assert.deepEqual(await t.access.calls.list(), []);
});

Deno.test("while the database is away, a bounded number of calls wait for it", async () => {
  using t = await setup();
  let isAway = true;
  const atomic = () => isAway ? assert.fail("away") : t.kv.atomic();
  const { calls } = createAccess(intercept(t.kv, { atomic }), { now: t.now });
  for (let i = 0; i < 101_000; i++) calls.record(CALL);
  await assert.rejects(calls.flush(), /away/);
  isAway = false;
  await calls.flush();
  assert.equal((await calls.list({ limit: 200_000 })).length, 100_000);
});

Deno.test("the longest routes fit the database's size limits", async () => {
  using t = await setup();
  for (let i = 0; i < 3000; i++) t.access.calls.record({ ...CALL, route: "界".repeat(500) });
  await t.access.calls.flush();
  assert.equal((await t.access.calls.list({ limit: 5000 })).length, 3000);
});
