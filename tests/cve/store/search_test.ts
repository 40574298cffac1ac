import assert from "node:assert/strict";
import { CVE_SORTS } from "../../../cve/mod.ts";
import { readKevEntry } from "../../../cve/sources/kev.ts";
import { readBlob, writeBlob } from "../../../cve/store/blobs.ts";
import { KEYS } from "../../../cve/store/keys.ts";
import { CveStore } from "../../../cve/store/mod.ts";
import { SNAPSHOT_AFTER_CHANGES } from "../../../cve/store/replica.ts";
import { idToNumber } from "../../../cve/record/id.ts";
import { sourceRecord } from "../record/samples.ts";

const NOON = Date.parse("2026-10-06T12:00:00Z");
const idOf = (number) => `CVE-2026-${1000 + number}`;
const record = (number, text = "A flaw", fields = {}) =>
  sourceRecord({ id: idOf(number), description: { en: text }, ...fields });
const entry = (number, fields = {}) =>
  readKevEntry(idOf(number), {
    vendorProject: "Acme",
    product: "Gate",
    vulnerabilityName: "Acme Gatecrash",
    shortDescription: "The latch slips.",
    dateAdded: "2026-09-20",
    dueDate: "2026-10-11",
    cwes: ["CWE-79", "none"],
    ...fields,
  });
const find = async (store, query) =>
  (await store.search({ sort: "recent", limit: 9, ...query })).records.map(({ id }) => id.slice(9) - 1000);

function storeTest(name, test) {
  Deno.test(name, async () => {
    using kv = await Deno.openKv(":memory:");
    const clock = { ms: NOON }, stores = [];
    const open = () => stores[stores.push(new CveStore(kv, { now: () => new Date(clock.ms) })) - 1];
    try {
      await test({ kv, clock, open, store: open() });
    } finally {
      for (const store of stores) store.close();
    }
  });
}

storeTest("a KEV entry is a stub until a record comes, or it leaves", async ({ store, open }) => {
  await store.upsert([record(3, "Withdrawn", { rejected: true })]);
  await store.replaceKev([entry(1), entry(2), entry(3)]);
  assert.partialDeepStrictEqual(await store.get(idOf(1)), {
    isStub: true,
    description: { en: "The latch slips." },
    products: ["Acme Gate"],
    cwe: ["CWE-79"],
    kev: { name: "Acme Gatecrash", dateAdded: "2026-09-20", dueDate: "2026-10-11" },
  });
  for (const query of [{ q: "latch" }, { cwes: ["CWE-79"] }, { vendor: "acme", product: "gate" }, { kev: true }]) {
    assert.deepEqual(await find(store, query), [2, 1]);
  }
  assert.deepEqual(await find(store, { product: "fence" }), []);
  assert.partialDeepStrictEqual(await open().counts(), { total: 2, kev: 2 });

  await store.upsert([record(1)]);
  assert.deepEqual([await find(store, { q: "latch" }), (await store.get(idOf(1))).isStub], [[2], undefined]);
  await store.replaceKev([]);
  assert.deepEqual([await find(store, {}), await store.get(idOf(2)), (await store.counts()).total], [[1], null, 1]);
  await store.replaceKev([entry(2)]);
  assert.deepEqual(await find(store, { q: "latch" }), [2]);
});

storeTest("KEV's name is searched as it is now", async ({ store }) => {
  await store.upsert([record(1)]);
  await store.replaceKev([entry(1)]);
  assert.deepEqual(await find(store, { q: "flaw gatecr" }), [1]);
  await store.replaceKev([entry(1, { vulnerabilityName: "Doorbell" })]);
  assert.deepEqual([await find(store, { q: "gatecrash" }), await find(store, { q: "doorbell" })], [[], [1]]);
});

storeTest("a change is a new record, or a KEV entry that comes, differs or goes", async ({ store, open, clock }) => {
  const changedBy = async (write) => {
    clock.ms += 60_000;
    await write();
    const found = await find(store, { changedSince: clock.ms });
    assert.deepEqual(await find(open(), { changedSince: clock.ms }), found);
    for (const number of found) assert.equal((await store.get(idOf(number))).changedAt, clock.ms);
    return found;
  };
  assert.deepEqual(await changedBy(() => store.upsert([record(1), record(2), record(3)])), [3, 2, 1]);
  assert.deepEqual(await changedBy(() => store.upsert([record(1), record(2, "Reworded")])), [2]);
  assert.deepEqual(await changedBy(() => store.replaceKev([entry(1), entry(3)])), [3, 1]);
  assert.deepEqual(await changedBy(() => store.replaceKev([entry(1), entry(3)])), []);
  assert.deepEqual(await changedBy(() => store.replaceKev([entry(1), entry(3, { dueDate: "2026-12-01" })])), [3]);
  assert.deepEqual(await changedBy(() => store.replaceKev([entry(3, { dueDate: "2026-12-01" })])), [1]);
  assert.deepEqual(await find(store, { sort: "changed" }), [1, 3, 2]);
});

storeTest("a format 1 KEV table serves, and gaining its details is no change", async ({ store, kv, clock }) => {
  const old = [1, 2].map((n) => [idToNumber(idOf(n)), { id: idOf(n), ransomware: false, requiredAction: null }]);
  await writeBlob(kv, { name: "kev", value: old });
  assert.deepEqual(await find(store, { kev: true }), [2, 1]);
  assert.equal((await store.search({ kevAddedSince: 0, sort: "recent", limit: 1 })).caveats.length, 1);
  await store.replaceKev([entry(1), entry(2, { knownRansomwareCampaignUse: "Known" })]);
  assert.deepEqual(await find(store, { changedSince: clock.ms }), [2]);
  assert.deepEqual(await find(store, { kevAddedSince: Date.parse("2026-09-20") }), [2, 1]);
});

