import assert from "node:assert/strict";
import { Uploads } from "../../routes/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { consoleErrorsDuring } from "../support/console.ts";
import { beginUpload, heldPool, KIB, mailOf, until } from "./support.ts";

const LARGE = mailOf(600 * KIB);
const ONE_EACH = { bytes: 1200 * KIB, bytesPerKey: 600 * KIB, waitingPerKey: 2 };
const NEVER = { waitMs: 600_000, idleMs: 600_000, totalMs: 600_000 };
const FRAMINGS = [
  ["small", "Content-Length: 500", MAIL],
  ["large", `Content-Length: ${LARGE.length}`, MAIL],
  ["chunked", "Transfer-Encoding: chunked", `${MAIL.length.toString(16)}\r\n${MAIL}\r\n`],
];
const held = ({ uploads }) => uploads.small.held + uploads.large.held;

for (const [name, framing, start] of FRAMINGS) {
  Deno.test(`a ${name} upload whose client hangs up frees its room, silently`, async () => {
    const pool = heldPool();
    await using app = await startApp({ pool, uploads: new Uploads(NEVER) });
    const logged = await consoleErrorsDuring(async () => {
      {
        using upload = await beginUpload(app, framing);
        await upload.send(start);
        await until(() => held(app) > 0);
      }
      await until(() => held(app) === 0);
    });
    assert.deepEqual([logged, pool.sizes], ["", []]);
  });

  Deno.test(`a ${name} upload that stalls is told so, and frees its room`, async () => {
    await using app = await startApp({ pool: heldPool(), uploads: new Uploads({ idleMs: 30 }) });
    using upload = await beginUpload(app, framing);
    await upload.send(start);
    assert.match(await upload.answer(), /^HTTP\/1.1 400.*empty_body.*too slow/s);
    assert.equal(held(app), 0);
  });
}

Deno.test("an upload that trickles runs out of its total time", async () => {
  await using app = await startApp({ pool: heldPool(), uploads: new Uploads({ ...NEVER, totalMs: 50 }) });
  using upload = await beginUpload(app, `Content-Length: ${LARGE.length}`);
  const timer = setInterval(() => upload.send("a").catch(() => {}), 2);
  await until(() => held(app) > 0);
  await until(() => held(app) === 0);
  clearInterval(timer);
  await app.access.calls.flush();
  assert.equal((await app.access.calls.list()).find(({ route }) => route.endsWith("analyze")).status, 400);
});

Deno.test("a key's flood waits or is refused, and leaves room to other keys and to small messages", async () => {
  const pool = heldPool();
  await using app = await startApp({ pool, uploads: new Uploads({ ...NEVER, large: ONE_EACH }) });
  const flood = Array.from({ length: 4 }, () => app.analyze(LARGE));
  const refused = await Promise.race(flood);
  assertError(refused, "503 server_busy");
  assert.equal(refused.headers.get("retry-after"), "1");

  const others = [app.analyze(LARGE, { key: (await app.createKey()).token }), app.analyze(MAIL)];
  await until(() => pool.sizes.length === 3);
  assert.deepEqual(pool.sizes.toSorted((a, b) => a - b), [MAIL.length, LARGE.length, LARGE.length]);
  pool.open();
  const statuses = (await Promise.all([...flood, ...others])).map(({ status }) => status);
  assert.deepEqual(statuses.sort(), [422, 422, 422, 422, 422, 503]);
  assert.equal(held(app), 0);
});

Deno.test("an upload that finds no room in time is refused, with or without a length", async () => {
  const pool = heldPool();
  await using app = await startApp({ pool, uploads: new Uploads({ ...NEVER, waitMs: 20, large: ONE_EACH }) });
  const first = app.analyze(LARGE);
  await until(() => pool.sizes.length === 1);
  for (const body of [LARGE, new Blob([LARGE]).stream()]) assertError(await app.analyze(body), "503 server_busy");
  pool.open();
  await first;
  assert.equal(held(app), 0);
});

for (
  const [name, body, type, bytes] of [
    ["a chunked body", new Blob([LARGE]).stream(), undefined, LARGE.length],
    ["JSON", JSON.stringify({ eml: LARGE }), "application/json", 3 * JSON.stringify({ eml: LARGE }).length],
  ]
) {
  Deno.test(`${name} holds what it costs until the answer`, async () => {
    const pool = heldPool();
    await using app = await startApp({ pool });
    const answer = app.analyze(body, { type });
    await until(() => pool.sizes.length === 1);
    const during = held(app);
    pool.open();
    await answer;
    assert.deepEqual([pool.sizes, during, held(app)], [[LARGE.length], bytes, 0]);
  });
}

Deno.test("while stopping, a new upload is refused and one under way finishes", async () => {
  await using app = await startApp({ uploads: new Uploads(NEVER) });
  using upload = await beginUpload(app, `Content-Length: ${MAIL.length}`);
  await until(() => held(app) > 0);
  app.uploads.stop();
  assertError(await app.analyze(MAIL), "503 server_busy");
  await upload.send(MAIL);
  assert.match(await upload.answer(), /^HTTP\/1.1 200/);
});
