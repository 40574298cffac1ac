import assert from "node:assert/strict";
import { KEYS } from "../../../cve/store/keys.ts";
import { CveStore } from "../../../cve/store/mod.ts";
import { SNAPSHOT_AFTER_CHANGES } from "../../../cve/store/replica.ts";
import { seededRandom } from "../../support/random.ts";
import { epssTable, sourceRecord } from "../record/samples.ts";
import { ReferenceSearch } from "./reference_search.ts";

const NOON = Date.parse("2026-10-06T12:00:00Z");
const DAY = 86_400_000;

function record(number, fields = {}) {
  return sourceRecord({
    id: `CVE-2026-${String(number).padStart(4, "0")}`,
    publishedAt: NOON - DAY,
    modifiedAt: NOON,
    description: { en: "A flaw in a widget" },
    ...fields,
  });
}

const many = (count, fields, from = 0) => Array.from({ length: count }, (_, i) => record(from + i, fields));
const find = async (store, query) =>
  (await store.search({ sort: "recent", limit: 5, ...query })).records.map(({ id }) => id);

/** `open()` gives another instance on the same database; `listed` names the ranges that instances list. */
function storeTest(name, test) {
  Deno.test(name, async () => {
    using kv = await Deno.openKv(":memory:");
    const clock = { ms: NOON }, listed = [], stores = [];
    const list = kv.list.bind(kv);
    kv.list = (selector, options) => (listed.push((selector.prefix ?? selector.start)[1]), list(selector, options));
    const open = () => stores[stores.push(new CveStore(kv, { now: () => new Date(clock.ms) })) - 1];
    try {
      await test({ kv, clock, listed, open, store: open() });
    } finally {
      for (const store of stores) store.close();
    }
  });
}

storeTest("only what changed is written", async ({ store, clock }) => {
  assert.deepEqual(await store.upsert(many(2)), { written: 2, unchanged: 0, skipped: 0 });
  clock.ms += 1000;
  const batch = [
    record(0),
    record(1, { modifiedAt: NOON - 1, tags: ["older"] }),
    record(2),
    record(2, { tags: ["same date, other content"] }),
    record(3, { description: { en: "x".repeat(70_000) } }),
    record("123456789012"),
  ];
  assert.deepEqual(await store.upsert(batch), { written: 1, unchanged: 3, skipped: 2 });
  assert.equal((await store.get("CVE-2026-0000")).updatedAt, NOON);
  assert.deepEqual((await store.get("CVE-2026-0001")).tags, []);
  assert.deepEqual((await store.get("CVE-2026-0002")).tags, ["same date, other content"]);
});

storeTest("large records stay under the limit of a commit", async ({ store }) => {
  assert.equal((await store.upsert(many(60, { description: { en: "y ".repeat(14_000) } }))).written, 60);
});

storeTest("a changed record loses its old words, and a rejected one leaves search and counts", async ({ store }) => {
  await store.upsert(many(2));
  await store.upsert([record(0, { description: { en: "Défaut in a GADGET" } }), record(1, { rejected: true })]);
  assert.deepEqual([await find(store, { q: "widget" }), await find(store, { q: "defaut gad" })], [[], [
    "CVE-2026-0000",
  ]]);
  assert.equal((await store.counts()).total, 1);
  assert.equal((await store.get("CVE-2026-0001")).rejected, true);
  await store.upsert([record(1)]);
  assert.deepEqual(await find(store, { q: "widget" }), ["CVE-2026-0001"]);
});

storeTest("a search shows the new content of a record that it showed before", async ({ store, open, clock }) => {
  const other = open();
  for (const tag of ["first", "second"]) {
    await store.upsert([record(1, { tags: [tag] })]);
    clock.ms += 59_000;
    for (const instance of [store, other]) {
      assert.deepEqual((await instance.search({ sort: "recent", limit: 1 })).records[0].tags, [tag]);
    }
  }
});

storeTest("KEV, PoC and EPSS join records that come later, and can be withdrawn", async ({ store }) => {
  const id = "CVE-2026-0001", poc = { name: "a/b", url: "https://code.example/a/b", stars: 3, description: null };
  const replaceAll = (ids) =>
    Promise.all([
      store.replaceKev(ids.map((id) => ({ id, ransomware: true, requiredAction: null }))),
      store.replacePocs(new Map(ids.map((id) => [id, [poc]]))),
      store.replaceEpss(epssTable(ids.map((id) => ({ id, score: 0.00043, percentile: 0.5 })))),
    ]);
  await replaceAll([id]);
  await store.upsert([
    record(1, { cvss: { version: "3.1", score: 9.8, vector: null } }),
    record(2, { publishedAt: 1 }),
  ]);
  assert.partialDeepStrictEqual(await store.get(id), {
    kev: { ransomware: true },
    pocs: [poc],
    epss: { score: 0.00043 },
  });
  assert.deepEqual(await store.counts(), { total: 2, kev: 1, ransomware: 1, critical: 1, publishedLast7Days: 1 });
  assert.deepEqual(await replaceAll([id]), Array(3).fill({ total: 1, changed: 0 }));
  assert.deepEqual(await replaceAll([]), Array(3).fill({ total: 0, changed: 1 }));
  assert.partialDeepStrictEqual(await store.get(id), { kev: null, dedicatedPoc: false, epss: null });
  assert.deepEqual([await find(store, { kev: true }), await find(store, { poc: true })], [[], []]);
});

