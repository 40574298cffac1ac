import assert from "node:assert/strict";
import { nvdEnvelope, nvdItem, YEAR } from "../../support/feed_server.ts";
import { setUp } from "./set_up.ts";

const ITEMS = Array.from({ length: 45 }, (_, index) => nvdItem(`CVE-${YEAR}-${1000 + index}`));
const env = { EMLSCOPE_NVD_FEEDS_URL: "off", EMLSCOPE_KEV_URL: "off" };

function page({ searchParams }: URL, items = ITEMS): string {
  const startIndex = Number(searchParams.get("startIndex"));
  return nvdEnvelope(items.slice(startIndex, startIndex + 20), { startIndex, totalResults: items.length });
}

for (const total of [0, 20]) {
  Deno.test(`a total that falls to ${total} in mid-walk is a fault, and the walk goes on after it`, async () => {
    await using t = await setUp({ env });
    t.server.handlers.set("/api", (url) => new Response(page(url, t.asked("/api") ? ITEMS.slice(0, total) : ITEMS)));
    assert.deepEqual(await t.failures(), { nvd_api: `The API announced 45 records, and now ${total}` });
    assert.deepEqual([await t.store.refreshedAt(), (await t.sync.status()).cursor], [null, null]);
    t.server.handlers.set("/api", (url) => new Response(page(url)));
    assert.partialDeepStrictEqual((await t.sync.run({ force: true }))[0], { read: 25, error: null });
    assert.equal((await t.store.counts()).total, 45);
  });
}

Deno.test("one empty answer costs one more request", async () => {
  await using t = await setUp({ env });
  t.server.handlers.set("/api", (url) => new Response(page(url, t.asked("/api") === 1 ? [] : ITEMS)));
  assert.deepEqual(await t.failures(), {});
  assert.deepEqual([(await t.store.counts()).total, t.asked("/api")], [45, 4]);
});

Deno.test("a total that stays low for a day starts the walk again", async () => {
  await using t = await setUp({ env });
  t.server.handlers.set("/api", (url) => new Response(page(url, t.asked("/api") ? ITEMS.slice(15) : ITEMS)));
  assert.ok((await t.failures()).nvd_api);
  t.clock.aheadMs += 86_400_000;
  assert.deepEqual(await t.failures(), {});
  assert.equal((await t.store.counts()).total, 45);
});

for (
  const [name, answer] of [
    ["echoes the size asked", (url: URL) => new Response(page(url).replace(/(?<="resultsPerPage" : )\d+/, "2000"))],
    ["refuses the size asked", (url: URL) => {
      const headers = { message: "resultsPerPage parameter cannot exceed 20." };
      const isAllowed = url.searchParams.get("resultsPerPage") === "20";
      return isAllowed ? new Response(page(url)) : new Response(null, { status: 404, headers });
    }],
  ] as const
) {
  Deno.test(`smaller pages are read from an API that ${name}`, async () => {
    await using t = await setUp({ env });
    t.server.handlers.set("/api", answer);
    assert.deepEqual(await t.failures(), {});
    assert.equal((await t.store.counts()).total, 45);
  });
}
