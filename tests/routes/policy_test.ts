import assert from "node:assert/strict";
import { packPolicy } from "../../analysis/contract.ts";
import { MAX_POLICY_BYTES } from "../../policies/mod.ts";
import { assertError, MAIL, startApp, type TestApp } from "../support/app.ts";
import { digests, policyKeys, recordFor } from "../support/policy_store.ts";

const PATH = "/v1/policy";
const [A, B] = [recordFor("a.example"), recordFor("b.example")];

function put(
  app: TestApp,
  body: BodyInit,
  { query = "", key, headers }: { query?: string; key?: string; headers?: Record<string, string> } = {},
) {
  return app.request(PATH + query, {
    method: "PUT",
    body,
    key,
    headers: { "content-type": "application/yaml", ...headers },
  });
}

Deno.test("an account's policy over HTTP", async (t) => {
  await using app = await startApp({ pool: { healthy: true, analyze: () => assert.fail() } });
  const get = async () => (await app.request(PATH)).body;

  await t.step("with none, GET answers 200", async () => {
    const { status, body, headers } = await app.request(PATH);
    assert.deepEqual([status, body.applies, body.policy, body.source], [200, "none", null, null]);
    assert.match(headers.get("etag")!, /"none"$/);
  });

  await t.step("every method needs the scope, and the schema needs no key", async () => {
    const { token: key } = await app.createKey({ scopes: ["eml:analyze", "keys:manage"] });
    for (const method of ["GET", "PUT", "DELETE"]) {
      assertError(await app.request(PATH, { method, key }), "403 insufficient_scope");
    }
    assert.ok((await app.request(`${PATH}/schema`, { key: null })).body.properties.vips);
  });

  await t.step("PUT takes YAML under its usual names, and GET gives the text back", async () => {
    for (const type of ["application/yaml", "application/x-yaml", "text/x-yaml", "Text/YAML; charset=utf-8"]) {
      const { status, body } = await put(app, A.source, { headers: { "content-type": type } });
      assert.deepEqual([status, body.applies, body.policy, body.source], [200, "account", A.policy, A.source]);
      assert.deepEqual(await get(), body);
    }
  });

  await t.step("the policy that GET gives can be sent back as JSON", async () => {
    const source =
      "simulations: [{ name: Drill, ips: [203.0.113.0/24] }]\nvips: [{ name: Ann Lee, addresses: ann@a.example }]";
    const { policy } = (await put(app, source)).body;
    const again = await put(app, JSON.stringify(policy), { headers: { "content-type": "application/json" } });
    assert.deepEqual([again.status, again.body.policy], [200, policy]);
  });

  await t.step("a dry run changes nothing", async () => {
    const before = await get();
    const { body, headers } = await put(app, B.source, { query: "?dry_run=true" });
    assert.deepEqual([body.dry_run, body.policy, body.version], [true, B.policy, null]);
    assert.ok(headers.get("etag")!.includes(before.version));
    assert.equal((await app.request(`${PATH}?dry_run=true`, { method: "DELETE" })).body.applies, "none");
    assertError(await put(app, B.source, { query: "?dryrun=true" }), "400 invalid_parameter");
    assert.deepEqual(await get(), before);
  });

  await t.step("a faulty policy is refused with each path and line, and the old one stays", async () => {
    const before = await get();
    const faulty = "domains: [a.example]\nvendor: [b.example]\nsignals:\n  html_form: 500\n";
    const refused = await put(app, faulty);
    assertError(refused, "400 invalid_parameter");
    const { message, param, details } = refused.body.error;
    assert.partialDeepStrictEqual(details.faults, [{ path: "vendor", line: 2 }, {
      path: "signals.html_form",
      line: 4,
    }]);
    assert.equal(param, "vendor");
    assert.match(message, /line 2.*vendors.*line 4/is);
    assert.match(message, /signals\.html_form/);
    const french = (await put(app, faulty, { headers: { "accept-language": "fr" } })).body.error;
    assert.match(french.message, /ligne 2/i);
    assert.notEqual(french.details.faults[0].message, details.faults[0].message);
    assertError(await put(app, ""), "400 empty_body");
    assertError(await put(app, B.source, { headers: { "content-type": "text/html" } }), "415 unsupported_media_type");
    assert.deepEqual(await get(), before);
  });

  await t.step("a stale If-Match is refused", async () => {
    const stale = (await app.request(PATH)).headers.get("etag")!;
    const { version } = (await put(app, A.source, { headers: { "if-match": stale } })).body;
    for (const tag of [stale, '"none"']) {
      const headers = { "if-match": tag };
      assertError(await put(app, B.source, { headers }), "412 precondition_failed");
      assertError(await put(app, B.source, { headers, query: "?dry_run=true" }), "412 precondition_failed");
      assertError(await app.request(PATH, { method: "DELETE", headers }), "412 precondition_failed");
    }
    assert.equal((await get()).version, version);
    assert.equal((await put(app, B.source, { headers: { "if-match": `"other", W/"${version}"` } })).status, 200);
    assert.equal((await app.request(PATH, { method: "DELETE", headers: { "if-match": "*" } })).status, 200);
    assertError(await put(app, A.source, { headers: { "if-match": "*" } }), "412 precondition_failed");
  });

  await t.step("of concurrent PUTs with one If-Match one wins, and with none the last is whole", async () => {
    const records = Array.from({ length: 8 }, (_, at) => recordFor(`d${at}.example`));
    const race = (headers = {}) => Promise.all(records.map(({ source }) => put(app, source, { headers })));
    const guarded = await race({ "if-match": '"none"' });
    assert.deepEqual(guarded.map(({ status }) => status).sort(), [200, ...Array(7).fill(412)]);
    assert.deepEqual(await get(), guarded.find(({ status }) => status === 200)!.body);

    const free = await race(), kept = await get();
    assert.deepEqual(free.map(({ status }) => status), Array(8).fill(200));
    assert.deepEqual(kept, free.find(({ body }) => body.version === kept.version)!.body);
    assert.equal((await policyKeys(app.kv)).length, 1);
  });

  await t.step("1 MiB makes the round trip, and a byte more is refused, declared or not", async () => {
    const hashes = digests(14_000);
    const source = `block:\n  hashes:\n${hashes.map((hash) => `    - "${hash}"\n`).join("")}`.padEnd(
      MAX_POLICY_BYTES,
      "#",
    );
    assert.equal((await put(app, source)).status, 200);
    for (const body of [`${source}#`, new Blob([source, "#"]).stream()]) {
      const refused = await put(app, body);
      assertError(refused, "413 payload_too_large");
      assert.equal(refused.body.error.details.max_bytes, 2 ** 20);
    }
    const kept = await get();
    assert.equal(kept.source, source);
    assert.deepEqual(kept.policy.block.hashes, hashes);
  });
});