storeTest("a dotted version is one token", async ({ store }) => {
  const texts = ["in v2.14.1.", "in 1.14.2", "in 2.14.10", "in 2.140", "in 2.14.1k", "in 2.14-beta9"];
  await store.upsert(texts.map((text, i) => record(i, text)));
  const cases = { "2.14.1": [4, 0], "V2.14": [5, 4, 2, 0], "2.14.1k in": [4], "2.14-beta9": [5], "14 1": [1, 0] };
  for (const [q, expected] of Object.entries(cases)) assert.deepEqual(await find(store, { q }), expected, q);
});

storeTest("an exact id comes first in every sort, and once", async ({ store, clock }) => {
  await store.upsert([record(1, "A flaw", { publishedAt: 1 })]);
  clock.ms++;
  await store.upsert([9010, 9011].map((number) => record(number)));
  for (const sort of CVE_SORTS) {
    const ids = [];
    let after = undefined;
    while (after !== null) {
      const page = await store.search({ q: "2026-1001", sort, limit: 1, after });
      ids.push(page.records[0].id);
      after = page.next;
    }
    assert.deepEqual(ids, ["CVE-2026-1001", "CVE-2026-10011", "CVE-2026-10010"], sort);
  }
});

storeTest("a snapshot with no change times serves at once, and gains them", async ({ store, open, kv, clock }) => {
  await store.upsert(Array.from({ length: SNAPSHOT_AFTER_CHANGES }, (_, i) => record(i + 2)));
  clock.ms++;
  await store.upsert([record(1, "Up to 2.14.1")]);
  await store.checkpoint();
  const manifest = (await kv.get(KEYS.manifest("index"))).value, saved = await readBlob(kv, "index", manifest);
  delete saved.hasChangeTimes,
    delete saved.columns.changedAt,
    delete saved.flags.stub,
    delete saved.flags.wholeVersions;
  await writeBlob(kv, { name: "index", value: saved, meta: manifest.meta });

  let scans = 0;
  const list = kv.list.bind(kv);
  kv.list = (selector, options) => (scans += Number(selector.prefix?.[1] === "record"), list(selector, options));
  const upgraded = open();
  assert.deepEqual([await find(upgraded, { q: "2.14.1" }), scans], [[1], 0]);
  assert.deepEqual(await find(upgraded, { changedSince: clock.ms }), [1]);
  assert.ok(scans > 0);
  await upgraded.checkpoint();
  scans = 0;
  assert.deepEqual([await find(open(), { sort: "changed", limit: 1 }), scans], [[1], 0]);
});

storeTest("a version beside a product is judged by the product's ranges", async ({ store }) => {
  const gate = (...ranges) => ({
    affected: [{ vendor: "acme", product: "gate_keeper", cpe: "cpe:2.3:a:acme:gate_keeper", ranges }],
  });
  await store.upsert([
    record(1, "An overflow", gate({ from: "3.0", fromInclusive: true, to: "3.0.10", toInclusive: false })),
    record(2, "Gate Keeper before 3.0.7", gate({ to: "3.0.7", toInclusive: false })),
    record(3, "Fence bundles Gate Keeper 3.0.7", { affected: [] }),
    record(4, "Fence 3.0.7", { affected: [] }),
  ]);
  const cpe = "cpe:2.3:a:acme:gate_keeper";
  const cases = [
    [{ q: "gate keeper 3.0.7" }, [3, 1]],
    [{ q: "3.0.7 Acme gate-keeper" }, [1]],
    [{ q: "overflow gate keeper version 3.0.6" }, [1]],
    [{ q: "gate keeper 3.0.10" }, []],
    [{ q: "fence 3.0.7" }, [4, 3]],
    [{ q: `${cpe}:3.0.7:*:*:*:*:*:*:*` }, [1]],
    [{ q: `before ${cpe}` }, [2]],
    [{ cpe, version: "2.0" }, [2]],
    [{ vendor: "Acme" }, [2, 1]],
    [{ product: "Gate Keeper", version: "3.0.7" }, [1]],
    [{ vendor: "other", product: "Gate Keeper" }, []],
  ];
  for (const [query, expected] of cases) assert.deepEqual(await find(store, query), expected, JSON.stringify(query));

  await store.replaceKev([entry(6, { product: "Gate Keeper" })]);
  assert.deepEqual(await find(store, { q: "acme gate keeper 3.0.7" }), [1, 6]);

  const caveats = async () =>
    (await store.search({ product: "gate keeper", version: "9.0", sort: "recent", limit: 1 })).caveats;
  assert.deepEqual(await caveats(), []);
  await store.upsert([record(5, "Stored with no ranges")]);
  assert.match((await caveats())[0].en, /no version ranges/);
});

storeTest("what a search has shown follows KEV, and the record that replaces a stub", async ({ store, open }) => {
  const other = open();
  async function shown() {
    await store.refresh();
    const [{ isStub = false, kev }] = (await store.search({ sort: "recent", limit: 1 })).records;
    return [isStub, kev?.dueDate];
  }
  await other.replaceKev([entry(1)]);
  assert.deepEqual(await shown(), [true, "2026-10-11"]);
  await other.replaceKev([entry(1, { dueDate: "2026-12-01" })]);
  assert.deepEqual(await shown(), [true, "2026-12-01"]);
  await other.upsert([record(1)]);
  assert.deepEqual(await shown(), [false, "2026-12-01"]);
  await other.replaceKev([]);
  assert.deepEqual(await shown(), [false, undefined]);
});
