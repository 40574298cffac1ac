import assert from "node:assert/strict";
import { KEYS } from "../../../cve/store/keys.ts";
import { CveStore } from "../../../cve/store/mod.ts";
import { SNAPSHOT_AFTER_CHANGES } from "../../../cve/store/replica.ts";
import { epssTable, sourceRecord } from "../record/samples.ts";

const idOf = (number) => `CVE-2026-${1000 + number}`;
const record = (number, product, fields = {}) =>
  sourceRecord({
    id: idOf(number),
    affected: [{ vendor: "acme", product, cpe: null, ranges: [{ to: "2", toInclusive: false }] }],
    ...fields,
  });

async function match(store, product) {
  await store.refresh();
  const { hasAllRanges, results } = await store.match([{ vendor: null, product, version: "1", form: "name" }]);
  return { hasAllRanges, ...results[0], ids: results[0].cves.map(({ id }) => id) };
}

Deno.test("matching follows changes, rejections and refills, on the writer and on another instance", async () => {
  using kv = await Deno.openKv(":memory:");
  using writer = new CveStore(kv), reader = new CveStore(kv);
  const onBoth = async (product, field, expected) => {
    for (const store of [writer, reader]) assert.deepEqual((await match(store, product))[field], expected);
  };
  await writer.upsert([record(0, "widget"), record(1, "widget"), record(2, "widget", { affected: undefined })]);
  await onBoth("widget", "ids", [1, 0].map(idOf));
  await onBoth("widget", "hasAllRanges", false);

  await writer.upsert([
    record(1, "gadget"),
    record(2, "widget", { cvss: { version: "3.1", score: 9.8, vector: null } }),
  ]);
  await onBoth("widget", "ids", [2, 0].map(idOf));
  await onBoth("widget", "hasAllRanges", true);
  await onBoth("widget", "highestSeverity", "critical");

  await writer.replaceEpss(epssTable([{ id: idOf(0), score: 0.5, percentile: 0.9 }]));
  await onBoth("widget", "ids", [0, 2].map(idOf));

  await writer.upsert([record(1, "gadget", { rejected: true })]);
  await onBoth("gadget", "status", "unknown_product");
});

Deno.test("a new instance matches from the snapshot and the journal, and scans only when the snapshot is damaged", async () => {
  using kv = await Deno.openKv(":memory:");
  using writer = new CveStore(kv);
  for (const product of ["gadget", "widget"]) {
    await writer.upsert(Array.from({ length: SNAPSHOT_AFTER_CHANGES }, (_, i) => record(i, product)));
    await writer.checkpoint();
  }
  await writer.upsert([record(0, "gadget")]);

  const listed = [], list = kv.list.bind(kv);
  kv.list = (selector, options) => (listed.push((selector.prefix ?? selector.start).join()), list(selector, options));
  const coldStart = async () => {
    using store = new CveStore(kv);
    listed.length = 0;
    await store.search({ sort: "recent", limit: 1 });
    assert.ok(!listed.some((key) => key.includes("products")));
    assert.equal((await match(store, "widget")).total, SNAPSHOT_AFTER_CHANGES - 1);
    assert.deepEqual((await match(store, "gadget")).ids, [idOf(0)]);
    return { hasScanned: listed.includes(KEYS.records.join()) };
  };
  assert.deepEqual(await coldStart(), { hasScanned: false });
  for (const side of [0, 1]) await kv.set(KEYS.chunk("products", side, 0), new Uint8Array(9));
  assert.deepEqual(await coldStart(), { hasScanned: true });
});
