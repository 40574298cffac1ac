import assert from "node:assert/strict";
import { readCpe } from "../../../cve/match/cpe.ts";
import { Matcher, MAX_CVES_PER_ANSWER, MAX_CVES_PER_COMPONENT } from "../../../cve/match/matcher.ts";
import { ProductIndex } from "../../../cve/match/product_index.ts";
import { readPurl } from "../../../cve/match/purl.ts";
import { idToNumber } from "../../../cve/record/id.ts";
import { sourceRecord } from "../record/samples.ts";

const idOf = (number) => `CVE-2026-${String(number).padStart(4, "0")}`;
const cpe = (vendor, product, ...ranges) => ({ vendor, product, cpe: `cpe:2.3:a:${vendor}:${product}`, ranges });
const named = (vendor, product, ...ranges) => ({ vendor, product, cpe: null, ranges });
const below = (to, from?) => ({ to, toInclusive: false, ...from && { from, fromInclusive: true } });
const NO_THREATS = { revision: 0, kev: () => undefined, epss: () => null };

/** `text` is a CPE, a package URL, or `vendor/product@version` in which only the product is needed. */
function component(text) {
  const [, vendor = null, product, version = null] = /^(?:(.*)\/)?([^@]*)(?:@(.*))?$/.exec(text);
  return readCpe(text) ?? readPurl(text) ?? { vendor, product, version, form: "name" };
}

/** Record n has the nth list of products. It goes through a snapshot, as on a new instance. */
function matcherOf(lists, threats = NO_THREATS) {
  const written = new ProductIndex();
  written.put(lists.map((affected, number) => sourceRecord({ id: idOf(number), affected })));
  const index = new ProductIndex(structuredClone(written.save()));
  return new Matcher(index, threats);
}

const matcher = matcherOf([
  /* 0 */ [cpe("acme", "logkit", below("2.15.0", "2.0-beta9"))],
  /* 1 */ [named("Acme Software Foundation", "Acme LogKit", below("2.16"))],
  /* 2 */ [named("Acme Inc.", "Acme Logkit2", below("2.17", "2.0"))],
  /* 3 */ [cpe("safenet", "safelib", below("3.0.7", "3.0.0"), {}), {
    ...named("Distro", "Distro OS"),
    aliases: ["safelib"],
  }],
  /* 4 */ [{ ...named("Distro", "Distro OS"), aliases: ["safelib"] }],
  /* 5 */ [cpe("safenet", "safelib", { ...below("3.1"), isConditional: true })],
  /* 6 */ [cpe("safenet", "safelib", below("9f86d081884c7d659a2f"))],
  /* 7 */ [cpe("bigco", "mail_server", { version: "2019-cumulative_update_8" })],
  /* 8 */ [named("BigCo", "BigCo Mail Server 2019 Cumulative Update 14", below("15.2.9", "15.2"))],
  /* 9 */ [named("BigCo", "BigCo Mail Server 2016", below("15.1.9", "15.1"))],
  /* 10 */ [cpe("puffer", "shelld", { version: "9.3-p1" }, { version: "9.3" }, { version: "9.4-rc1" })],
  /* 11 */ [cpe("acme", "core", below("5")), cpe("other", "core", below("5"))],
  /* 12 */ [cpe("one", "notes", below("2"))],
  /* 13 */ [cpe("two", "notes", below("3"))],
  /* 14 */ [cpe("pad", "pad\\+\\+", { to: "8", toInclusive: true })],
  /* 15 */ [..."abcdefg"].map((vendor) => cpe(`${vendor}corp`, "guestbook", below("2"))),
  /* 16 */ [named("Linux", "Linux", below("6.1.5", "6.1"))],
  /* 17 */ [cpe("old", "forum", { version: "2.x" })],
]);

