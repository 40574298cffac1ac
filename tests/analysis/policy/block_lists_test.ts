import assert from "node:assert/strict";
import { blockKey } from "../../../analysis/policy/block_keys.ts";
import { buildEstablishedTable } from "../../../analysis/policy/established.ts";
import { BlockLists, buildBlockList, EstablishedDomains } from "../../../analysis/policy/mod.ts";

const MD5 = "0123456789abcdef".repeat(2);
const TABLES = [
  buildBlockList("hosts", ["bad.example", "x.github.io", "203.0.113.9", "198.51.100.128/25", "2001:db8:4::/48"]),
  buildBlockList("mixed", ["thief@post.example", MD5, "http://share.example/a/", "https://share.example/f?id=7"]),
];

for (
  const [kind, value, expected] of [
    ["domain", "bad.example", "hosts"],
    ["domain", "a.b.bad.example", "hosts"],
    ["domain", "notbad.example", null],
    ["domain", "x.github.io", "hosts"],
    ["domain", "y.github.io", null],
    ["domain", "share.example", null],
    ["domain", "post.example", null],
    ["email", "Thief@post.example", "mixed"],
    ["email", "other@post.example", null],
    ["hash", MD5, "mixed"],
    ["ip", "203.0.113.9", "hosts"],
    ["ip", "203.0.113.90", null],
    ["ip", "198.51.100.200", "hosts"],
    ["ip", "198.51.100.127", null],
    ["ip", "2001:db8:4:1::2", "hosts"],
    ["ip", "2001:db8:5::2", null],
    ["ip", "unknown", null],
  ]
) {
  Deno.test(`block lists: the ${kind} ${value} is on ${expected}`, () =>
    assert.equal(new BlockLists(TABLES).listOf(kind, value), expected));
}

for (
  const [url, expected] of [
    ["https://share.example/a?user=1#top", "mixed"],
    ["https://share.example/a/b", null],
    ["http://SHARE.example./f?id=7", "mixed"],
    ["https://share.example/f?id=8", null],
    ["https://share.example/f", null],
  ]
) {
  Deno.test(`block lists: ${url} is on ${expected}`, () =>
    assert.equal(new BlockLists(TABLES).listOfUrl(new URL(url)), expected));
}

Deno.test("a domain that became established after its list was stored is spared, but not its subdomain's entry", () => {
  const established = new EstablishedDomains(buildEstablishedTable(["firm.example"]));
  const lists = new BlockLists(
    [buildBlockList("old", ["firm.example", "www.firm.example", "x.firm.example"])],
    established,
  );
  const found = ["firm.example", "www.firm.example", "x.firm.example"].map((host) => lists.listOf("domain", host));
  assert.deepEqual(found, [null, null, "old"]);
});

Deno.test("a large list finds each of its values and none of their neighbours", () => {
  const hosts = Array.from({ length: 40_000 }, (_, at) => `host${at}.example`);
  const lists = new BlockLists([buildBlockList("even", hosts.filter((_, at) => at % 2 === 0))]);
  assert.deepEqual(hosts.filter((host, at) => (lists.listOf("domain", host) === null) === (at % 2 === 0)), []);
  assert.deepEqual([lists.isEmpty, new BlockLists(undefined).isEmpty], [false, true]);
});

Deno.test("the hash that stored lists depend on stays the same", () => {
  assert.deepEqual(blockKey("domain", "bad.example"), { "high": 1398788120, "low": 727521569 });
});