Deno.test("an analysis gets its own account's policy, else the server's, and never none by accident", async () => {
  const seen: unknown[] = [];
  const serverPolicy = packPolicy(recordFor("server.example").policy);
  await using app = await startApp({
    serverPolicy,
    pool: {
      healthy: true,
      analyze: (_, { policy }) => (seen.push(policy), Promise.resolve({ kind: "busy" })),
    },
  });
  const { token: other } = await app.createKey({ account: "other" });
  async function inForce() {
    for (const key of [app.token, other]) await app.analyze(MAIL, { key });
    return seen.splice(0);
  }
  await put(app, A.source);
  assert.deepEqual(await inForce(), [packPolicy(A.policy), serverPolicy]);
  assert.partialDeepStrictEqual((await app.request(PATH, { key: other })).body, { applies: "server", source: null });
  await put(app, B.source, { key: other });
  assert.deepEqual(await inForce(), [packPolicy(A.policy), packPolicy(B.policy)]);
  await app.request(PATH, { method: "DELETE" });
  assert.deepEqual(await inForce(), [serverPolicy, packPolicy(B.policy)]);

  await put(app, A.source, { key: other });
  for (const key of await policyKeys(app.kv)) await app.kv.delete(key);
  const failed = await app.analyze(MAIL, { key: other });
  assertError(failed, "500 internal_error");
  assert.match(failed.body.error.message, /policy is damaged/);
  await put(app, B.source, { key: other });
  assert.deepEqual(await inForce(), [serverPolicy, packPolicy(B.policy)]);
});
