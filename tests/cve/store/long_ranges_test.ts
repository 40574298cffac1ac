import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { fitRecord } from "../../../cve/sources/fit_record.ts";
import { CveStore } from "../../../cve/store/mod.ts";
import { scanWhole } from "../../../cve/store/records.ts";
import { ID, sourceRecord } from "../record/samples.ts";

/** Versions that hardly compress. */
function product(name: string, count: number) {
  const version = (index: number) => `1.${createHash("sha1").update(name + index).digest().readUIntBE(0, 6)}`;
  return {
    vendor: "acme",
    product: name,
    cpe: null,
    ranges: Array.from({ length: count }, (_, i) => ({ version: version(i) })),
  };
}

async function countParts(kv: Deno.Kv): Promise<number> {
  return (await Array.fromAsync(kv.list({ prefix: ["cve", "ranges"] }))).length;
}

Deno.test("long ranges are stored whole, apart from what a search reads, and leave no part behind", async () => {
  using kv = await Deno.openKv(":memory:");
  using store = new CveStore(kv);
  const [gate, door] = [product("gate", 25_000), product("door", 25_000)];
  const records = [
    fitRecord(sourceRecord({ affected: [gate] })),
    fitRecord(sourceRecord({ origin: "program", affected: [door] })),
  ];
  assert.equal((await store.upsert(records)).written, 1);
  assert.deepEqual((await store.get(ID)).affected, [gate, door]);
  assert.deepEqual((await Array.fromAsync(scanWhole(kv)))[0][0].program.affected, [door]);
  assert.equal((await store.upsert(records)).unchanged, 2);
  assert.ok(await countParts(kv) > 4);
  assert.ok(JSON.stringify((await kv.get(["cve", "record", ID])).value).length < 1000);

  await store.upsert(records.map((record) => ({ ...record, affected: [product("gate", 1)] })));
  assert.deepEqual((await store.get(ID)).affected, [product("gate", 1)]);
  assert.equal(await countParts(kv), 0);
});

Deno.test("many records with long ranges are spread over commits", async () => {
  using kv = await Deno.openKv(":memory:");
  using store = new CveStore(kv);
  const affected = [product("gate", 25_000)];
  const records = Array.from({ length: 6 }, (_, index) => sourceRecord({ id: `CVE-2026-100${index}`, affected }));
  assert.deepEqual(await store.upsert(records), { written: 6, unchanged: 0, skipped: 0 });
});

Deno.test("a product whose ranges fit in no commit stays, with every version possible", () => {
  const { affected } = fitRecord(sourceRecord({ affected: [product("gate", 50_000), product("door", 3)] }));
  assert.deepEqual(affected, [{ ...product("gate", 0), ranges: [{}] }, product("door", 3)]);
});
