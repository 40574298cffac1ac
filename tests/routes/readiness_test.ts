import assert from "node:assert/strict";
import { PROBE_KEPT_MS } from "../../storage/mod.ts";
import { assertError, startApp } from "../support/app.ts";

Deno.test("/readyz names the part, keeps its result, and recovers", async () => {
  const pool = { healthy: true, analyze: () => Promise.resolve({ kind: "busy" as const }) };
  await using app = await startApp({ pool });
  const { get, set } = app.kv;
  const wait = () => app.clock.now = new Date(app.clock.now.getTime() + PROBE_KEPT_MS);
  async function state(): Promise<string> {
    const answer = await app.request("/readyz", { key: null });
    if (answer.status !== 200) assertError(answer, "503 server_busy");
    return answer.body.status ?? answer.body.error.details.part;
  }

  assert.equal(await state(), "ok");
  app.kv.set = () => Promise.reject(new TypeError("database or disk is full"));
  assert.equal(await state(), "ok");
  wait();
  assert.equal(await state(), "database_write");

  let hungReads = 0;
  app.kv.get = () => new Promise(() => hungReads++);
  wait();
  assert.deepEqual(await Promise.all([state(), state(), state()]), Array(3).fill("database_read"));
  assert.equal(hungReads, 1);

  Object.assign(app.kv, { get, set });
  wait();
  assert.equal(await state(), "ok");
  pool.healthy = false;
  assert.equal(await state(), "workers");
});
