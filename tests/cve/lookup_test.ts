import assert from "node:assert/strict";
import { createLookup, MAX_LOOKUPS_IN_FLIGHT } from "../../cve/lookup.ts";
import { createNvdLimiter } from "../../cve/sources/rate_limiter.ts";
import { CveStore } from "../../cve/store/mod.ts";
import { OFFLINE_CVES } from "../support/app.ts";
import { ID, nvdCve, programCve, sourceRecord } from "./record/samples.ts";

const HOUR = 3600;
const status = (code) => () => new Response("<html>", { status: code });
const nvdHit = () => Response.json({ vulnerabilities: [{ cve: nvdCve() }] });
const nvdEmpty = () => Response.json({ totalResults: 0, vulnerabilities: [] });
const programHit = () => Response.json(programCve());
const noRecord = () => Response.json({ error: "CVE_RECORD_DNE" }, { status: 404 });

/** A lookup whose three sources are one loopback server. A source without a handler answers 503. */
async function start(handlers, { offline = false, nvdApiKey = null, timeoutMs = 4000 } = {}) {
  const requests = [];
  const asked = [];
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, (request) => {
    const { pathname, search } = new URL(request.url);
    const source = pathname.split("/")[1];
    asked.push(source);
    requests.push([pathname + search, request.headers.get("apikey")]);
    return (handlers[source] ?? status(503))(request);
  });
  const base = `http://127.0.0.1:${server.addr.port}`;
  const urls = {
    ...OFFLINE_CVES.urls,
    nvdApi: `${base}/nvd`,
    cveServices: `${base}/services`,
    cvelist: `${base}/list/`,
  };
  const settings = { ...OFFLINE_CVES, offline, nvdApiKey, urls };
  let time = Date.UTC(2026, 9, 1);
  const now = () => new Date(time);
  const kv = await Deno.openKv(":memory:");
  const store = new CveStore(kv, { now });
  const nvdLimiter = createNvdLimiter(settings, { now });
  const warnings = [];
  const lookup = createLookup({ store, settings, nvdLimiter, now, timeoutMs, warn: (text) => warnings.push(text) });
  return {
    ...{ store, nvdLimiter, now, requests, asked, warnings, lookup },
    pass: (seconds) => time += seconds * 1000,
    outcome: (id = ID) => lookup(id).then((result) => result.source ?? result.kind),
    async [Symbol.asyncDispose]() {
      await server.shutdown();
      store.close();
      kv.close();
    },
  };
}

const otherId = () => Response.json(programCve({ metadata: { cveId: "CVE-2026-9999" } }));
const oversized = () => new Response(JSON.stringify(programCve()) + " ".repeat(9 << 20));

for (
  const [name, handlers, expected, asked] of [
    ["NVD has it", { nvd: nvdHit }, "live", "nvd"],
    ["NVD lags", { nvd: nvdEmpty, services: programHit }, "live", "nvd services"],
    ["only cvelistV5 is up", { list: programHit }, "live", "nvd services list"],
    ["CVE Services has no record", { nvd: nvdEmpty, services: noRecord }, "not_found", "nvd services"],
    ["cvelistV5 has no file", { list: status(404) }, "not_found", "nvd services list"],
    ["only NVD answers, with nothing", { nvd: nvdEmpty }, "unavailable", "nvd services list"],
    ["404s that prove nothing", { nvd: status(404), services: status(404) }, "unavailable", "nvd services list"],
    ["an HTML page and another id", { nvd: status(200), services: otherId }, "unavailable", "nvd services list"],
    ["an oversized answer", { services: oversized }, "unavailable", "nvd services list"],
  ]
) {
  Deno.test(`lookup: ${name}`, async () => {
    await using world = await start(handlers);
    assert.equal(await world.outcome(), expected);
    assert.equal(await world.outcome(), expected === "live" ? "database" : expected);
    assert.equal(world.asked.join(" "), asked);
    assert.equal((await world.store.counts()).total, expected === "live" ? 1 : 0);
  });
}

Deno.test("each source gets its own form of URL, and only NVD the key", async () => {
  await using world = await start({}, { nvdApiKey: "secret" });
  await world.outcome("CVE-2024-0043");
  assert.deepEqual(world.requests, [
    ["/nvd?cveId=CVE-2024-0043", "secret"],
    ["/services/CVE-2024-0043", null],
    ["/list/2024/0xxx/CVE-2024-0043.json", null],
  ]);
});

