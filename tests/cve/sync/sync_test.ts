import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { gzipSync } from "node:zlib";
import { openCves } from "../../../cve/mod.ts";
import {
  feedPath,
  FRESH_ID,
  hoursAgo,
  kevFile,
  LAST_YEAR,
  NEW_ID,
  nvdEnvelope,
  nvdItem,
  OLD_ID,
  pocTar,
  YEAR,
} from "../../support/feed_server.ts";
import { startServer, tempDatabase } from "../../support/process.ts";
import { setUp } from "./set_up.ts";

const MANY = Array.from({ length: 2500 }, (_, index) => nvdItem(`CVE-${YEAR}-${10_000 + index}`));

Deno.test("a full sync reads every source, newest year first, and the next downloads nothing", async () => {
  await using t = await setUp();
  const results = await t.sync.run();
  assert.deepEqual(results.map(({ source, read, skipped, error }) => `${source} ${read} ${skipped} ${error}`), [
    "kev 1 0 null",
    "nvd_modified 1 0 null",
    "nvd_years 3 1 null",
    "epss 1 0 null",
    "poc 1 0 null",
  ]);
  const { kev, epss, pocs } = (await t.store.get(OLD_ID))!;
  assert.deepEqual([kev?.ransomware, epss?.score, pocs[0].stars], [true, 0.00005, 3]);
  assert.ok(await t.store.refreshedAt());
  assert.deepEqual(await t.sync.run(), []);
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual(t.downloads(), ["modified", YEAR, LAST_YEAR].map(feedPath));
  assert.equal(t.server.requests.findLast(({ path }) => path === "/kev")!.status, 304);
});

Deno.test("an increment rejects a record and withdraws a KEV entry", async () => {
  await using t = await setUp();
  await t.sync.run();
  const lastModified = hoursAgo(1);
  t.server.setFeed("modified", [nvdItem(NEW_ID, { lastModified, vulnStatus: "Rejected" })]);
  t.server.files.set("/kev", kevFile([FRESH_ID]));
  t.clock.aheadMs += 3_600_000;
  assert.deepEqual((await t.sync.run()).map(({ source }) => source), ["kev", "nvd_modified"]);
  assert.equal((await t.store.counts()).total, 2);
  assert.equal((await t.store.get(OLD_ID))!.kev, null);
  assert.equal((await t.sync.status()).cursor, Date.parse(`${lastModified}Z`));
});

for (const [cause, days, lastModified] of [["a week", 7, hoursAgo(400)], ["a gap", 1, hoursAgo(0)]] as const) {
  Deno.test(`after ${cause}, a changed yearly feed is read again`, async () => {
    await using t = await setUp();
    t.server.setFeed("modified", [nvdItem(FRESH_ID, { lastModified: hoursAgo(400) })]);
    await t.sync.run();
    t.server.setFeed("modified", [nvdItem(FRESH_ID, { lastModified })]);
    t.server.setFeed(LAST_YEAR, [nvdItem(`CVE-${LAST_YEAR}-0009`)]);
    t.clock.aheadMs += days * 86_400_000;
    await t.sync.run();
    assert.ok(await t.store.get(`CVE-${LAST_YEAR}-0009`));
  });
}

const BAD_ANSWERS = [
  ...[403, 404, 429, 503].map((status) => [`${status}`, () => new Response("<html>", { status })] as const),
  ["a cut gzip", () => new Response(new Uint8Array(gzipSync(pocTar([NEW_ID])).subarray(0, -20)))],
  ["an HTML page", () => new Response("<html>Down</html>")],
  ["no bytes", () => new Response("")],
  ["an empty list", () => new Response('{"count":0,"totalResults":0,"vulnerabilities":[]}')],
] as const;

for (const [name, answer] of BAD_ANSWERS) {
  Deno.test(`${name} removes nothing, moves no cursor and stops no other source`, async () => {
    await using t = await setUp({ env: { EMLSCOPE_NVD_API_URL: "off" } });
    await t.sync.run();
    const snapshot = async () => [await t.store.get(OLD_ID), (await t.sync.status()).cursor];
    const before = await snapshot();
    t.server.setFeed("modified", [nvdItem(NEW_ID, { lastModified: hoursAgo(1) })]);
    for (const path of ["/kev", "/epss", "/poc", feedPath("modified")]) t.server.handlers.set(path, answer);
    assert.deepEqual(Object.keys(await t.failures()), ["kev", "nvd_modified", "epss", "poc"]);
    assert.deepEqual(await snapshot(), before);
    assert.equal(t.clock.aheadMs >= 240_000, name === "403" || name === "429");
    t.server.handlers.clear();
    assert.deepEqual(await t.failures(), {});
    assert.notDeepEqual(await snapshot(), before);
  });
}

