import assert from "node:assert/strict";
import { decodeHTML } from "entities";
import { errorText } from "../../routes/docs/error_texts.ts";
import { ERRORS } from "../../routes/errors/codes.ts";
import { errorsOf } from "../../routes/route.ts";
import { ROUTES } from "../../routes/table.ts";
import { startApp } from "../support/app.ts";
import { assertExamplesWork } from "../support/examples.ts";
import { needing } from "../support/programs.ts";

const SECTION = /<h2>.*?<code>(.*?)<\/code>.*?<pre[^>]*><code>(.*?)<\/code>.*?<samp>(.*?)<\/samp>/gs;

Deno.test({
  ...needing(["curl"], "every example of /docs works as it is shown, and spares the caller's key and policy"),
  async fn() {
    await using app = await startApp();
    const policy = { method: "PUT", headers: { "content-type": "application/json" }, body: "{}" };
    const { body: stored } = await app.request("/v1/policy", policy);
    const html = await (await fetch(`${app.origin}/docs`)).text();
    const shown = [...html.matchAll(SECTION)].map((parts) => parts.map((part) => decodeHTML(part)));
    await assertExamplesWork(shown.map(([, route, command, answer]) => ({ route, command, answer })), app);
    assert.deepEqual((await app.request("/v1/policy")).body, stored);
  },
});

Deno.test("every route that takes a body has a sample of it", () => {
  for (const { bodies, example, path } of ROUTES) assert.ok(!bodies || bodies[example.body.mediaType], path);
});

Deno.test("only the analysis lists errors about email", async () => {
  const aboutMail = ROUTES.filter((route) =>
    errorsOf(route).some((code) => /email|messages|rfc822|A file/.test(errorText(route, code, ERRORS)))
  );
  assert.deepEqual(aboutMail.map(({ operationId }) => operationId), ["analyzeEml"]);

  await using app = await startApp({ pool: { healthy: true, analyze: () => assert.fail() } });
  const { responses } = (await app.request("/v1/openapi.json")).body.paths["/v1/keys/{prefix}/rotate"].post;
  assert.equal(responses[404].description, "- `route_not_found`: The account has no key with this prefix.");
  assert.equal(responses[415].description, "- `unsupported_media_type`: Content-Type must be application/json.");
});
