/** The fixture was written by commit 71235a9, from `format_1_sources.ts`, with a snapshot. It is never regenerated. */
import assert from "node:assert/strict";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { createAccess } from "../../../access/mod.ts";
import { readSettings } from "../../../cli/settings.ts";
import { openCves } from "../../../cve/mod.ts";
import { MAX_FAILED_RUNS } from "../../../cve/sync/refill.ts";
import { openDatabase } from "../../../storage/mod.ts";
import { feedPath, nvdEnvelope, startFeedServer, YEAR } from "../../support/feed_server.ts";
import {
  FEED,
  FEED_SIZE,
  feedId,
  OLD_YEAR_ID,
  PROGRAM_ID,
  programItem,
  VANISHED_ID,
  widgetItem,
  WRITTEN_AT,
} from "../../support/format_1_sources.ts";
import { startServer, tempDatabase } from "../../support/process.ts";

const FIXTURE = new URL("../../../fixtures/database/format-1-cves.sqlite3", import.meta.url);
const TOKEN = "ems_web7rd3.5a41390847626fc0a314054ce353b4bdf4de0669e6302f056d868d118aed60b2";
const IDS = [...FEED.map(({ cve }) => cve.id), OLD_YEAR_ID, PROGRAM_ID, VANISHED_ID];
const OLD_YEAR_ITEM = widgetItem(OLD_YEAR_ID, "0.9");

/** A copy of the fixture, and sources that have not changed since it was written, but for one record that is gone. */
async function setUp(variables = {}) {
  const temp = await tempDatabase(), server = startFeedServer(), path = temp.env.EMLSCOPE_KV;
  await Deno.writeFile(path, await Deno.readFile(FIXTURE));
  for (let year = 2026; year <= YEAR; year++) server.setFeed(year, FEED);
  server.setFeed("modified", FEED.slice(0, 1));
  server.handlers.set(
    "/api",
    ({ searchParams }) => new Response(nvdEnvelope(searchParams.has("cveId") ? [OLD_YEAR_ITEM] : FEED)),
  );
  server.files.set(`/cve/${PROGRAM_ID}`, JSON.stringify(programItem(PROGRAM_ID, "Gadget")));
  server.handlers.set(`/cve/${VANISHED_ID}`, () => Response.json({ error: "CVE_RECORD_DNE" }, { status: 404 }));
  const env = {
    ...server.env,
    ...temp.env,
    ...Object.fromEntries(["KEV", "KEV_MIRROR", "EPSS", "POC"].map((name) => [`EMLSCOPE_${name}_URL`, "off"])),
    EMLSCOPE_CVE_SINCE: "2026",
    EMLSCOPE_CVE_SERVICES_URL: `${server.env.EMLSCOPE_NVD_FEEDS_URL}/cve`,
    ...variables,
  };
  return {
    server,
    env,
    folder: temp.folder,
    /** Waits take no time: they move the clock. */
    async open(startMs = WRITTEN_AT.getTime() + 60_000) {
      const kv = await openDatabase({ kind: "embedded", path });
      const wait = (ms: number) => Promise.resolve(void (startMs += ms));
      const cves = openCves(kv, { settings: readSettings(env).cve, now: () => new Date(startMs), wait });
      return { ...cves, kv, [Symbol.dispose]: () => (cves.close(), kv.close()) };
    },
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      await temp[Symbol.asyncDispose]();
    },
  };
}

/** All that format 1 held, with its times of change. */
async function assertWhole({ kv, store }): Promise<void> {
  assert.equal((await kv.get(["format_version"])).value, 2);
  assert.equal((await createAccess(kv).admit(TOKEN)).kind, "admitted");
  assert.equal((await store.counts()).total, IDS.length);
  const records = await Promise.all(IDS.map((id) => store.get(id)));
  assert.deepEqual(new Set(records.map(({ updatedAt }) => updatedAt)), new Set([WRITTEN_AT.getTime()]));
  const [{ kev, epss, pocs, products }] = records;
  assert.deepEqual([kev.ransomware, epss.score, pocs[0].stars, products], [true, 0.5, 3, ["example widget"]]);
  const found = await store.search({ q: "gadget", sort: "recent", limit: 10 });
  assert.deepEqual(found.records.map(({ id }) => id), [PROGRAM_ID]);
}

