import assert from "node:assert/strict";
import { readPolicy } from "../../policies/mod.ts";
import { assertError, MAIL, startApp } from "../support/app.ts";
import { toBytes } from "../support/mail.ts";

Deno.test("editing a policy without storing it", async (t) => {
  await using app = await startApp();
  const headers = { "content-type": "application/json" };
  const draft = (body) => app.request("/v1/policy/draft", { method: "POST", headers, body: JSON.stringify(body) });

  await t.step("entries join a text of any shape, whose comments and other keys stay", async () => {
    for (
      const [source, had] of [
        ["", []],
        ["# Ours\n", []],
        ["# Ours\r\nblock:\r\nsignals: { html_form: 25 }\r\n---\r\n", []],
        ["block:\n  domains: a[.]example # Ours\n", ["a.example"]],
        ["vendors: &v [a.example]\nblock: { domains: *v }\n", ["a.example"]],
        ['{"block": {"domains": ["b.example"], "urls": null}, "signals": {"html_form": 25}}', ["b.example"]],
      ]
    ) {
      const { body } = await draft({ source, allow: ["c@c.example"], block: { domains: ["b.example"] } });
      const [before, after] = await Promise.all([source, body.source].map((text) => readPolicy(toBytes(text))));
      const block = { ...before.policy.block, domains: [...new Set([...had, "b.example"])] };
      assert.deepEqual(after.policy, { ...before.policy, allow: ["c@c.example"], block }, source);
      assert.equal(body.source.includes("# Ours"), source.includes("# Ours"), source);
      if (source.startsWith("{")) assert.equal(JSON.parse(body.source).signals.html_form, 25);
    }
  });

  await t.step("a faulty entry is refused, and no source gives the example", async () => {
    assertError(await draft({ source: "", allow: ["gmail.com"] }), "400 invalid_parameter");
    assert.match((await draft({})).body.source, /^# A policy/);
  });

  await t.step("an analysis tries a text in place of the account's policy", async () => {
    const block = "block: { domains: a.example }";
    const score = async (policy, init = {}) => {
      const form = new FormData();
      form.set("file", new Blob([MAIL]));
      form.set("policy", policy);
      return (await app.analyze(form, init)).body.verdict?.score;
    };
    assert.deepEqual([await score(`#${" ".repeat(20_000)}\n${block}`), (await app.analyze(MAIL)).body.verdict.score], [
      40,
      0,
    ]);
    await app.request("/v1/policy", { method: "PUT", headers, body: block });
    assert.equal(await score(""), 0);
    const asJson = (policy, init) =>
      app.analyze(JSON.stringify({ eml: MAIL, policy }), { type: "application/json", ...init });
    assert.equal((await asJson("blok: {}")).body.error.details.faults[0].path, "blok");
    const { token: key } = await app.createKey({ scopes: ["eml:analyze"] });
    assertError(await asJson("{}", { key }), "403 insufficient_scope");
  });
});
