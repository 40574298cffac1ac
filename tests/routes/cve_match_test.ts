import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { nvdCve, sourceRecord } from "../cve/record/samples.ts";
import { assertError, OFFLINE_CVES, startApp } from "../support/app.ts";
import { runCommand, tempDatabase } from "../support/process.ts";

const NO_POOL = { healthy: true, analyze: () => assert.fail() };
const CPE = "cpe:2.3:a:orvelle:gatehouse";
const range = (from, to) => ({ from, fromInclusive: true, to, toInclusive: false });
const gatehouse = (number, ranges) =>
  sourceRecord({
    id: `CVE-2026-000${number}`,
    cvss: { version: "3.1", score: 7.5, vector: null },
    affected: [{ vendor: "orvelle", product: "gatehouse", cpe: CPE, ranges }],
  });
const SBOM = {
  bomFormat: "CycloneDX",
  components: [{
    name: "Portal é",
    version: "1",
    components: [{ name: "gatehouse", cpe: "cpe:2.3:a:gh:gh-server:2.1", purl: "pkg:deb/debian/gatehouse@1:2.1-3" }],
  }],
};

Deno.test("matching and batches over HTTP", async (t) => {
  await using app = await startApp({ pool: NO_POOL });
  const post = (path, body, type = "application/json") =>
    app.request(`/v1/cve/${path}`, {
      method: "POST",
      headers: { "content-type": type },
      body: typeof body === "string" || body instanceof Uint8Array ? body : JSON.stringify(body),
    });
  const match = async (...components) => (await post("match?lang=en", { components })).body;
  const brief = ({ status, cves }) => [status, ...cves.map(({ id, certainty }) => `${id.at(-1)} ${certainty}`)].join();

  await t.step("an empty database is not complete, and knows no product", async () => {
    const { complete, results } = await match({ product: "gatehouse", version: "2.1" });
    assert.deepEqual([complete, results.map(brief)], [false, ["unknown_product"]]);
  });

  await app.cves.store.upsert([gatehouse(1, [range("2.0", "2.10")]), gatehouse(2, [range("1.0", "2.2")])]);
  await app.cves.store.replaceKev([{ id: "CVE-2026-0001", ransomware: false, requiredAction: null }]);
  await app.cves.store.markRefreshed(app.clock.now);

  await t.step("each form is answered in order, as one call", async () => {
    const used = async () => (await app.request("/v1/me")).headers.get("x-ratelimit-remaining");
    const components = [
      { product: "Gatehouse", version: "2.9", note: "kept" },
      { cpe: `${CPE}:2.1:*:*:*:*:*:*:*` },
      { cpe: "cpe:/a:orvelle:gate_house:2.1" },
      { vendor: "Orvelle", product: "gatehouse", version: "2.10" },
      { product: "gatehouse", version: "2.*" },
      { product: "gate.*", version: "2.1" },
    ];
    const before = await used(), { complete, results } = await match(...components);
    assert.deepEqual([complete, before - await used()], [true, 2]);
    assert.deepEqual(results.map(({ component }) => component), components);
    assert.deepEqual(results.map(brief), [
      "affected,1 confirmed",
      "affected,1 confirmed,2 confirmed",
      "affected,1 confirmed,2 confirmed",
      "none_known",
      "affected,1 possible,2 possible",
      "unknown_product",
    ]);
    assert.partialDeepStrictEqual(results[0], {
      products: ["orvelle:gatehouse"],
      total: 1,
      highest_severity: "high",
      cves: [{ severity: "high", cvss: { score: 7.5 }, kev: true, fixed_in: "2.10" }],
    });
  });

  await t.step("an unreadable component gives its reason, and the others are answered", async () => {
    const faulty = [null, {}, { cpe: "gatehouse" }, { purl: "pkg:" }, { product: "gatehouse", version: 2.1 }];
    const { results } = await match(...faulty, { product: "gatehouse", version: 1 });
    assert.deepEqual(results.map(brief), [...faulty.map(() => "unknown_product"), "affected,2 confirmed"]);
    [/object/, /no "cpe"/, /"cpe"/, /"purl"/, /"version"/].forEach((cause, at) =>
      assert.match(results[at].reason, cause)
    );
  });

  await t.step("a CycloneDX document is read however it was saved", async () => {
    const text = JSON.stringify(SBOM, null, 2).replaceAll("\n", "\r\n");
    for (const body of [text, `\ufeff${text}`, Buffer.from(`\ufeff${text}`, "utf16le")]) {
      const { results } = (await post("match", body, "application/vnd.cyclonedx+json; version=1.6")).body;
      assert.deepEqual(results.map(({ component, total }) => [component.name, total]), [["Portal é", 0], [
        "gatehouse",
        2,
      ]]);
    }
    assert.deepEqual((await post("match", { bomFormat: "CycloneDX" })).body.results, []);
  });

  await t.step("another format, or too much, is named", async () => {
    const xml = '<?xml version="1.0"?><bom xmlns="http://cyclonedx.org/schema/bom/1.5"/>';
    for (
      const [body, type, error, cause] of [
        [xml, "application/xml", "415 unsupported_media_type", /CycloneDX XML/],
        [xml, undefined, "400 invalid_json", /CycloneDX XML/],
        ["SPDXVersion: SPDX-2.3\n", undefined, "400 invalid_json", /SPDX tag-value/],
        [{ spdxVersion: "SPDX-2.3", packages: [] }, undefined, "400 invalid_parameter", /SPDX JSON/],
        [JSON.stringify(SBOM).slice(0, -9), undefined, "400 invalid_json", /cut short/],
        [{ components: Array(5001).fill({}) }, undefined, "400 invalid_parameter", /5000/],
        [`{"components":${"[".repeat(9999)}${"]".repeat(9999)}}`, undefined, "400 invalid_parameter", /nested/],
        [`[${"0,".repeat(1_000_000)}0]`, undefined, "400 invalid_json", /1000000 values/],
        [SBOM, "text/plain", "415 unsupported_media_type", /application\/json/],
      ]
    ) {
      const answer = await post("match", body, type);
      assertError(answer, error);
      assert.match(answer.body.error.message, cause);
    }
  });

  await t.step("a batch gives the stored records in order, and names the rest", async () => {
    const { body } = await post("batch", {
      ids: ["cve-2026-0002", "CVE-2026-0404", "x", "CVE-2026-0001", "CVE-2026-0002"],
    });
    assert.deepEqual(body.data.map(({ id, kev }) => [id, kev]), [["CVE-2026-0002", false], ["CVE-2026-0001", true]]);
    assert.deepEqual(body.not_found, ["CVE-2026-0404", "x"]);
    const ids = (length) => Array.from({ length }, (_, at) => `CVE-2025-${10000 + at}`);
    assert.equal((await post("batch", { ids: ids(500) })).body.not_found.length, 500);
    assertError(await post("batch", { ids: ids(501) }), "400 invalid_parameter");
  });
});

