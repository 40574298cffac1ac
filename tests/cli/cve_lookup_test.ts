import assert from "node:assert/strict";
import { join } from "node:path";
import { ID, programCve } from "../cve/record/samples.ts";
import { nvdItem, startFeedServer } from "../support/feed_server.ts";
import { runCommand, tempDatabase } from "../support/process.ts";

Deno.test("cve search and cve show read the stored records", async () => {
  await using database = await tempDatabase();
  const run = (...args) => runCommand(["cve", ...args], database.env);
  const feed = join(database.folder, "feed.jsonl");
  const { cve } = nvdItem("CVE-2026-1001");
  await Deno.writeTextFile(
    feed,
    JSON.stringify({ ...cve, descriptions: [{ lang: "en", value: "Gadget \x1b[2J flaw" }] }),
  );
  assert.equal((await run("import", feed)).code, 0);
  const [table, none, json, shown, absent, changed, bare] = await Promise.all([
    run("search", "gadget"),
    run("search", "gadget", "--kev"),
    run("search", "--json"),
    run("show", "cve-2026-1001"),
    run("show", "CVE-2026-9999"),
    run("search", "--changed-since", "1h", "--sort", "changed"),
    run("search", "--version", "1.0"),
  ]);
  for (const { stdout } of [table, shown]) {
    assert.ok(/CVE-2026-1001[^]*Gadget/.test(stdout) && !stdout.includes("\x1b"));
  }
  assert.match(changed.stdout, /changed[^]*CVE-2026-1001/i);
  assert.deepEqual([bare.code, /--version needs product/.test(bare.stderr)], [1, true]);
  assert.match(none.stdout, /No record matches/);
  assert.equal(JSON.parse(json.stdout)[0].id, "CVE-2026-1001");
  assert.deepEqual([absent.code, /not stored/.test(absent.stderr)], [1, true]);
});

Deno.test("cve show keeps what the CVE Program adds, and ends cleanly when that never answers", async () => {
  await using database = await tempDatabase();
  await using server = startFeedServer();
  const env = { ...database.env, ...server.env, EMLSCOPE_CVE_SERVICES_URL: server.origin };
  const feed = join(database.folder, "feed.jsonl");
  await Deno.writeTextFile(feed, JSON.stringify(nvdItem(ID).cve));
  await runCommand(["cve", "import", feed], env);
  const show = () => runCommand(["cve", "show", ID, "--lang", "en"], env);
  server.handlers.set(`/${ID}`, () => new Response(new ReadableStream()));
  assert.partialDeepStrictEqual(await show(), { code: 0, stderr: "" });
  const cna = { solutions: [{ lang: "en", value: "Install 2.1." }] };
  server.handlers.set(`/${ID}`, () => Response.json(programCve({ cna })));
  assert.doesNotMatch((await show()).stdout, /Install 2\.1/);
  assert.match((await show()).stdout, /Install 2\.1/);
  assert.match((await runCommand(["cve", "show", ID, "--lang", "fr"], env)).stdout, /anglais[^]*Install 2\.1/);
});