Deno.test("the API stands in for the feeds, and only it gets the key", async () => {
  await using t = await setUp({ env: { EMLSCOPE_NVD_API_KEY: "secret-key" } });
  const items = [nvdItem(OLD_ID), nvdItem(NEW_ID)], starts: (string | null)[] = [];
  for (const name of ["modified", YEAR, LAST_YEAR]) t.server.files.delete(feedPath(name));
  t.server.handlers.set("/api", ({ searchParams }) => {
    const startIndex = Number(searchParams.get("startIndex"));
    starts.push(searchParams.get("lastModStartDate"));
    return new Response(nvdEnvelope([items[startIndex]], { startIndex, totalResults: items.length }));
  });
  await t.sync.run();
  assert.equal((await t.store.counts()).total, 2);
  const from = new Date((await t.sync.status()).cursor! - 6 * 3_600_000).toISOString();
  items[1] = nvdItem(FRESH_ID);
  await t.failures();
  assert.ok(await t.store.get(FRESH_ID));
  assert.deepEqual(starts, [null, null, from, from]);

  t.server.handlers.set("/api", () => new Response(null, { status: 404, headers: { message: "Bad secret-key" } }));
  assert.match((await t.failures()).nvd_api, /404 \(Bad …\)/);
  for (const { path, apiKey } of t.server.requests) assert.equal(apiKey, path === "/api" ? "secret-key" : null);
});

Deno.test("a silent source times out", async () => {
  await using t = await setUp();
  t.server.handlers.set("/kev", () => new Response(new ReadableStream()));
  assert.match((await t.failures({ idleMs: 100 })).kev, /nothing came/);
});

Deno.test("two syncs share one lease", async () => {
  await using t = await setUp();
  const options = { settings: t.settings, wait: () => sleep(5) };
  using first = openCves(t.kv, options), second = openCves(t.kv, options);
  const results = await Promise.all([first.sync.run(), second.sync.run()]);
  assert.deepEqual(results.map(({ length }) => length).sort(), [0, 5]);
  assert.equal((await t.sync.status()).isRunning, false);
});

for (const signal of ["SIGKILL", "SIGTERM"] as const) {
  Deno.test(`a server's first sync ended by ${signal} resumes to the database of an unbroken one`, async () => {
    await using temp = await tempDatabase();
    await using t = await setUp({ path: temp.env.EMLSCOPE_KV });
    t.server.setFeed(YEAR, MANY);
    const half = new TextEncoder().encode(
      nvdEnvelope(MANY.slice(0, 1500), { totalResults: 2500 }).replace("1500", "2500").slice(0, -10),
    );
    t.server.handlers.set(
      feedPath(YEAR),
      () => new Response(new ReadableStream({ start: (out) => out.enqueue(half) })),
    );
    // Their ends would be checkpoints too.
    const tables = { EMLSCOPE_KEV_URL: "off", EMLSCOPE_EPSS_URL: "off", EMLSCOPE_POC_URL: "off" };
    await using process = await startServer({ ...t.server.env, ...temp.env, ...tables });
    for (let tries = 0; tries < 400 && !await t.store.get(MANY[1399].cve.id); tries++) await sleep(25);
    assert.equal((await t.sync.status()).isFirstSync, true);
    assert.equal((await process.stop(signal)).stderr, "");
    assert.equal((await t.sync.status()).isRunning, signal === "SIGKILL");

    t.server.handlers.clear();
    assert.equal((await t.sync.run()).find(({ source }) => source === "nvd_years")!.read, 1502);
    using kv = await Deno.openKv(":memory:");
    using unbroken = openCves(kv, { settings: t.settings });
    await unbroken.sync.run();
    await t.store.refresh();
    assert.deepEqual(await t.store.counts(), await unbroken.store.counts());
    for (const id of [OLD_ID, FRESH_ID, ...MANY.map(({ cve }) => cve.id)]) {
      const [resumed, expected] = await Promise.all([t.store.get(id), unbroken.store.get(id)]);
      assert.deepEqual({ ...resumed, updatedAt: 0, changedAt: 0 }, { ...expected, updatedAt: 0, changedAt: 0 });
    }
  });
}