async function matchesOf({ store }) {
  await store.refresh();
  const { hasAllRanges, results } = await store.match(
    [["widget", `1.${FEED_SIZE - 2}`], ["gadget", "2.0"], ["gizmo", "9.0"]]
      .map(([product, version]) => ({ vendor: "example", product, version, form: "name" })),
  );
  return [hasAllRanges, ...results.flatMap(({ cves }) => cves.map(({ id, certainty }) => `${id} ${certainty}`))];
}

const REFILLED = [true, `${feedId(FEED_SIZE - 1)} confirmed`, `${PROGRAM_ID} confirmed`, `${VANISHED_ID} possible`];

for (const [name, variables] of [["the feeds", {}], ["the API", { EMLSCOPE_NVD_FEEDS_URL: "off" }]] as const) {
  Deno.test(`format 1 opens whole, and is refilled once from ${name} without looking changed`, async () => {
    await using t = await setUp(variables);
    using cves = await t.open();
    await assertWhole(cves);
    assert.equal((await matchesOf(cves))[0], false);
    const { read, changed, skipped, error } = (await cves.sync.run()).find(({ source }) => source === "refill");
    assert.deepEqual([read, changed, skipped, error], [3, 2, 1, null]);
    assert.deepEqual(await matchesOf(cves), REFILLED);
    await assertWhole(cves);
    assert.deepEqual(await cves.sync.run(), []);
  });
}

Deno.test("an import refills records of format 1", async () => {
  await using t = await setUp();
  using cves = await t.open();
  const path = join(t.folder, "records.json");
  const others = [OLD_YEAR_ITEM, programItem(PROGRAM_ID, "Gadget"), programItem(VANISHED_ID, "Gizmo")];
  await Deno.writeTextFile(path, JSON.stringify([...FEED, ...others]));
  await cves.sync.importFiles([path]);
  assert.deepEqual(await matchesOf(cves), REFILLED.slice(0, -1));
  await assertWhole(cves);
});

Deno.test("a source that fails on one record delays the refill, and cannot keep it from ending", async () => {
  await using t = await setUp();
  t.server.handlers.set(`/cve/${VANISHED_ID}`, () => new Response(null, { status: 500 }));
  using cves = await t.open();
  for (let run = 1; run < MAX_FAILED_RUNS; run++) {
    const { error } = (await cves.sync.run({ force: true })).find(({ source }) => source === "refill");
    assert.equal(error, `Cannot read ${VANISHED_ID} again: HTTP 500`);
  }
  assert.equal((await matchesOf(cves))[0], false);
  await cves.sync.run({ force: true });
  assert.deepEqual(await matchesOf(cves), REFILLED);
});

Deno.test("a server answers during the refill, and SIGKILL there loses nothing", async () => {
  await using t = await setUp();
  const half = new TextEncoder().encode(nvdEnvelope(FEED).slice(0, nvdEnvelope(FEED).length / 2));
  t.server.handlers.set(feedPath(YEAR), () => new Response(new ReadableStream({ start: (out) => out.enqueue(half) })));
  // Killed as soon as it has stamped the database, then in the middle of a feed.
  await (await startServer(t.env)).stop("SIGKILL");
  {
    using cves = await t.open();
    await assertWhole(cves);
    await cves.kv.delete(["cve", "sync", "lease"]);
    await using process = await startServer(t.env);
    for (let tries = 0; tries < 800 && !(await cves.store.get(feedId(199))).affected; tries++) await sleep(25);
    const read = async (id: string) => {
      const response = await fetch(`${process.url}/v1/cve/${id}`, { headers: { authorization: `Bearer ${TOKEN}` } });
      return await response.json();
    };
    const [refilled, waiting] = [await read(feedId(199)), await read(feedId(FEED_SIZE - 1))];
    assert.deepEqual(refilled.affected, [{
      vendor: "example",
      product: "widget",
      cpe: "cpe:2.3:a:example:widget",
      ranges: [{ from: null, from_inclusive: false, to: "1.199", to_inclusive: false, conditional: false }],
    }]);
    assert.deepEqual([waiting.products, waiting.affected], [["example widget"], []]);
    assert.equal((await cves.sync.status()).isFirstSync, false);
    await process.stop("SIGKILL");
  }
  t.server.handlers.delete(feedPath(YEAR));
  using cves = await t.open(Date.now());
  await assertWhole(cves);
  await cves.sync.run();
  assert.deepEqual(await matchesOf(cves), REFILLED);
  await assertWhole(cves);
});
