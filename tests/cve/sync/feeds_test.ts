import assert from "node:assert/strict";
import { KEYS } from "../../../cve/store/keys.ts";
import { DAY_MS, HOUR_MS } from "../../../time.ts";
import { feedPath, FRESH_ID, NEW_ID, nvdEnvelope, nvdItem, YEAR } from "../../support/feed_server.ts";
import { setUp } from "./set_up.ts";

const NO_API = { EMLSCOPE_NVD_API_URL: "off" };
const many = (length: number) => Array.from({ length }, (_, index) => nvdItem(`CVE-${YEAR}-${10_000 + index}`));

for (const isDated of [true, false]) {
  Deno.test(`a frozen feed ${isDated ? "with" : "without"} a date is not fresh, and the API stands in`, async () => {
    await using t = await setUp();
    t.server.setFeed("modified", [nvdItem(FRESH_ID)], { builtAt: isDated ? t.now().toISOString() : "" });
    await t.sync.run();
    const refreshedAt = await t.store.refreshedAt();
    t.clock.aheadMs += 1.5 * DAY_MS;
    assert.match((await t.failures()).nvd_modified, /frozen/);
    assert.deepEqual(await t.store.refreshedAt(), refreshedAt);
    t.server.handlers.set("/api", () => new Response(nvdEnvelope([nvdItem(`CVE-${YEAR}-0777`)])));
    await t.failures();
    assert.ok(await t.store.get(`CVE-${YEAR}-0777`));
    assert.ok((await t.store.refreshedAt())! > refreshedAt!);
  });
}

Deno.test("a first load from frozen feeds is as old as they are", async () => {
  await using t = await setUp({ env: NO_API });
  t.server.setFeed("modified", [nvdItem(FRESH_ID)], { builtAt: "2024-03-15T08:00:00-04:00" });
  assert.deepEqual(Object.keys(await t.failures()), ["nvd_modified"]);
  assert.deepEqual(await t.store.refreshedAt(), new Date("2024-03-15T12:00:00Z"));
});

Deno.test("the new year's 404 refreshes nothing, and the API gives that year once", async () => {
  await using t = await setUp();
  t.clock.aheadMs = Date.UTC(YEAR + 1, 0, 20) - Date.now();
  const id = `CVE-${YEAR + 1}-0001`, starts: (string | null)[] = [];
  t.server.setFeed("modified", [nvdItem(FRESH_ID, { lastModified: `${YEAR + 1}-01-19T00:00:00.000` })]);
  t.server.handlers.set("/api", ({ searchParams }) => {
    starts.push(searchParams.get("lastModStartDate"));
    return new Response(nvdEnvelope([nvdItem(id)]));
  });
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual(starts, [`${YEAR}-12-31T18:00:00.000Z`]);
  assert.ok(await t.store.get(id));

  const refreshedAt = await t.store.refreshedAt();
  for (const path of ["/api", "/nvdcve-2.0-modified.meta"]) {
    t.server.handlers.set(path, () => new Response(null, { status: 503 }));
  }
  t.clock.aheadMs += 3 * DAY_MS;
  await t.sync.run();
  assert.deepEqual(await t.store.refreshedAt(), refreshedAt);
});

Deno.test("a feed that takes many minutes is downloaded once", async () => {
  await using t = await setUp();
  t.server.setFeed(YEAR, many(2500));
  const upsert = t.store.upsert.bind(t.store);
  t.store.upsert = (records) => {
    t.clock.aheadMs += 30_000;
    return upsert(records);
  };
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual([t.asked(feedPath(YEAR)), (await t.store.counts()).total], [1, 2502]);
});

Deno.test("a feed that mismatches its .meta is asked less and less, and at once when that changes", async () => {
  await using t = await setUp({ env: NO_API });
  t.server.files.set(`/nvdcve-2.0-${YEAR}.meta`, `sha256:${"A".repeat(64)}`);
  const downloadsAfter = async (ticks: number) => {
    for (; ticks > 0; ticks--, t.clock.aheadMs += HOUR_MS / 6) await t.sync.run();
    return t.asked(feedPath(YEAR));
  };
  assert.deepEqual([await downloadsAfter(6), await downloadsAfter(12)], [2, 3]);
  assert.deepEqual((await t.sync.status()).missingYears, [YEAR]);
  t.server.setFeed(YEAR, [nvdItem(NEW_ID)]);
  assert.equal(await downloadsAfter(1), 4);
  assert.deepEqual((await t.sync.status()).missingYears, []);
});

Deno.test("a snapshot is saved early in a load, and again when the sync is stopped", async () => {
  await using t = await setUp();
  t.server.setFeed(YEAR, many(17_000));
  const snapshot = async () => (await t.kv.get<{ meta }>(KEYS.manifest("index"))).value?.meta.head.changes ?? 0;
  const stop = new AbortController(), upsert = t.store.upsert.bind(t.store), seen = new Set<number>();
  t.store.upsert = async (records) => {
    seen.add(await snapshot());
    if (records[0]?.id === `CVE-${YEAR}-26000`) stop.abort(new Error("Stopped"));
    return await upsert(records);
  };
  await assert.rejects(t.sync.run({ signal: stop.signal }), /Stopped/);
  assert.deepEqual([...seen, await snapshot()], [0, 5001, 10_201, 16_201]);
});

Deno.test("a sync starts with the snapshot that a killed one owed", async () => {
  await using t = await setUp({ env: NO_API });
  t.server.setFeed(YEAR, many(5000));
  const checkpoint = t.store.checkpoint;
  t.store.checkpoint = () => Promise.resolve();
  await t.sync.run();
  t.store.checkpoint = checkpoint;
  let first: Promise<Deno.KvEntryMaybe<unknown>> | undefined;
  await t.failures({ onProgress: () => first ??= t.kv.get(KEYS.manifest("index")) });
  assert.ok((await first!).value);
});
