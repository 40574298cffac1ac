import assert from "node:assert/strict";
import { Validator } from "@seriousme/openapi-schema-validator";
import { ERROR_CODES } from "../../routes/errors/codes.ts";
import { startApp } from "../support/app.ts";

Deno.test("the API describes itself", async (t) => {
  await using app = await startApp({ pool: { healthy: true, analyze: () => assert.fail() } });
  const { body: index } = await app.request("/v1", { key: null });
  const { body: document } = await app.request("/v1/openapi.json", { key: null });

  await t.step("the OpenAPI document is valid 3.1, and its references resolve", async () => {
    const validator = new Validator();
    assert.deepEqual(await validator.validate(structuredClone(document)), { valid: true });
    assert.equal(validator.version, "3.1");
    validator.resolveRefs();
  });

  await t.step("the analysis operation lists its bodies, parameters and scope", () => {
    const { requestBody, parameters, security } = document.paths["/v1/eml/analyze"].post;
    const types = [
      "message/rfc822",
      "application/octet-stream",
      "application/vnd.ms-outlook",
      "multipart/form-data",
      "application/json",
    ];
    assert.deepEqual(Object.keys(requestBody.content), types);
    assert.deepEqual(requestBody.content["multipart/form-data"].schema.required, ["file"]);
    assert.partialDeepStrictEqual(parameters, [
      { name: "include", required: false, explode: false, schema: { type: "array" } },
      { name: "lang", required: false, schema: { default: "fr" } },
      { name: "filename", required: false },
    ]);
    assert.deepEqual(security, [{ bearer: ["eml:analyze"] }, { apiKey: ["eml:analyze"] }]);
  });

  await t.step("the index lists the endpoints", () => {
    assert.equal(index.api_version, "2026-09-30");
    assert.equal(index.openapi, `${app.origin}/v1/openapi.json`);
    assert.partialDeepStrictEqual(index.endpoints, [
      { method: "GET", path: "/v1", scope: null, auth: false },
      { method: "GET", path: "/v1/openapi.json", scope: null, auth: false },
      { method: "GET", path: "/v1/me", scope: null, auth: true },
      { method: "POST", path: "/v1/eml/analyze", scope: "eml:analyze", auth: true },
    ]);
  });

  await t.step("documentation leads to a page with every endpoint, whose style the policy allows", async () => {
    const response = await fetch(index.documentation);
    const html = await response.text();
    for (const { method, path } of index.endpoints) assert.ok(html.includes(`>${method} ${path}<`), path);
    const style = new TextEncoder().encode(/<style>(.*)<\/style>/s.exec(html)![1]);
    const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", style)).toBase64();
    assert.ok(
      response.headers.get("content-security-policy")!.startsWith(`default-src 'none'; style-src 'sha256-${hash}'`),
    );
  });

  await t.step("doc_url leads to the code's anchor", async () => {
    const { doc_url } = (await app.request("/nowhere")).body.error;
    assert.equal(doc_url, `${app.origin}/docs/errors#route_not_found`);
    const html = await (await fetch(doc_url)).text();
    for (const code of ERROR_CODES) assert.ok(html.includes(`id="${code}"`), code);
  });

  await t.step("links are https behind a proxy that says so", async () => {
    const { body } = await app.request("/v1", { headers: { "x-forwarded-proto": "https" } });
    assert.match(body.documentation, /^https:\/\/127/);
  });

  await t.step("a Host with quotes stays text", async () => {
    assert.match(await app.sendRaw(`GET /docs HTTP/1.1\r\nHost: a"b'c&d\r\n\r\n`), /a&#34;b&#39;c&#38;d/);
  });

  await t.step("HEAD answers as GET does, without the body", async () => {
    const response = await fetch(`${app.origin}/v1`, { method: "HEAD" });
    assert.deepEqual([response.status, await response.text()], [200, ""]);
  });
});
