import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { buildEstablishedTable, EstablishedDomains } from "../../analysis/policy/established.ts";
import { HashTable } from "../../analysis/policy/hash_table.ts";
import { ListReplica, ListSync } from "../../lists/mod.ts";
import { KEYS } from "../../lists/state.ts";
import { loadTable, writeTable } from "../../lists/store.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { startFeedServer } from "../support/feed_server.ts";
import { majestic, sites } from "../support/rankings.ts";

const SITES = sites(2000);
const RENAMED = SITES.with(5, "newcomer.example");

function syncTest(name, test) {
  Deno.test(name, async () => {
    using kv = await Deno.openKv(":memory:");
    await using server = startFeedServer();
    const clock = { ms: Date.UTC(2026, 0, 1) }, now = () => new Date(clock.ms);
    const settings = { offline: false, establishedUrl: `${server.env.EMLSCOPE_NVD_FEEDS_URL}/ranks` };
    const wait = () => new Promise((resolve) => setTimeout(resolve, 5));
    const sync = new ListSync(kv, { settings, now, wait });
    const serve = (content) => server.files.set("/ranks", content);
    const rankOf = async (domain) => new EstablishedDomains(await loadTable(kv, "established")).rankOf(domain);
    serve(majestic(SITES));
    await test({ kv, server, clock, now, settings, sync, serve, rankOf });
  });
}

syncTest("the list is synced once a week, by one of two instances", async ({ sync, server, clock, rankOf }) => {
  assert.equal((await Promise.all([sync.run(), sync.run()])).flat().length, 1);
  assert.equal(await rankOf("site2000.example"), 10_000);
  clock.ms += 6 * DAY_MS;
  assert.deepEqual(await sync.run(), []);
  clock.ms += DAY_MS;
  await sync.run();
  assert.deepEqual(server.requests.map(({ status }) => status), [200, 304]);
});

syncTest("a sync writes only the buckets that changed", async ({ kv, sync, serve, rankOf }) => {
  const stamps = () => Array.fromAsync(kv.list({ prefix: KEYS.buckets("established") }), (item) => item.versionstamp);
  await sync.run();
  const newest = (await stamps()).sort().at(-1);
  serve(majestic(RENAMED));
  assert.equal((await sync.run({ force: true }))[0].changed, 2);
  assert.equal((await stamps()).filter((stamp) => stamp > newest).length, 2);
  assert.deepEqual([await rankOf("newcomer.example"), await rankOf("site6.example")], [1000, null]);
});

for (
  const [name, content, reason] of [
    ["cut", gzipSync(majestic(RENAMED)).subarray(0, 5000), /cut or damaged/],
    ["malformed", "<html>Try later</html>", /HTML/],
    ["short", majestic(RENAMED.slice(0, 1700)), /1700 domains would replace 2000/],
  ]
) {
  syncTest(`a ${name} download keeps the old list, and the source rests`, async ({ sync, serve, clock, rankOf }) => {
    await sync.run();
    serve(content);
    clock.ms += 7 * DAY_MS;
    assert.match((await sync.run())[0].error, reason);
    assert.match((await sync.status()).lists[0].failure.message, reason);
    assert.equal(await rankOf("site6.example"), 1000);
    serve(majestic(RENAMED));
    assert.deepEqual(await sync.run(), []);
    clock.ms += 6 * HOUR_MS;
    assert.equal((await sync.run())[0].error, null);
    assert.equal((await sync.status()).lists[0].failure, undefined);
  });
}

syncTest("readers see the old list until the last write", async ({ kv, sync, rankOf }) => {
  await sync.run();
  const seen = [];
  const lease = {
    async save(entries) {
      seen.push([await rankOf("site1.example"), await rankOf("other1.example")].join());
      for (const [key, value] of entries) await kv.set(key, value);
    },
  };
  const table = new HashTable(buildEstablishedTable(sites(2000, "other")));
  await writeTable(kv, { list: "established", table, lease });
  assert.deepEqual(seen, Array(17).fill("1000,"));
  assert.equal(await rankOf("other1.example"), 1000);
});

syncTest("a list whose manifest gives no length in bytes still opens", async ({ kv, sync, rankOf }) => {
  await sync.run();
  const { value: { date, digest, size, sides } } = await kv.get(KEYS.manifest("established"));
  await kv.set(KEYS.manifest("established"), { date, digest, size, sides });
  assert.equal(await rankOf("site2000.example"), 10_000);
});

syncTest("a damaged list is refused, and a sync mends it", async ({ kv, sync, rankOf }) => {
  await sync.run();
  const { value: { key } } = await kv.list({ prefix: KEYS.buckets("established") }).next();
  await kv.delete(key);
  await assert.rejects(loadTable(kv, "established"), /damaged/);
  assert.equal((await sync.run({ force: true }))[0].changed, 1);
  assert.equal(await rankOf("site1.example"), 1000);
});

syncTest("nothing is asked when offline, or when the source is off", async ({ kv, settings, server }) => {
  await assert.rejects(new ListSync(kv, { settings: { ...settings, offline: true } }).run(), /EMLSCOPE_OFFLINE/);
  assert.deepEqual(await new ListSync(kv, { settings: { ...settings, establishedUrl: null } }).run(), []);
  assert.deepEqual(server.requests, []);
});

syncTest("a replica loads each new list once, and keeps it over a damaged one", async (context) => {
  const { kv, sync, serve, clock, now } = context;
  const tables = [], errors = [];
  const replica = new ListReplica(kv, {
    now,
    onChange: ({ established }) => tables.push(established),
    onError: (e) => errors.push(e),
  });
  const later = () => (clock.ms += 5000, replica.catchUp());
  await later();
  await sync.run();
  await later();
  await later();
  serve(majestic(RENAMED));
  await sync.run({ force: true });
  await later();
  assert.deepEqual(tables.map((table) => new EstablishedDomains(table).rankOf("newcomer.example")), [null, 1000]);
  const { value: manifest } = await kv.get(KEYS.manifest("established"));
  await kv.set(KEYS.manifest("established"), { ...manifest, digest: "0".repeat(16) });
  await later();
  assert.equal(tables.length, 2);
  assert.match(errors.join(), /damaged/);
});
