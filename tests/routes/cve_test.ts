import assert from "node:assert/strict";
import { LEASE_KEY } from "../../cve/sync/state.ts";
import { Lease } from "../../feeds/mod.ts";
import { epssTable, ID, programCve, sourceRecord, VECTOR } from "../cve/record/samples.ts";
import { assertError, OFFLINE_CVES, startApp } from "../support/app.ts";

const NO_POOL = { healthy: true, analyze: () => assert.fail() };
const ACTION = "Apply updates per vendor instructions.";
const POC = { name: "ann/check", url: "https://code.example/ann/check", stars: 3, description: null };

Deno.test("an analysis gets the stored data of the CVEs that it names", async () => {
  await using app = await startApp();
  await app.cves.store.upsert([sourceRecord({ id: ID, cvss: { version: "3.1", score: 9.8, vector: VECTOR } })]);
  await app.cves.store.replaceKev([{ id: ID, ransomware: false, requiredAction: null }]);
  await app.cves.store.replaceEpss(epssTable([{ id: ID, score: 0.5, percentile: 0.75 }]));
  const { body } = await app.analyze(`Subject: ${ID} and CVE-2026-0404\r\n\r\n`);
  assert.partialDeepStrictEqual(body.related_cves, [
    { id: ID, severity: "critical", cvss_score: 9.8, kev: true, epss: { score: 0.5, percentile: 0.75 } },
    { id: "CVE-2026-0404", severity: null, kev: null, epss: null },
  ]);
});