storeTest(
  "instances that write at once lose nothing, and see each other within a minute",
  async ({ store, open, clock }) => {
    const other = open();
    await other.counts();
    const fromProgram = many(300, { origin: "program", mitigation: { en: "Upgrade" } }, 200);
    await Promise.all([store.upsert(many(500, { cwe: ["CWE-79"] })), other.upsert(fromProgram)]);
    await store.replaceKev([{ id: "CVE-2026-0400", ransomware: false, requiredAction: null }]);
    clock.ms += 59_000;
    for (const instance of [store, other]) {
      assert.partialDeepStrictEqual(await instance.counts(), { total: 500, kev: 1 });
      assert.partialDeepStrictEqual(await instance.get("CVE-2026-0400"), {
        cwe: ["CWE-79"],
        mitigation: { en: "Upgrade" },
      });
    }
  },
);

storeTest(
  "a new instance starts from the snapshot, and rebuilds only without one",
  async ({ store, open, listed, kv }) => {
    const behind = open();
    await store.upsert([record(1)]);
    await behind.refresh();
    for (const from of [0, SNAPSHOT_AFTER_CHANGES]) {
      await store.upsert(many(SNAPSHOT_AFTER_CHANGES + 1, {}, from + 10));
      await store.checkpoint();
    }
    await store.upsert([record(2, { description: { en: "latecomer" } })]);
    const total = 2 * SNAPSHOT_AFTER_CHANGES + 3;
    const check = async (instance, { listsRecords }) => {
      listed.length = 0;
      await instance.refresh();
      assert.deepEqual([(await instance.counts()).total, await find(instance, { q: "latecomer" })], [total, [
        "CVE-2026-0002",
      ]]);
      assert.equal((await find(instance, { q: "flaw widg" })).length, 5);
      assert.equal(listed.includes("record"), listsRecords);
      return instance;
    };
    await check(open(), { listsRecords: false });
    await check(behind, { listsRecords: false });

    for (const side of [0, 1]) await kv.set(KEYS.chunk("index", side, 0), new Uint8Array(9));
    await (await check(open(), { listsRecords: true })).checkpoint();
    await check(open(), { listsRecords: false });
  },
);

storeTest("random searches equal a scan", async ({ store }) => {
  const random = seededRandom(3);
  const pick = (items) => items[Math.floor(random() ** 2 * items.length)];
  const words = "a in the overflow over overlay café CAFE naïve x86 1.2 or near größe 漏洞 rare".split(" ");
  const invent = () =>
    record(1, {
      id: `CVE-${pick([2026, 2025, 1999])}-${pick(["", "0", "3"])}${1000 + Math.floor(random() * 400)}`,
      publishedAt: pick([NOON, null, NOON - Math.floor(random() * 90) * DAY]),
      description: { en: Array.from({ length: 5 }, () => pick(words)).join(" ") },
      products: [pick(words)],
      cvss: pick([{ version: "3.1", score: Math.round(random() * 20) / 2 }, { version: "2.0", score: 10 }, null]),
      cwe: pick([["CWE-79"], ["CWE-7", "CWE-20"], []]),
      hasExploit: random() < 0.2,
      rejected: random() < 0.05,
    });
  const records = Array.from({ length: 1500 }, invent);
  const ids = [...new Set(records.map(({ id }) => id))];
  const some = () => ids.filter(() => random() < 0.3);
  await store.replaceKev(some().map((id) => ({ id, ransomware: random() < 0.5, requiredAction: null })));
  await store.upsert(records);
  await store.replacePocs(new Map(some().map((id) => [id, [{ name: "a/b" }]])));
  await store.replaceEpss(epssTable(some().map((id) => ({ id, score: Math.floor(random() * 9) / 10, percentile: 0 }))));
  const reference = new ReferenceSearch(await Promise.all(ids.map((id) => store.get(id))));
  let answered = 0;
  for (let i = 0; i < 250; i++) {
    const query = reference.randomQuery(random);
    assert.equal(await reference.disagreement(store, query), null, JSON.stringify(query));
    if (reference.scan(query).length) answered++;
  }
  assert.ok(answered > 150);
});