Deno.test("a stalled source gives way to the next", async () => {
  const stalled = () => new Response(new ReadableStream({ start: (body) => body.enqueue(new Uint8Array([123])) }));
  await using world = await start({ nvd: stalled, services: programHit }, { timeoutMs: 500 });
  assert.equal(await world.outcome(), "live");
  assert.match(world.warnings[0], /NVD.*500 ms/);
});

Deno.test("NVD is skipped when its limiter is empty, and throttling empties it", async () => {
  await using world = await start({ nvd: status(429), services: noRecord });
  world.nvdLimiter.pause(1000);
  await world.outcome();
  world.pass(2);
  await world.outcome("CVE-2026-0001");
  assert.deepEqual(world.asked, ["services", "nvd", "services"]);
  assert.equal(world.nvdLimiter.tryTake(), false);
});

Deno.test("dead sources and missing ids are left alone for a while, then asked again", async () => {
  const handlers = {};
  await using world = await start(handlers);
  for (const id of [ID, "CVE-2026-0001"]) assert.equal(await world.outcome(id), "unavailable");
  assert.equal(world.asked.length, 3);
  handlers.services = noRecord;
  world.pass(31);
  assert.equal(await world.outcome(), "not_found");
  handlers.services = programHit;
  world.pass(59);
  assert.equal(await world.outcome(), "not_found");
  world.pass(2);
  assert.equal(await world.outcome(), "live");
});

Deno.test("concurrent lookups of one id are merged, and those of many are bounded", async () => {
  const gate = Promise.withResolvers();
  await using world = await start({ services: () => gate.promise.then(noRecord) });
  world.nvdLimiter.pause(1000);
  const ids = Array.from({ length: MAX_LOOKUPS_IN_FLIGHT + 1 }, (_, i) => `CVE-2026-${1000 + i}`);
  const outcomes = [ids[0], ids[0], ...ids].map((id) => world.outcome(id));
  assert.equal(await Promise.race(outcomes), "unavailable");
  gate.resolve();
  await Promise.all(outcomes);
  assert.equal(world.asked.length, MAX_LOOKUPS_IN_FLIGHT);
  assert.equal(new Set(world.requests.map(([path]) => path)).size, MAX_LOOKUPS_IN_FLIGHT);
});

Deno.test("without a sync, a record is fresh for 48 hours after each fetch, even one that changed nothing", async () => {
  const handlers = { nvd: nvdHit };
  await using world = await start(handlers);
  for (const [hours, expected] of [[0, "live"], [47, "database"], [2, "live"], [47, "database"]]) {
    world.pass(hours * HOUR);
    assert.equal(await world.outcome(), expected);
  }
  Object.assign(handlers, { nvd: nvdEmpty, services: noRecord });
  world.pass(2 * HOUR);
  assert.equal(await world.outcome(), "stale");
  await world.store.markRefreshed(world.now());
  assert.equal(await world.outcome(), "database");
});

Deno.test("offline, nothing is asked", async () => {
  await using world = await start({ nvd: nvdHit }, { offline: true });
  assert.equal(await world.outcome(), "unavailable");
  await world.store.upsert([sourceRecord()]);
  assert.equal(await world.outcome(), "database");
  world.pass(49 * HOUR);
  assert.equal(await world.outcome(), "stale");
  assert.deepEqual(world.asked, []);
});

Deno.test("a record that cannot be written is served all the same", async () => {
  await using world = await start({ nvd: nvdHit });
  await world.store.replaceKev([{ id: ID, ransomware: true, requiredAction: null }]);
  world.store.upsert = () => Promise.reject(new Error("disk full"));
  assert.partialDeepStrictEqual(await world.lookup(ID), {
    source: "live",
    facts: { description: { en: "From NVD." }, kev: { ransomware: true } },
  });
  assert.match(world.warnings[0], /disk full/);
});

Deno.test("a stub is the answer only when the sources have no record", async () => {
  await using world = await start({ nvd: nvdHit });
  await using empty = await start({});
  for (const { store } of [world, empty]) await store.replaceKev([{ id: ID, ransomware: false, requiredAction: null }]);
  const { source, facts } = await world.lookup(ID);
  assert.deepEqual([source, facts.isStub, facts.description.en], ["live", undefined, "From NVD."]);
  assert.partialDeepStrictEqual(await empty.lookup(ID), { source: "database", facts: { id: ID, isStub: true } });
});
