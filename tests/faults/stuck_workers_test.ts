import assert from "node:assert/strict";
import { AnalysisPool } from "../../workers/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { OPTIONS, toBytes } from "../support/mail.ts";
import { until } from "./support.ts";

const entry = new URL("../workers/faulty_worker.ts", import.meta.url);
const GRACE_MS = 100;
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

function openPool(options) {
  const pool = new AnalysisPool({ entry, deadlineMs: 300, graceMs: GRACE_MS, ...options });
  const run = (text, filename = null, caller = "") => pool.analyze(toBytes(text), { ...OPTIONS, filename }, caller);
  return { pool, run, [Symbol.dispose]: () => pool.close() };
}

function assertOverrun(answer) {
  assertError(answer, "422 invalid_eml");
  assert.equal(answer.body.error.details.limit, "analysis_seconds");
}

Deno.test("the server answers until as many threads are stuck as it has workers", async () => {
  let reports = 0;
  using own = openPool({ size: 2, onStuck: () => reports++ });
  await using app = await startApp({ pool: own.pool });

  assertOverrun(await app.analyze(MAIL, { query: "?filename=silence" }));
  // Without that name a worker would answer, so the refusal comes from memory.
  assertOverrun(await app.analyze(MAIL));
  assertOverrun(await app.analyze(MAIL, { query: "?verify=true" }));
  await pause(2 * GRACE_MS);
  assert.equal((await app.request("/healthz")).status, 200);
  assert.equal((await own.run(MAIL.replace("noon", "nine"))).kind, "analysed");
  assert.equal(reports, 0);

  assertOverrun(await app.analyze(`${MAIL}Another`, { query: "?filename=silence" }));
  await until(() => reports === 1);
  assertError(await app.request("/healthz"), "503 server_busy");
});

Deno.test("a copy that waits behind a stuck message takes no worker", async () => {
  using own = openPool({ size: 1 });
  const outcomes = await Promise.all([own.run("same", "silence"), own.run("same"), own.run("else")]);
  assert.deepEqual(outcomes.map(({ kind }) => kind), ["refused", "refused", "analysed"]);
});

Deno.test("a thread that comes back with an analysis no longer counts, nor does its message", async () => {
  using own = openPool({ size: 2 });
  assert.equal((await own.run("first", "late")).kind, "refused");
  while ((await own.run("first")).kind !== "analysed") await pause(20);
  await own.run("second", "silence");
  await pause(2 * GRACE_MS);
  assert.equal(own.pool.healthy, true);
});

for (const size of [1, 2]) {
  Deno.test(`with ${size} workers, another account is answered while one key's messages never end`, async () => {
    using own = openPool({ size, deadlineMs: 600_000 });
    let received = 0;
    function analyze(...call) {
      received++;
      return own.pool.analyze(...call);
    }
    await using app = await startApp({ pool: { healthy: true, analyze } });
    const { token: key } = await app.createKey({ account: "other" });
    const slow = Array.from({ length: 8 }, () => app.analyze(MAIL, { query: "?filename=silence" }));
    await until(() => received === slow.length);

    // The spare must not pass to the first key between these.
    for (let round = 0; round < 5; round++) {
      const headers = { "x-api-key": key, "content-type": "message/rfc822" };
      const response = await fetch(`${app.origin}/v1/eml/analyze`, { method: "POST", headers, body: MAIL });
      assert.equal((await response.json()).size, MAIL.length);
    }
    own.pool.close();
    for (const answer of await Promise.all(slow)) assertError(answer, "503 server_busy");
  });
}

Deno.test("a caller alone has every worker, and no spare", async () => {
  using own = openPool({ size: 2, deadlineMs: 10_000 });
  const workers = new Set();
  for (let rounds = 0; rounds < 2; rounds += Number(workers.size > 1)) {
    const outcomes = await Promise.all(Array.from({ length: 6 }, () => own.run(MAIL, "slow")));
    for (const { json } of outcomes) workers.add(JSON.parse(new TextDecoder().decode(json)).worker);
  }
  assert.equal(workers.size, 2);
});

Deno.test("the spare worker ends when unused, and another starts when needed", async () => {
  using own = openPool({ size: 1, deadlineMs: 600_000, spareMs: 50 });
  own.run(MAIL, "silence", "a");
  const workerOfB = async () => JSON.parse(new TextDecoder().decode((await own.run(MAIL, null, "b")).json)).worker;
  const first = await workerOfB();
  await pause(100);
  assert.notEqual(await workerOfB(), first);
});
