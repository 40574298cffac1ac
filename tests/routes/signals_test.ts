import assert from "node:assert/strict";
import { SignalDefinitionSchema } from "../../analysis/signal_definitions.ts";
import { RULES } from "../../analysis/verdict/mod.ts";
import { startApp } from "../support/app.ts";

Deno.test("the catalogue is served without a key, as JSON and as a page", async () => {
  await using app = await startApp({ pool: { healthy: true, analyze: () => assert.fail() } });
  for (const [query, lang] of [["", "fr"], ["?lang=en", "en"]]) {
    const { body } = await app.request(`/v1/signals${query}`, { key: null });
    const listed = SignalDefinitionSchema.array().parse(body.data);
    assert.deepEqual(listed.map(({ id, label }) => [id, label]), RULES.map(({ id, label }) => [id, label[lang]]));
    assert.ok(listed.find(({ id }) => id === "link_deceptive").points.includes(25));
  }
  assert.equal((await app.request("/v1/signals?lang=xx", { key: null })).body.error.code, "invalid_parameter");
  const html = await (await fetch(`${app.origin}/docs/signals`)).text();
  for (const { id } of RULES) assert.ok(html.includes(`<section id="${id}">`), id);
});
