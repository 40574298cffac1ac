import assert from "node:assert/strict";
import { assertError, MAIL, startApp } from "../support/app.ts";

const pool = { healthy: true, analyze: () => assert.fail("no message should reach the pool") };

Deno.test("keys over HTTP", async (t) => {
  await using app = await startApp({ pool });
  const revoked = await app.createKey();
  await app.access.keys.revoke(revoked.key.prefix);
  const expired = await app.createKey({ expiresAt: new Date("2026-10-02T00:00:00Z") });
  const disabled = await app.createKey({ account: "gone" });
  await app.access.accounts.disable("gone");
  app.clock.now = new Date("2026-10-03T00:00:00Z");
  const wrongSecret = (token: string) => token.slice(0, -64) + "0".repeat(64);

  const refused: [string, Record<string, string>, string][] = [
    ["no key", {}, "401 missing_api_key"],
    ["an empty Bearer", { authorization: "Bearer " }, "401 missing_api_key"],
    ["another scheme", { authorization: `Basic ${app.token}` }, "401 missing_api_key"],
    ["a malformed key", { "x-api-key": "hello" }, "401 invalid_api_key"],
    ["a wrong secret", { "x-api-key": wrongSecret(app.token) }, "401 invalid_api_key"],
    ["a revoked key", { "x-api-key": revoked.token }, "401 revoked_api_key"],
    ["a revoked key's prefix", { "x-api-key": wrongSecret(revoked.token) }, "401 invalid_api_key"],
    ["an expired key", { "x-api-key": expired.token }, "401 expired_api_key"],
    ["a disabled account", { "x-api-key": disabled.token }, "403 account_disabled"],
    [
      "a bad Bearer beside a good X-API-Key",
      { authorization: "Bearer no", "x-api-key": app.token },
      "401 invalid_api_key",
    ],
  ];
  for (const [name, headers, expected] of refused) {
    await t.step(`${name} gets ${expected}`, async () => {
      const answer = await app.request("/v1/me", { key: null, headers });
      assertError(answer, expected);
      assert.equal(answer.headers.get("www-authenticate"), answer.status === 401 ? "Bearer" : null);
      assert.equal(answer.headers.get("x-ratelimit-limit"), null);
    });
  }

  const accepted: [string, Record<string, string>][] = [
    ["X-API-Key", { "x-api-key": app.token }],
    ["the scheme in any case", { authorization: `bEARER  ${app.token}` }],
    ["Bearer beside a bad X-API-Key", { authorization: `Bearer ${app.token}`, "x-api-key": "no" }],
    ["X-API-Key beside a proxy's Basic", { authorization: "Basic YTpi", "x-api-key": app.token }],
  ];
  for (const [name, headers] of accepted) {
    await t.step(`${name} is accepted`, async () => {
      assert.equal((await app.request("/v1/me", { key: null, headers })).status, 200);
    });
  }
});

Deno.test("/v1/me describes the key and agrees with the rate headers", async () => {
  await using app = await startApp({ pool });
  const { token, key } = await app.createKey({ name: "soc", scopes: ["cve:read"], expiresAt: new Date("2027-01-01Z") });
  const { body, headers } = await app.request("/v1/me", { key: token });
  const reset = Date.parse("2026-10-01T12:01:00Z") / 1000;
  assert.deepEqual(body, {
    object: "api_key",
    prefix: key.prefix,
    name: "soc",
    scopes: ["cve:read"],
    expires_at: "2027-01-01T00:00:00.000Z",
    rate_limits: {
      per_minute: { limit: 60, remaining: 59, reset },
      per_day: { limit: 1000, remaining: 999, reset: Date.parse("2026-10-02T00:00:00Z") / 1000 },
    },
  });
  const names = [
    "x-ratelimit-limit",
    "x-ratelimit-remaining",
    "x-ratelimit-reset",
    "x-quota-limit",
    "x-quota-remaining",
  ];
  assert.deepEqual(names.map((name) => Number(headers.get(name))), [60, 59, reset, 1000, 999]);
  assert.equal(headers.get("cache-control"), "no-store");
});

Deno.test("refused calls count, and a 429 does not", async () => {
  await using app = await startApp({ pool });
  const { token: key } = await app.createKey({ perMinute: 2, perDay: 3 });
  assert.equal((await app.analyze("", { key })).headers.get("x-ratelimit-remaining"), "1");
  await app.request("/v1/me", { key });

  const limited = await app.request("/v1/me", { key });
  assertError(limited, "429 rate_limited");
  assert.equal(limited.headers.get("retry-after"), "45");

  app.clock.now = new Date("2026-10-01T23:00:00Z");
  assert.equal((await app.request("/v1/me", { key })).headers.get("x-quota-remaining"), "0");
  const spent = await app.request("/v1/me", { key });
  assertError(spent, "429 quota_exceeded");
  assert.equal(spent.headers.get("retry-after"), "3600");

  app.clock.now = new Date("2026-10-02T00:00:00Z");
  assert.equal((await app.request("/v1/me", { key })).status, 200);
});

Deno.test("checks run in order: URL key, route, method, key, limits, scope, parameters", async () => {
  await using app = await startApp({ pool });
  assertError(await app.request("/nowhere?api_key=x"), "400 api_key_in_url");
  assertError(await app.request("/v1?api_key="), "400 api_key_in_url");
  assertError(await app.request("/v1/nowhere", { key: null, method: "PUT" }), "404 route_not_found");
  assertError(await app.request("/v1/me", { key: null, method: "PUT" }), "405 method_not_allowed");

  const bad = { query: "?lang=xx", type: "text/plain" };
  assertError(await app.analyze(MAIL, { ...bad, key: null }), "401 missing_api_key");
  const { token: key } = await app.createKey({ scopes: ["cve:read"], perMinute: 1 });
  const forbidden = await app.analyze(MAIL, { ...bad, key });
  assertError(forbidden, "403 insufficient_scope");
  assert.deepEqual(forbidden.body.error.details, { required_scope: "eml:analyze", key_scopes: ["cve:read"] });
  assert.equal(forbidden.headers.get("x-ratelimit-remaining"), "0");
  assertError(await app.analyze(MAIL, { ...bad, key }), "429 rate_limited");
});

Deno.test("a bad key is refused without waiting for the body, and a client that sends it gets the error", async () => {
  await using app = await startApp({ pool });
  const head =
    "POST /v1/eml/analyze HTTP/1.1\r\nHost: a\r\nContent-Type: message/rfc822\r\nContent-Length: 500\r\n\r\n";
  assert.match(await app.sendRaw(head), /^HTTP\/1.1 401.*missing_api_key/s);
  assertError(await app.analyze(new Uint8Array(9_000_000), { key: "no" }), "401 invalid_api_key");
});

Deno.test("the call log gets the pattern, status and duration of /v1 calls, and nothing else", async () => {
  await using app = await startApp({ pool });
  const recorded: { route: string; status: number; durationMs: number }[] = [];
  app.access.calls.record = (call) => void recorded.push(call);
  await app.request("/v1/me?note=private");
  await app.analyze(MAIL, { key: null, query: "?filename=private.eml" });
  await app.request("/v1/me", { method: "POST" });
  await app.request("/v1/private");
  await app.request("/healthz");
  assert.deepEqual(recorded.map((call) => ({ ...call, durationMs: call.durationMs >= 0 })), [
    { route: "/v1/me", status: 200, durationMs: true },
    { route: "/v1/eml/analyze", status: 401, durationMs: true },
    { route: "/v1/me", status: 405, durationMs: true },
  ]);
});
