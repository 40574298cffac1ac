import assert from "node:assert/strict";
import type { Outcome } from "../../workers/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { consoleErrorsDuring } from "../support/console.ts";

function poolAnswering(outcome: Outcome) {
  return { healthy: true, analyze: () => Promise.resolve(outcome) };
}

Deno.test("errors", async (t) => {
  const pool = poolAnswering({ kind: "busy" });
  await using app = await startApp({ pool });

  for (const path of ["/v2", "/V1", "/v1/%", "/v1/%ff/me", "//v1", "/v1/me/more"]) {
    await t.step(`${path} is not found`, async () => assertError(await app.request(path), "404 route_not_found"));
  }

  for (
    const [method, path, allow] of [["GET", "/v1/eml/analyze", "POST"], ["OPTIONS", "/v1/eml/analyze", "POST"], [
      "DELETE",
      "/v1",
      "GET, HEAD",
    ], ["PROPFIND", "/v1/me", "GET, HEAD"]]
  ) {
    await t.step(`${method} ${path} is not allowed`, async () => {
      const answer = await app.request(path, { method, headers: { origin: "https://page.example" } });
      assertError(answer, "405 method_not_allowed");
      assert.equal(answer.headers.get("allow"), allow);
    });
  }

  const languages = {
    fr: ["fr", "FR-ca", "fr-FR,fr;q=0.9,en;q=0.8", "en;q=0.2, fr;q=0.3", "de, fr;q=0.5", "fr, en", "en;q=0, *"],
    en: ["", "*", "de", "en, fr", "fr;q=0", "fr;q=0.5, *", "fr;q=0.5, en-GB", "fry", "fr;q=x", ";;,"],
  };
  for (const [lang, headers] of Object.entries(languages)) {
    await t.step(`Accept-Language chooses ${lang}`, async () => {
      for (const header of headers) {
        const { body } = await app.request("/v1/me?lang=fr", { key: null, headers: { "accept-language": header } });
        assert.match(body.error.message, lang === "fr" ? /^Aucune clé/ : /^No API key/, header);
      }
    });
  }

  await t.step("a bad parameter is explained in either language", async () => {
    for (
      const [lang, expected] of [["en", /"lang"\. Invalid option.*"fr"/], ["fr", /« lang »\. Option invalide/]] as const
    ) {
      const { body } = await app.analyze(MAIL, { query: "?lang=de", headers: { "accept-language": lang } });
      assert.match(body.error.message, expected);
    }
  });

  await t.step("a full queue is server_busy", async () => {
    const answer = await app.analyze(MAIL);
    assertError(answer, "503 server_busy");
    assert.equal(answer.body.error.type, "api_error");
    assert.equal(answer.headers.get("retry-after"), "1");
  });

  await t.step("/healthz follows the pool", async () => {
    assert.deepEqual((await app.request("/healthz", { key: null })).body, { status: "ok" });
    pool.healthy = false;
    assertError(await app.request("/healthz", { key: null }), "503 server_busy");
  });

  await t.step("a Host that makes no URL gets a JSON error", async () => {
    assert.match(await app.sendRaw("GET /v1 HTTP/1.1\r\nHost: a<b>\r\n\r\n"), /^HTTP\/1.1 400.*"param":"Host"/s);
  });
});

Deno.test("a failed analysis is internal_error, counted, and logged under its request id", async () => {
  await using app = await startApp({ pool: poolAnswering({ kind: "failed", reason: "the worker crashed" }) });
  const logged = await consoleErrorsDuring(async () => {
    const answer = await app.analyze(MAIL);
    assertError(answer, "500 internal_error");
    assert.equal(answer.headers.get("x-quota-remaining"), "9999");
  });
  assert.match(logged, /^req_[0-9a-f]+ failed: the worker crashed$/);
});

Deno.test("an unexpected error shows its message to no one", async () => {
  await using app = await startApp({ pool: poolAnswering({ kind: "busy" }) });
  app.access.admit = (token) => Promise.reject(new TypeError(`private\n    at ${token}`));
  const logged = await consoleErrorsDuring(async () => {
    const answer = await app.request("/v1/me");
    assertError(answer, "500 internal_error");
    assert.doesNotMatch(JSON.stringify(answer.body), /private/);
  });
  assert.match(logged, /failed: TypeError\n\s+at /);
  assert.doesNotMatch(logged, /private|ems_/);
});
