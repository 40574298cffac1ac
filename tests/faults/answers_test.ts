import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Answers } from "../../routes/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { consoleErrorsDuring } from "../support/console.ts";
import { beginUpload, KIB, until } from "./support.ts";

/** More than the buffers of a socket take. */
const SIZE = 24 * KIB * KIB;
const LIMITS = { bytes: 3 * SIZE, bytesPerKey: 2 * SIZE, idleMs: 600_000, totalMs: 600_000 };
const ANSWER = new TextEncoder().encode(JSON.stringify("abcdefg".repeat(SIZE / 7 + 1).slice(0, SIZE - 2)));
const pool = {
  healthy: true,
  analyze: () => Promise.resolve({ kind: "analysed", json: ANSWER.slice(), verdict: { level: "low", signals: [] } }),
};

async function leaveUnread(app, token = app.token) {
  const upload = await beginUpload({ ...app, token }, `Content-Length: ${MAIL.length}`);
  await upload.send(MAIL);
  return upload;
}

async function assertAnsweredWhole(app, token = app.token) {
  const headers = { "x-api-key": token, "content-type": "message/rfc822" };
  const response = await fetch(`${app.origin}/v1/eml/analyze`, { method: "POST", headers, body: MAIL });
  assert.equal(Buffer.compare(await response.bytes(), ANSWER), 0);
}

Deno.test("unread answers fill a key's share, then the room, and a hang-up frees them", async () => {
  const answers = new Answers(LIMITS);
  await using app = await startApp({ pool, answers });
  const [second, third] = [(await app.createKey()).token, (await app.createKey()).token];
  {
    using _one = await leaveUnread(app), _two = await leaveUnread(app);
    await until(() => answers.held === 2 * SIZE);
    assertError(await app.analyze(MAIL), "503 server_busy");
    await assertAnsweredWhole(app, second);

    using _three = await leaveUnread(app, second);
    await until(() => answers.held === 3 * SIZE);
    assertError(await app.analyze(MAIL, { key: third }), "503 server_busy");
    assert.equal((await app.request("/v1/me")).status, 200);
  }
  await until(() => answers.held === 0);
  await assertAnsweredWhole(app);
});

for (const limit of ["idleMs", "totalMs"]) {
  Deno.test(`an unread answer is dropped after ${limit}, and its client sees it cut`, async () => {
    const answers = new Answers({ ...LIMITS, [limit]: 200 });
    await using app = await startApp({ pool, answers });
    await consoleErrorsDuring(async () => {
      using upload = await leaveUnread(app);
      await until(() => answers.held === SIZE);
      await until(() => answers.held === 0);
      const received = await upload.answer();
      assert.ok(received.startsWith("HTTP/1.1 200") && received.length < SIZE);
    });
    assert.equal((await app.request("/v1/me")).status, 200);
  });
}

Deno.test("an answer larger than the room is sent when it is alone", async () => {
  const answers = new Answers({ ...LIMITS, bytes: KIB, bytesPerKey: KIB });
  await using app = await startApp({ pool, answers });
  await assertAnsweredWhole(app);
  assert.equal(answers.held, 0);
});
