import assert from "node:assert/strict";
import { buildEstablishedTable, EstablishedDomains } from "../../../analysis/policy/established.ts";
import { entryOf, keyOf } from "../../../analysis/policy/hash_table.ts";

Deno.test("an entry, as databases hold it, is 60 bits of SHA-256 and a tag", () => {
  assert.equal(entryOf(keyOf("abc"), 3), 0xba7816bf8f01cfe3n);
});

Deno.test("rankOf() gives the smallest tier that holds a domain", () => {
  const names = Array.from({ length: 200_001 }, (_, at) => `site${at + 1}.example`);
  const domains = new EstablishedDomains(buildEstablishedTable(names));
  assert.deepEqual(
    [1, 1000, 1001, 10_000, 10_001, 50_000, 50_001, 200_000, 200_001].map((n) => domains.rankOf(`site${n}.example`)),
    [1000, 1000, 10_000, 10_000, 50_000, 50_000, 200_000, 200_000, null],
  );
  assert.equal(domains.rankOf("mail.site1.example"), null);
});

Deno.test("a domain that is listed twice keeps its better rank", () => {
  const domains = new EstablishedDomains(buildEstablishedTable(Array(5000).fill("twice.example")));
  assert.equal(domains.rankOf("twice.example"), 1000);
});

Deno.test("no domain has a rank without a list, or in an empty one", () => {
  assert.equal(new EstablishedDomains(null).rankOf("site.example"), null);
  assert.equal(new EstablishedDomains(buildEstablishedTable([])).rankOf("site.example"), null);
});