Deno.test("the CVE routes, on stored records", async (t) => {
  await using app = await startApp({ pool: NO_POOL });
  const { store } = app.cves;
  const record = (number, { days, score, ...fields }) =>
    sourceRecord({
      id: `CVE-2026-000${number}`,
      publishedAt: app.clock.now.getTime() - days * 86_400_000,
      cvss: score ? { version: "3.1", score, vector: VECTOR } : null,
      ...fields,
    });
  const search = (query) => app.request(`/v1/cve/search?${query}`);
  const numbers = ({ data }) => data.map(({ id }) => id.at(-1)).join("");

  await t.step("an empty database answers", async () => {
    assert.partialDeepStrictEqual((await search("")).body, { count: 0, limit: 20, has_more: false, next_cursor: null });
    assert.partialDeepStrictEqual((await app.request("/v1/cve/stats")).body, { total: 0, refreshed_at: null });
  });

  await store.upsert([
    record(1, { days: 30, score: 9.8, products: ["Acme Gateway"], references: [{ url: "https://a.example/1" }] }),
    record(2, { days: 10, score: 5, description: { en: "Café overflow." }, cwe: ["CWE-79"], hasExploit: true }),
    record(3, { days: 3, score: 7.5, cwe: ["CWE-89"] }),
    record(4, { days: 1 }),
    record(5, { days: 1, rejected: true }),
  ]);
  await store.replaceKev([
    { id: "CVE-2026-0001", ransomware: true, requiredAction: ACTION, name: "Gatecrash", dateAdded: "2026-09-20" },
    { id: "CVE-2026-0003", ransomware: false, requiredAction: null },
  ]);
  await store.replacePocs(new Map([["CVE-2026-0001", [POC]]]));
  await store.replaceEpss(epssTable([{ id: "CVE-2026-0002", score: 0.5, percentile: 0.75 }]));
  await store.markRefreshed(app.clock.now);

  await t.step("words, filters and sorts", async () => {
    const cases = {
      "": "4321",
      "q=+": "4321",
      "q=acme+gate": "1",
      "q=CAFE": "2",
      "q=cve-2026-0003": "3",
      "severity=critical,unknown": "41",
      "severity=high&severity=medium": "32",
      "cwe=cwe-79,89": "32",
      "kev=true": "31",
      "kev=false&ransomware=0": "4321",
      "ransomware=True": "1",
      "poc=1": "21",
      "poc=false": "43",
      "published_within_days=7": "43",
      "q=gatecrash": "1",
      "kev_added_since=2026-09-20T18:00:00Z": "1",
      "kev_added_since=2026-09-21": "",
      "changed_since=2026-10-01": "4321",
      "changed_since=2026-10-01T14:00:15+02:00": "4321",
      "changed_since=2026-10-01T12:00:16": "",
      "sort=severity": "1324",
      "sort=epss&limit=1": "2",
    };
    for (const [query, expected] of Object.entries(cases)) {
      assert.equal(numbers((await search(query)).body), expected, query);
    }
  });

  await t.step("filters echoes what is in effect", async () => {
    assert.deepEqual((await search("q=+a+&kev=false&poc=false&cwe=79,CWE-79&published_within_days=9")).body.filters, {
      q: "a",
      severity: [],
      cwe: ["CWE-79"],
      kev: null,
      ransomware: null,
      poc: false,
      published_within_days: 9,
      vendor: null,
      product: null,
      version: null,
      cpe: null,
      changed_since: null,
      kev_added_since: null,
      sort: "recent",
    });
  });

  await t.step("unknown parameters and products are named, up to a limit", async () => {
    const warnings = async (query) => (await search(`${query}&lang=en`)).body.warnings;
    assert.deepEqual(await warnings("q=acme"), []);
    assert.deepEqual(await warnings("prodcut=a&prodcut=b"), ['Unknown parameter "prodcut" was ignored.']);
    const many = await warnings(Array.from({ length: 25 }, (_, i) => `p${i}=1`).join("&"));
    assert.deepEqual(many.slice(9), ['Unknown parameter "p9" was ignored.', "Other unknown parameters ignored: 15."]);
    assert.match((await warnings("product=nonesuch&version=1.0")).join(), /^No record lists "nonesuch"/);
  });

  await t.step("pages add up to the whole, in every sort", async () => {
    for (const sort of ["recent", "severity", "epss", "changed"]) {
      const first = (await search(`sort=${sort}&limit=2`)).body;
      const second = (await search(`sort=${sort}&limit=2&cursor=${first.next_cursor}`)).body;
      assert.deepEqual([first.count, first.has_more, second.has_more, second.next_cursor], [2, true, false, null]);
      assert.equal(numbers(first) + numbers(second), numbers((await search(`sort=${sort}`)).body));
    }
  });

  await t.step("a bad value is refused by name", async () => {
    const { next_cursor } = (await search("limit=1")).body;
    for (
      const query of [
        ...["limit=0", "limit=101", "limit=1.5", "limit=1e1", "limit=1&limit=2", "kev=maybe", "severity=grave"],
        ...["published_within_days=3651", "sort=id", "lang=de", "cwe=xss", `q=${"a".repeat(257)}`, "cursor=%00"],
        ...[
          "version=1.0",
          "version=1&vendor=acme",
          "version=1&cpe=cpe:/a:acme:gate:2",
          "cpe=acme",
          "cpe=cpe:2.3:a:acme:*",
        ],
        ...["changed_since=yesterday", "changed_since=2026-02-30", "kev_added_since=2026-09-20T25:00:00Z"],
        ...[`cursor=${next_cursor}&sort=epss`, `cursor=${next_cursor}!`, `cursor=${next_cursor.slice(0, 12)}`],
      ]
    ) {
      const answer = await search(query);
      assertError(answer, "400 invalid_parameter");
      assert.equal(answer.body.error.param, query.split("=")[0]);
    }
  });

  await t.step("no character of q is an operator", async () => {
    for (const q of ['"acme', "acme*", "-acme", "(acme", "^acme", "acme\0", "{acme}:", "acme';--", "%acme\\"]) {
      assert.equal(numbers((await search(new URLSearchParams({ q }))).body), "1", q);
    }
    for (const q of ["acme OR flaw", "NOT acme", "NEAR(acme gateway)", "__proto__", "語".repeat(256)]) {
      assert.equal((await search(new URLSearchParams({ q }))).body.count, 0, q);
    }
    for (const q of ["%22", "*", "%ff%fe", "%", "CVE-", "2026-" + "9".repeat(99)]) {
      assert.equal((await search(`q=${q}`)).status, 200, q);
    }
  });

  await t.step("statistics leave out the rejected record", async () => {
    assert.deepEqual((await app.request("/v1/cve/stats")).body, {
      object: "cve.stats",
      total: 4,
      kev: 2,
      ransomware: 1,
      critical: 1,
      published_last_7_days: 2,
      refreshed_at: "2026-10-01T12:00:15.000Z",
      sync: { first_sync: false, years_missing: 0 },
    });
  });

  await t.step("one record, in French unless asked", async () => {
    const { cvss_metrics, ...body } = (await app.request("/v1/cve/cve-2026-0001")).body;
    assert.deepEqual(body, {
      affected: [],
      references_total: 1,
      object: "cve",
      id: "CVE-2026-0001",
      url: "https://www.cve.org/CVERecord?id=CVE-2026-0001",
      severity: "critical",
      severity_label: "Critique",
      cvss: { score: 9.8, vector: VECTOR, version: "3.1" },
      epss: null,
      description: { en: "A flaw.", fr: null },
      products: ["Acme Gateway"],
      cwe: [],
      kev: true,
      ransomware: true,
      has_poc: true,
      published_at: "2026-09-01T12:00:15.000Z",
      modified_at: "2026-01-02T00:00:00.000Z",
      changed_at: "2026-10-01T12:00:15.000Z",
      stub: false,
      source: "database",
      kev_details: { name: "Gatecrash", date_added: "2026-09-20", due_date: null },
      mitigation: { en: ACTION, fr: "Appliquez les mises à jour selon les instructions de l'éditeur." },
      tags: ["kev", "ransomware", "poc"],
      exploits: { has_poc: true, dedicated_poc: true, pocs: [POC] },
      references: [{ name: "a.example", url: "https://a.example/1" }],
      updated_at: "2026-10-01T12:00:15.000Z",
    });
    assert.deepEqual(cvss_metrics[0], { key: "AV", label: "Vecteur d'attaque", value: "Réseau", danger: 3 });
    assert.partialDeepStrictEqual((await app.request("/v1/cve/CVE-2026-0002?lang=en")).body, {
      severity_label: "Medium",
      epss: { score: 0.5, percentile: 0.75 },
      exploits: { has_poc: true, dedicated_poc: false },
      cvss_metrics: [{ label: "Attack vector", value: "Network" }],
    });
    assert.deepEqual((await app.request("/v1/cve/CVE-2026-0005")).body.tags, ["rejected"]);
  });

  await t.step("a malformed id is a 400, and offline an unknown one a 503", async () => {
    for (const id of ["2026-0001", "CVE-2026-1", "CVE-2026-0001%2F..", "%"]) {
      assertError(await app.request(`/v1/cve/${id}`), "400 invalid_parameter");
    }
    for (const id of [ID, `CVE-2026-${"9".repeat(19)}`]) {
      assertError(await app.request(`/v1/cve/${id}`), "503 cve_sources_unavailable");
    }
  });

  await t.step("each route needs the scope", async () => {
    const { token } = await app.createKey({ scopes: ["eml:analyze"] });
    for (const path of ["search", "stats", ID]) {
      assertError(await app.request(`/v1/cve/${path}`, { key: token }), "403 insufficient_scope");
      assertError(await app.request(`/v1/cve/${path}`, { key: null }), "401 missing_api_key");
    }
  });

  await t.step("OpenAPI gives the parameters their types, bounds and defaults", async () => {
    const { paths } = (await app.request("/v1/openapi.json")).body;
    assert.partialDeepStrictEqual(paths["/v1/cve/search"].get.parameters, [
      { name: "kev", required: false, schema: { type: "boolean" } },
      { name: "limit", required: false, schema: { type: "integer", minimum: 1, maximum: 100, default: 20 } },
    ]);
  });
});