Deno.test("a match is not complete before the first load from NVD", async () => {
  const cveSettings = {
    ...OFFLINE_CVES,
    offline: false,
    urls: { ...OFFLINE_CVES.urls, nvdFeeds: "http://127.0.0.1:1/" },
  };
  await using app = await startApp({ pool: NO_POOL, cveSettings });
  await app.cves.store.upsert([gatehouse(1, [])]);
  await app.cves.store.markRefreshed(app.clock.now);
  const init = { method: "POST", headers: { "content-type": "application/json" }, body: '{"components":[]}' };
  assert.equal((await app.request("/v1/cve/match", init)).body.complete, false);
});

Deno.test("cve match reads a product, a CPE or a file, and fails on request", async () => {
  await using database = await tempDatabase();
  const run = (...words) => runCommand(["cve", ...words], database.env),
    path = (name) => `${database.env.EMLSCOPE_KV}.${name}`;
  assert.match((await run("match", "gatehouse", "2.1", "--fail-on", "low")).stderr, /database is empty/);
  const record = nvdCve({
    metrics: { cvssMetricV31: [{ cvssData: { baseScore: 7.5 } }] },
    configurations: [{
      nodes: [{ cpeMatch: [{ vulnerable: true, criteria: `${CPE}:*`, versionEndExcluding: "2.2" }] }],
    }],
  });
  await Deno.writeTextFile(path("nvd.json"), JSON.stringify({ vulnerabilities: [{ cve: record }] }));
  await Deno.writeTextFile(
    path("bom.json"),
    JSON.stringify({ components: [...SBOM.components, { name: "=1+1\x1b" }] }),
  );
  assert.equal((await run("import", path("nvd.json"))).code, 0);

  const named = await run("match", "orvelle", "gatehouse", "2.1", "--fail-on", "high");
  assert.equal(named.code, 2);
  assert.match(named.stdout, /CVE-2026-12345 +high 7.5 +confirmed +fixed in 2.2/);
  const exact = await run("match", `${CPE}:2.1`, "--json", "--fail-on", "critical");
  assert.deepEqual([exact.code, JSON.parse(exact.stdout).results[0].total], [0, 1]);
  const rows = (await run("match", path("bom.json"), "--csv")).stdout.trim().split("\r\n");
  assert.match(rows[2], /^"pkg:deb.*"affected".*"CVE-2026-12345"/);
  assert.match(rows[3], /^"'=1\+1\\u001b","unknown_product"/);
});