// A number is a confirmed record, and one with a question mark a possible one.
for (
  const [text, expected] of [
    ["logkit@2.14.1", "2? 1 0"],
    ["ACME log_kit@2.15", "2? 1"],
    ["Acme, Inc./Log-Kit@2.0-beta8", "1"],
    ["Acme Logkit2@2.14.1", "2 1? 0?"],
    ["logkit@2.17", "none_known"],
    ["logkit", "2? 1? 0?"],
    ["logkit@latest", "2? 1? 0?"],
    ["cpe:2.3:a:acme:logkit:2.14.1", "2? 1 0"],
    ["cpe:2.3:a:other:logkit:2.14.1", "unknown_product"],
    ["Other/logkit@2.14.1", "2? 1? 0?"],
    ["Other/logkit@3", "unknown_product"],
    ["pkg:maven/org.acme.logging/logkit@2.15", "2? 1"],
    ["pkg:maven/org.acme.logging/logkit-core@2.15", "2? 1?"],
    ["pkg:deb/debian/logkit@1:2.15-3", "2? 1?"],
    ["pkg:npm/%40types/logkit@2.15", "unknown_product"],
    ["safelib@3.0.6", "6? 5? 4? 3"],
    ["safelib@3.0.7", "6? 5? 4?"],
    ["cpe:2.3:a:safenet:safelib:3.1", "6?"],
    ["mail server@2019", "8? 7?"],
    ["cpe:2.3:a:bigco:mail_server:2019:cumulative_update_8", "8? 7"],
    ["mail server@15.1.3", "9?"],
    ["mail server@2013", "none_known"],
    ["shelld@9.3p1", "10"],
    ["shelld@9.3p2", "none_known"],
    ["shelld@9.4", "none_known"],
    ["core@1", "unknown_product"],
    ["acme core@1", "11"],
    ["pkg:npm/%40acme/core@1", "11"],
    ["notes@1", "13? 12?"],
    ["two/notes@1", "13"],
    ["guestbook@1", "unknown_product"],
    ["Pad++@8.0", "14"],
    ["linux kernel@6.1.2", "16"],
    ["forum@2.4", "17?"],
    ["forum@3.0", "none_known"],
    ["logkit@2.x", "2? 1? 0?"],
    ["log.*@1", "unknown_product"],
    ["*@1", "unknown_product"],
  ]
) {
  Deno.test(`match() answers ${text}`, async () => {
    const [{ status, cves }] = (await matcher.match([component(text)])).results;
    const found = cves.map(({ id, certainty }) => Number(id.slice(9)) + (certainty === "possible" ? "?" : ""));
    assert.equal(status === "affected" ? found.join(" ") : status, expected);
  });
}

Deno.test("match() names the products, the nearest ones, and the fix", async () => {
  const { results } = await matcher.match(["logkit@2.14.1", "saeflib@1", "pad++@7"].map(component));
  assert.deepEqual(results[0].products, [
    "acme:logkit",
    "Acme Software Foundation:Acme LogKit",
    "Acme Inc.:Acme Logkit2",
  ]);
  assert.deepEqual(results[0].cves.map(({ fixedIn }) => fixedIn), ["2.17", "2.16", "2.15.0"]);
  assert.deepEqual([results[1].status, results[1].products], ["unknown_product", ["safenet:safelib"]]);
  assert.equal(results[2].cves[0].fixedIn, null);
});

Deno.test("idsAffecting() takes a vendor, a product or a version", () => {
  const ids = (query) => matcher.idsAffecting(query).sort();
  const numbers = (...list) => list.map((number) => idToNumber(idOf(number)));
  assert.deepEqual(ids({ vendor: "ACME" }), numbers(0, 1, 2, 11));
  assert.deepEqual(ids({ product: "logkit", version: "2.16" }), numbers(2));
  assert.deepEqual(ids({ vendor: "other", product: "logkit" }), []);
  assert.deepEqual(ids({ product: "guestbook" }), numbers(15));
  assert.deepEqual(["mail server", "server", "overflow"].map((words) => matcher.knowsProduct(words)), [
    true,
    false,
    false,
  ]);
});

Deno.test("long lists keep the most urgent, and a long answer keeps every total", async () => {
  const count = MAX_CVES_PER_COMPONENT + 50, [exploited, likely] = [3, 7].map((number) => idToNumber(idOf(number)));
  const crowded = matcherOf(Array(count).fill([cpe("acme", "big", below("9999"))]), {
    revision: 0,
    kev: (id) => id === exploited ? {} : undefined,
    epss: (id) => id === likely ? { score: 1, percentile: 1 } : null,
  });
  const [one] = (await crowded.match([component("big@1")])).results;
  assert.deepEqual([one.total, one.cves.length], [count, MAX_CVES_PER_COMPONENT]);
  assert.deepEqual(one.cves.slice(0, 3).map(({ id }) => id), [3, 7, count - 1].map(idOf));

  const { results } = await crowded.match(Array.from({ length: 200 }, (_, i) => component(`big@${i}`)));
  for (const { status, total, cves } of results) {
    assert.deepEqual([status, total, cves.length, cves[0].kev], ["affected", count, MAX_CVES_PER_ANSWER / 200, true]);
  }
});

Deno.test("listsProduct() holds for the very records that idsAffecting() lists", () => {
  const all = Array.from({ length: 100 }, (_, number) => idToNumber(idOf(number)));
  for (const product of ["logkit", "guestbook", "mail server"]) {
    const listed = matcher.idsAffecting({ product }).sort();
    assert.ok(listed.length > 0, product);
    assert.deepEqual(all.filter(matcher.listsProduct(product)), listed, product);
  }
});
