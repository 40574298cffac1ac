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
