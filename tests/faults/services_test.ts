import assert from "node:assert/strict";
import { AnalysisPool } from "../../workers/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { consoleErrorsDuring } from "../support/console.ts";
import { heldPool, KIB, mailOf, until } from "./support.ts";

Deno.test("a worker that throws or overruns fails that call alone", async () => {
  const entry = new URL("../workers/faulty_worker.ts", import.meta.url);
  const pool = new AnalysisPool({ size: 1, entry, deadlineMs: 300 });
  using _ = { [Symbol.dispose]: () => pool.close() };
  await using app = await startApp({ pool });

  const overrun = await app.analyze(MAIL, { query: "?filename=loop" });
  assertError(overrun, "422 invalid_eml");
  assert.equal(overrun.body.error.details.limit, "analysis_seconds");
  const logged = await consoleErrorsDuring(async () => {
    assertError(await app.analyze(MAIL, { query: "?filename=throw" }), "500 internal_error");
  });
  assert.match(logged, /failed: TypeError at /);
  assert.doesNotMatch(logged, /words|Lunch/);
  assert.equal(app.uploads.small.held, 0);
});

Deno.test("small messages pass large ones, and keys take turns", async () => {
  // The only worker waits for the decoder that its first job asks for, while the queue fills.
  const gate = Promise.withResolvers();
  const entry = new URL("./held_worker.ts", import.meta.url);
  const real = new AnalysisPool({ size: 1, entry, shutOutMs: 600_000, readDecoder: () => gate.promise });
  using _ = { [Symbol.dispose]: () => real.close() };
  const order = [];
  let queued = 0;
  function analyze(bytes, options, caller) {
    queued++;
    return real.analyze(bytes, options, caller).finally(() => order.push(options.filename));
  }
  await real.ready();
  await using app = await startApp({ pool: { healthy: true, analyze } });
  const keys = { a: app.token, b: (await app.createKey()).token };

  const answers = [];
  for (const name of ["a-held", "a-large", "a-large", "b-large", "a-small", "a-small", "b-small"]) {
    const body = name.endsWith("large") ? mailOf(600 * KIB) : MAIL;
    answers.push(app.analyze(body, { key: keys[name[0]], query: `?filename=${name}` }));
    await until(() => queued === answers.length);
  }
  gate.resolve(null);
  await Promise.all(answers);
  assert.deepEqual(order, ["a-held", "a-small", "b-small", "a-small", "a-large", "b-large", "a-large"]);
});

for (
  const [name, fault] of [
    ["fails", () => Promise.reject(new Error("disk I/O error"))],
    ["hangs", () => new Promise(() => {})],
  ]
) {
  Deno.test(`a database that ${name} lets no upload in`, async () => {
    const pool = heldPool();
    pool.open();
    await using app = await startApp({ pool });
    app.kv.getMany = fault;
    await consoleErrorsDuring(async () => assertError(await app.analyze(MAIL), "500 internal_error"));
    assert.deepEqual(pool.sizes, []);
    delete app.kv.getMany;
    assertError(await app.analyze(MAIL), "422 invalid_eml");
  });
}
