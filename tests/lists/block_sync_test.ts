import assert from "node:assert/strict";
import { BlockLists } from "../../analysis/policy/mod.ts";
import { ListReplica, ListSync, MAX_BLOCK_LISTS, MAX_BLOCKED_ENTRIES } from "../../lists/mod.ts";
import { KEYS } from "../../lists/state.ts";
import { HOUR_MS } from "../../time.ts";
import { startFeedServer } from "../support/feed_server.ts";
import { sites } from "../support/rankings.ts";

const TOKEN = "s3cret-token";
const FEED = `${sites(2000).join("\n")}\n`;

function blockTest(name, test) {
  Deno.test(name, async () => {
    using kv = await Deno.openKv(":memory:");
    await using server = startFeedServer();
    const clock = { ms: Date.UTC(2026, 0, 1) }, now = () => new Date(clock.ms);
    const syncOf = (names, wait = () => new Promise((resolve) => setTimeout(resolve, 5))) => {
      const urls = names.map((list) => [list, `${server.env.EMLSCOPE_NVD_FEEDS_URL}/${list}?key=${TOKEN}`]);
      return new ListSync(kv, { settings: { establishedUrl: null, blockListUrls: new Map(urls) }, now, wait });
    };
    let lists = {};
    const errors = [];
    const replica = new ListReplica(kv, { onChange: (all) => lists = all, onError: (_, list) => errors.push(list) });
    const listOf = async (host) => (await replica.load(), new BlockLists(lists.blocked).listOf("domain", host));
    server.files.set("/feed", FEED).set("/own", "bad.example\nhttp://share.example/a\n");
    await test({ kv, server, clock, syncOf, sync: syncOf(["feed", "own"]), listOf, errors });
  });
}

blockTest("block lists are synced hourly, by one of two instances", async ({ sync, server, clock, listOf }) => {
  const results = (await Promise.all([sync.run(), sync.run()])).flat();
  assert.deepEqual(results.map(({ list, entries }) => `${list} ${entries}`).sort(), ["feed 2000", "own 2"]);
  assert.deepEqual([await listOf("site7.example"), await listOf("bad.example")], ["feed", "own"]);
  clock.ms += HOUR_MS / 2;
  assert.deepEqual(await sync.run(), []);
  clock.ms += HOUR_MS / 2;
  server.files.set("/own", "worse.example\n");
  await sync.run();
  assert.deepEqual([await listOf("bad.example"), await listOf("worse.example")], [null, "own"]);
  assert.deepEqual(server.requests.map(({ status }) => status).sort(), [200, 200, 200, 304]);
});

for (
  const [name, answer, reason] of [
    ["a download cut within a value", () => new Response(FEED.slice(0, -3)), /partial/],
    ["a download cut between lines", () => new Response(`${sites(900).join("\n")}\n`), /900 entries would replace/],
    ["an empty download", () => new Response(""), /empty/],
    ["an error that repeats the token", () => new Response(`Unknown key ${TOKEN}`), /cannot be read/],
    ["a refusal that repeats it", () => new Response(null, { status: 500, headers: { message: TOKEN } }), /HTTP 500/],
  ]
) {
  blockTest(`${name} keeps the old block list`, async ({ sync, server, listOf }) => {
    await sync.run();
    server.handlers.set("/feed", answer);
    const said = [], results = await sync.run({ force: true, onProgress: (line) => said.push(line) });
    assert.match(results[0].error, reason);
    assert.equal(results[1].error, null);
    assert.equal(await listOf("site2000.example"), "feed");
    assert.equal(JSON.stringify([said, results, await sync.status()]).includes(TOKEN), false);
  });
}

blockTest("a list is stored while another waits to try again", async ({ syncOf, server, listOf }) => {
  server.handlers.set("/feed", () => new Response(null, { status: 503 }));
  const pause = Promise.withResolvers(), run = syncOf(["feed", "own"], () => pause.promise).run();
  for (let tries = 0; tries < 1000 && !await listOf("bad.example"); tries++) {
    await new Promise((go) => setTimeout(go, 10));
  }
  const found = await listOf("bad.example");
  pause.resolve();
  assert.deepEqual([found, (await run)[0].error], ["own", "The source answered HTTP 503"]);
});

blockTest("a list that loses its source stays until it is removed", async ({ kv, sync, syncOf, listOf }) => {
  await sync.run();
  const later = syncOf(["own"]);
  await later.run({ force: true });
  const shown = (await later.status()).lists.map(({ list, isEnabled }) => `${list} ${isEnabled}`);
  assert.deepEqual(shown, ["established false", "feed false", "own true"]);
  assert.equal(await listOf("site7.example"), "feed");
  assert.deepEqual([await later.remove("feed"), await later.remove("feed")], [2000, null]);
  assert.deepEqual([await listOf("site7.example"), await listOf("bad.example")], [null, "own"]);
  assert.deepEqual(await Array.fromAsync(kv.list({ prefix: KEYS.buckets("blocked:feed") })), []);
});

blockTest("a damaged list is told of once, and the others are still followed", async ({ kv, sync, listOf, errors }) => {
  await sync.run();
  await kv.delete((await kv.list({ prefix: KEYS.buckets("blocked:feed") }).next()).value.key);
  assert.deepEqual([await listOf("site7.example"), await listOf("bad.example"), errors], [null, "own", ["feed"]]);
});

blockTest("the limits hold for all block lists together", async ({ kv, sync }) => {
  await kv.set(KEYS.manifest("blocked:large"), { size: MAX_BLOCKED_ENTRIES - 2 });
  const [feed, own] = await sync.run();
  assert.match(feed.error, /the limit is 1000000/);
  assert.equal(own.entries, 2);
  for (let at = 2; at < MAX_BLOCK_LISTS; at++) await kv.set(KEYS.manifest(`blocked:${at}`), { size: 0 });
  assert.deepEqual((await sync.run({ force: true })).map(({ error }) => error), [
    "There are 16 block lists already, which is the limit",
    null,
  ]);
});