Deno.test("a record fetched live becomes searchable, and a missing one is a 404", async () => {
  await using source = Deno.serve(
    { hostname: "127.0.0.1", port: 0, onListen() {} },
    ({ url }) =>
      url.endsWith(ID) ? Response.json(programCve()) : Response.json({ error: "CVE_RECORD_DNE" }, { status: 404 }),
  );
  const urls = { ...OFFLINE_CVES.urls, cveServices: `http://127.0.0.1:${source.addr.port}` };
  await using app = await startApp({ pool: NO_POOL, cveSettings: { ...OFFLINE_CVES, offline: false, urls } });
  assert.equal((await app.request(`/v1/cve/${ID}`)).body.source, "live");
  assert.equal((await app.request("/v1/cve/search?q=assigner")).body.data[0].id, ID);
  assertError(await app.request("/v1/cve/CVE-2026-0001"), "404 cve_not_found");
});

Deno.test("statistics tell of a first sync, never offline, and keep the answer for 30 seconds", async () => {
  for (const offline of [false, true]) {
    const urls = { ...OFFLINE_CVES.urls, nvdFeeds: "http://127.0.0.1/never-asked" };
    await using app = await startApp({
      pool: NO_POOL,
      cveSettings: { ...OFFLINE_CVES, offline, sinceYear: 2025, urls },
    });
    const sync = async () => (await app.request("/v1/cve/stats")).body.sync;
    assert.equal((await sync()).first_sync, false);
    app.clock.now = new Date(app.clock.now.getTime() + 29_000);
    await using _lease = await Lease.take(app.kv, { key: LEASE_KEY, now: () => app.clock.now });
    assert.equal((await sync()).first_sync, false);
    app.clock.now = new Date(app.clock.now.getTime() + 1000);
    assert.deepEqual(await sync(), { first_sync: !offline, years_missing: offline ? 0 : 2 });
  }
});
