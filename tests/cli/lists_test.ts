import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { startFeedServer } from "../support/feed_server.ts";
import { mail } from "../support/mail.ts";
import { createKey, runCommand, startServer, tempDatabase } from "../support/process.ts";
import { majestic, sites, tranco } from "../support/rankings.ts";

const jsonOf = async (args, env) => JSON.parse((await runCommand([...args, "--json"], env)).stdout);

Deno.test("analyze creates no database, and uses the list that lists import stored", async () => {
  await using temp = await tempDatabase();
  const [message, ranks] = ["a.eml", "ranks.csv"].map((name) => join(temp.folder, name));
  await Deno.writeTextFile(message, mail());
  assert.equal((await jsonOf(["analyze", message], temp.env)).engine.lists.established, null);
  assert.equal(existsSync(temp.env.EMLSCOPE_KV), false);

  await Deno.writeTextFile(ranks, tranco([...sites(30), "co.uk"]));
  const [result] = await jsonOf(["lists", "import", ranks, "--as", "established"], temp.env);
  assert.deepEqual([result.entries, result.read, result.skipped, result.error], [30, 31, 1, null]);
  const refused = await runCommand(["lists", "import", message, "--as", "established"], temp.env);
  assert.equal(refused.code, 1);
  assert.match(refused.stderr, /Nothing was imported.*cannot be read/);

  const { lists: [{ entries, date, digest }] } = await jsonOf(["lists", "status"], temp.env);
  assert.equal(entries, 30);
  assert.deepEqual((await jsonOf(["analyze", message], temp.env)).engine.lists.established, { date, digest });
});

Deno.test("a server follows a list that another process syncs, and syncs only when it may", async () => {
  await using temp = await tempDatabase();
  await using feeds = startFeedServer();
  feeds.files.set("/ranks", majestic(sites(30)));
  const env = { ...feeds.env, ...temp.env, EMLSCOPE_ESTABLISHED_URL: `${feeds.env.EMLSCOPE_NVD_FEEDS_URL}/ranks` };
  const headers = { Authorization: `Bearer ${(await createKey(env, ["--per-minute", "1000"])).key}` };
  async function listOf(server) {
    const request = { method: "POST", headers: { ...headers, "Content-Type": "message/rfc822" }, body: mail() };
    return (await (await fetch(`${server.url}/v1/eml/analyze`, request)).json()).engine.lists.established;
  }
  await using follower = await startServer({ ...env, EMLSCOPE_SYNC: "off" });
  assert.equal(await listOf(follower), null);
  assert.deepEqual(feeds.requests, []);

  await using _syncing = await startServer(env);
  let list = null;
  for (let tries = 0; tries < 300 && !(list = await listOf(follower)); tries++) await sleep(100);
  assert.equal(list.digest, (await jsonOf(["lists", "status"], env)).lists[0].digest);

  feeds.files.delete("/ranks");
  const { code, stderr } = await runCommand(["lists", "sync"], env);
  assert.equal(code, 1);
  assert.match(stderr, /error: established: .*404/);
});

Deno.test("analyze uses a block list from its import to its removal", async () => {
  await using temp = await tempDatabase();
  const [message, hosts] = ["a.eml", "hosts"].map((name) => join(temp.folder, name));
  await Deno.writeTextFile(message, mail());
  await Deno.writeTextFile(hosts, "0.0.0.0 bad.example\n0.0.0.0 gmail.com\n");
  const load = ["lists", "import", hosts, "--as", "blocked"];
  assert.match((await runCommand(load, temp.env)).stderr, /needs --name/);
  assert.match((await runCommand([...load, "--name", "<b>"], temp.env)).stderr, /letters, digits/);
  const [result] = await jsonOf([...load, "--name", "Our list"], temp.env);
  assert.deepEqual([result.list, result.entries, result.skipped], ["Our list", 1, 1]);

  const { lists: [, { date, digest }] } = await jsonOf(["lists", "status"], temp.env);
  const used = async () => (await jsonOf(["analyze", message], temp.env)).engine.lists.blocked;
  assert.deepEqual(await used(), [{ name: "Our list", date, digest }]);
  assert.deepEqual(await jsonOf(["lists", "remove", "Our list"], temp.env), { list: "Our list", entries: 1 });
  assert.deepEqual(await used(), []);
  assert.equal((await runCommand(["lists", "remove", "Our list"], temp.env)).code, 1);
});

Deno.test("a server syncs the lists of EMLSCOPE_BLOCKLIST_URLS, and uses them", async () => {
  await using temp = await tempDatabase();
  await using feeds = startFeedServer();
  feeds.files.set("/list/", "bad.example\n");
  const origin = feeds.env.EMLSCOPE_NVD_FEEDS_URL;
  const env = { ...feeds.env, ...temp.env, EMLSCOPE_BLOCKLIST_URLS: `gone=${origin}/x, feed=${origin}/list/?key=a=b` };
  const { key } = await createKey(env, ["--per-minute", "1000"]);
  const headers = { Authorization: `Bearer ${key}`, "Content-Type": "message/rfc822" };
  await using server = await startServer(env);
  let blocked = [];
  for (let tries = 0; tries < 300 && blocked.length === 0; tries++, await sleep(100)) {
    const response = await fetch(`${server.url}/v1/eml/analyze`, { method: "POST", headers, body: mail() });
    blocked = (await response.json()).engine.lists.blocked;
  }
  assert.deepEqual(blocked.map(({ name }) => name), ["feed"]);
});
