import assert from "node:assert/strict";
import { MAX_ENRICHMENTS_IN_FLIGHT } from "../../cve/enricher.ts";
import { openCves } from "../../cve/mod.ts";
import { DAY_MS, HOUR_MS } from "../../time.ts";
import { OFFLINE_CVES } from "../support/app.ts";
import { ID, programCve, sourceRecord } from "./record/samples.ts";

const AMPLE_MS = 20_000;
const withSolution = () => Response.json(programCve({ cna: { solutions: [{ lang: "en", value: "Install 2.1." }] } }));

async function start(answer: () => Response | Promise<Response>, { offline = false, ids = [ID] } = {}) {
  const world = { asked: 0, timeMs: Date.UTC(2026, 9, 1) };
  const server = Deno.serve({ hostname: "127.0.0.1", port: 0, onListen() {} }, () => (world.asked++, answer()));
  const urls = { ...OFFLINE_CVES.urls, cveServices: `http://127.0.0.1:${server.addr.port}` };
  const kv = await Deno.openKv(":memory:");
  const cves = openCves(kv, { settings: { ...OFFLINE_CVES, offline, urls }, now: () => new Date(world.timeMs) });
  await cves.store.upsert(ids.map((id) => sourceRecord({ id })));
  return Object.assign(world, {
    cves,
    async solution(id = ID) {
      const result = await cves.lookup(id);
      assert.ok(result.kind === "found");
      return result.facts.mitigation.en;
    },
    settle: () => cves.enricher.settle(AMPLE_MS),
    async [Symbol.asyncDispose]() {
      cves.close();
      await server.shutdown();
      kv.close();
    },
  });
}

Deno.test("a lookup does not wait for the vendor's solution, and the next one has it", async () => {
  const gate = Promise.withResolvers<void>();
  await using t = await start(() => gate.promise.then(withSolution));
  assert.deepEqual([await t.solution(), await t.solution()], [undefined, undefined]);
  gate.resolve();
  await t.settle();
  assert.equal(await t.solution(), "Install 2.1.");
  await t.settle();
  assert.equal(t.asked, 1);
  t.timeMs += DAY_MS;
  await t.solution();
  await t.settle();
  assert.equal(t.asked, 2);
});

Deno.test("an answer of no use fails no lookup, and the id rests a quarter of an hour", async () => {
  await using t = await start(() => new Response("<html>"));
  for (const [passedMs, asked] of [[0, 1], [HOUR_MS / 8, 1], [HOUR_MS / 8, 2]]) {
    t.timeMs += passedMs;
    assert.equal(await t.solution(), undefined);
    await t.settle();
    assert.equal(t.asked, asked);
  }
});

Deno.test("enrichments in flight are bounded", async () => {
  const gate = Promise.withResolvers<void>(), ids = Array.from({ length: 9 }, (_, i) => `CVE-2026-${1000 + i}`);
  await using t = await start(() => gate.promise.then(withSolution), { ids });
  for (const id of ids) await t.solution(id);
  gate.resolve();
  await t.settle();
  assert.equal(t.asked, MAX_ENRICHMENTS_IN_FLIGHT);
});

Deno.test("closing hangs up on an enrichment", async () => {
  const arrived = Promise.withResolvers<void>(), hungUp = Promise.withResolvers<void>();
  await using t = await start(() => {
    arrived.resolve();
    return new Response(
      new ReadableStream({ start: (out) => out.enqueue(Uint8Array.of(123)), cancel: hungUp.resolve }),
    );
  });
  await t.solution();
  await arrived.promise;
  t.cves.close();
  await Promise.all([hungUp.promise, t.settle()]);
  assert.equal(t.asked, 1);
});

Deno.test("offline, no record is enriched", async () => {
  await using t = await start(withSolution, { offline: true });
  await t.solution();
  await t.settle();
  assert.equal(t.asked, 0);
});
