import assert from "node:assert/strict";
import { readSettings } from "../../../cli/settings.ts";
import { STATE_KEY } from "../../../cve/sync/state.ts";
import { DAY_MS, HOUR_MS } from "../../../time.ts";
import { FRESH_ID, kevFile, NEW_ID, nvdEnvelope, nvdItem, OLD_ID, YEAR } from "../../support/feed_server.ts";
import { setUp } from "./set_up.ts";

const refused = () => new Response("<html>", { status: 403 });
const NO_API = { EMLSCOPE_NVD_API_URL: "off" };

function listed(id: string, cisaExploitAdd = "2024-03-01") {
  const copy = { cisaActionDue: "2024-03-22", cisaRequiredAction: "Update.", cisaVulnerabilityName: "Widget Flaw" };
  return nvdItem(id, { cisaExploitAdd, ...copy });
}

for (
  const [env, expected] of [
    [{}, "https://raw.githubusercontent.com/cisagov/kev-data/develop/known_exploited_vulnerabilities.json"],
    [{ EMLSCOPE_KEV_MIRROR_URL: "off" }, null],
    [{ EMLSCOPE_KEV_URL: "off" }, null],
    [{ EMLSCOPE_KEV_URL: "https://own.example/kev" }, null],
    [{ EMLSCOPE_KEV_URL: "off", EMLSCOPE_KEV_MIRROR_URL: "https://own.example/b" }, "https://own.example/b"],
  ] as const
) {
  Deno.test(`the KEV mirror under ${JSON.stringify(env)}`, () => {
    assert.equal(readSettings({ EMLSCOPE_KV: ":memory:", ...env }).cve.urls.kevMirror, expected);
  });
}

Deno.test("the mirror stands in for CISA with no wait, and only while CISA fails", async () => {
  await using t = await setUp({ hasMirror: true });
  t.server.handlers.set("/kev", refused);
  t.server.files.set("/mirror", kevFile([NEW_ID]));
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual([t.clock.aheadMs, (await t.sync.status()).kevOrigin], [0, "mirror"]);
  assert.equal((await t.store.get(NEW_ID))!.kev?.ransomware, true);
  t.server.handlers.clear();
  await t.failures();
  assert.deepEqual([t.asked("/mirror"), (await t.sync.status()).kevOrigin], [1, "cisa"]);
  assert.equal((await t.store.get(NEW_ID))!.kev, null);
});

Deno.test("a mirror that lags does not replace a later catalogue", async () => {
  await using t = await setUp({ hasMirror: true, env: NO_API });
  t.server.files.set("/kev", kevFile([OLD_ID], { dateReleased: "2024-03-02T10:00:00.1234Z" }));
  t.server.files.set("/mirror", kevFile([NEW_ID], { dateReleased: "2024-03-01T10:00:00.1234Z" }));
  await t.failures();
  t.server.handlers.set("/kev", refused);
  assert.match((await t.failures()).kev, /403\. The mirror: The catalogue is older/);
  assert.ok((await t.store.get(OLD_ID))!.kev);
});

Deno.test("with no catalogue, the feeds' cisaExploitAdd counts until one answers", async () => {
  await using t = await setUp({ hasMirror: true, env: NO_API });
  t.server.setFeed(YEAR, [listed(NEW_ID)]);
  t.server.handlers.set("/kev", refused);
  assert.deepEqual(Object.keys(await t.failures()), ["kev"]);
  assert.partialDeepStrictEqual((await t.store.get(NEW_ID))!.kev, {
    name: "Widget Flaw",
    dateAdded: "2024-03-01",
    dueDate: "2024-03-22",
    requiredAction: "Update.",
    ransomware: false,
  });
  assert.equal((await t.sync.status()).kevOrigin, "nvd");
  t.server.handlers.clear();
  await t.failures();
  assert.equal((await t.store.get(NEW_ID))!.kev, null);
});

Deno.test("NVD adds only what the stored catalogue is too old to list, and is asked once a day", async () => {
  await using t = await setUp();
  t.server.files.set("/kev", kevFile([OLD_ID], { dateReleased: "2024-02-10T10:00:00Z" }));
  const items = [listed(OLD_ID), listed(NEW_ID, "2024-01-01"), listed(FRESH_ID)];
  t.server.setFeed("modified", items);
  t.server.handlers.set("/api", ({ search, searchParams }) => {
    const startIndex = Number(searchParams.get("startIndex"));
    const page = search.endsWith("&hasKev") ? [items[startIndex]] : [];
    return new Response(nvdEnvelope(page, { startIndex, totalResults: 3 * page.length }));
  });
  const ransomware = () => Promise.all(items.map(async ({ cve }) => (await t.store.get(cve.id))!.kev?.ransomware));
  await t.sync.run();
  assert.deepEqual(await ransomware(), [true, undefined, undefined]);

  t.server.handlers.set("/kev", refused);
  for (const _ of [1, 2]) {
    t.clock.aheadMs += HOUR_MS;
    await t.sync.run();
  }
  assert.deepEqual([await ransomware(), t.asked("/api")], [[true, undefined, false], 3]);

  // The catalogue has not changed, and must be read all the same.
  t.server.handlers.delete("/kev");
  t.clock.aheadMs += DAY_MS / 2;
  await t.sync.run();
  assert.deepEqual(await ransomware(), [true, undefined, undefined]);
});

Deno.test("a source that hangs delays no other", async () => {
  await using t = await setUp();
  t.server.handlers.set("/kev", () => new Response(new ReadableStream()));
  const stop = new AbortController(), waiting = new Set(["nvd_modified", "nvd_years", "epss", "poc"]);
  function onProgress(message: string): void {
    if (waiting.delete(message.replace(": done", "")) && waiting.size === 0) stop.abort(new Error("All done"));
  }
  await assert.rejects(t.sync.run({ signal: stop.signal, onProgress }), /All done/);
  assert.equal(t.asked("/kev"), 1);
  assert.ok((await t.store.get(OLD_ID))!.epss);
});

Deno.test("a KEV table of unknown origin is read anew, whatever its ETag", async () => {
  await using t = await setUp({ env: NO_API });
  await t.failures();
  const { value: { kev: _, ...format1 } } = await t.kv.get(STATE_KEY);
  await t.kv.set(STATE_KEY, format1);
  for (const status of [200, 304]) {
    await t.failures();
    assert.equal(t.server.requests.findLast(({ path }) => path === "/kev")!.status, status);
  }
});
