import assert from "node:assert/strict";
import { serialize } from "node:v8";
import { readProgramRecord } from "../../../cve/sources/program_record.ts";
import { ID, programCve, VECTOR, withOneReplaced, WRONG_VALUES } from "../record/samples.ts";

const FULL = programCve({
  cna: {
    descriptions: [{ lang: "en-US", value: "A flaw." }, { lang: "fr", value: "Une faille." }],
    tags: ["disputed", "x_private"],
    affected: [
      { vendor: "Acme", product: "Gate", defaultStatus: "unaffected", versions: [{ status: "affected" }] },
      { vendor: "Acme", product: "Safe", defaultStatus: "unaffected" },
      { packageName: "left-gate" },
      { vendor: "n/a", product: "n/a" },
    ],
    metrics: [{ cvssV4_0: { baseScore: 4 } }, { cvssV3_1: { baseScore: 7.5, vectorString: VECTOR } }],
    problemTypes: [{
      descriptions: [{ cweId: "CWE-20" }, { description: "CWE-79: Scripting" }, { description: "n/a" }],
    }],
    references: [{ url: "https://a.example/1" }],
    solutions: [{ lang: "en", value: "Update." }],
    workarounds: [{ lang: "en", value: "Close the port." }],
  },
  adp: [{
    metrics: [{ cvssV3_1: { baseScore: 1 } }, {
      other: { type: "ssvc", content: { options: [{ Exploitation: "PoC" }] } },
    }],
    affected: [{ cpes: ["cpe:2.3:a:acme:door:*:*:*:*:*:*:*:*"] }],
    references: [{ url: "https://a.example/1", name: "Advisory" }],
  }],
});

Deno.test("a CVE JSON 5 record is reduced, with what other publishers add", () => {
  assert.deepEqual(readProgramRecord(FULL), {
    affected: [
      { vendor: "acme", product: "door", cpe: "cpe:2.3:a:acme:door", ranges: [] },
      { vendor: "Acme", product: "Gate", cpe: null, ranges: [] },
      { vendor: "", product: "left-gate", cpe: null, ranges: [] },
    ],
    id: ID,
    origin: "program",
    publishedAt: Date.UTC(2026, 8, 1, 10),
    modifiedAt: Date.UTC(2026, 8, 3, 0, 0, 0, 123),
    rejected: false,
    description: { en: "A flaw.", fr: "Une faille." },
    cvss: { version: "3.1", score: 7.5, vector: VECTOR },
    products: ["Acme Gate", "left-gate", "acme door"],
    cwe: ["CWE-20", "CWE-79"],
    references: [{ url: "https://a.example/1", name: "Advisory" }],
    tags: ["disputed"],
    hasExploit: true,
    mitigation: { en: "Update.\n\nClose the port." },
  });
});

Deno.test("a rejected record is described by its reason", () => {
  const cna = { rejectedReasons: [{ lang: "en", value: "Duplicate." }] };
  assert.partialDeepStrictEqual(readProgramRecord(programCve({ metadata: { state: "REJECTED" }, cna })), {
    rejected: true,
    description: { en: "Duplicate." },
  });
});

Deno.test("a wrongly typed CVE JSON 5 field costs only that field", () => {
  for (const wrong of WRONG_VALUES) {
    for (const cve of withOneReplaced(FULL, wrong)) {
      const isWhole = cve?.cveMetadata?.cveId === ID && Array.isArray(cve.containers?.cna?.descriptions) &&
        cve.containers.cna.descriptions.length === 2;
      assert.equal(readProgramRecord(cve)?.id, isWhole ? ID : undefined);
    }
  }
});

Deno.test("a huge record fits, and keeps some of everything", () => {
  for (const character of ["a", '"', "é", "語", "😀", "\ud800"]) {
    const texts = ["en", "fr"].map((lang) => ({ lang, value: character.repeat(9000) }));
    const many = (make) => Array.from({ length: 2000 }, (_, i) => make(i));
    const record = readProgramRecord(programCve({
      cna: {
        descriptions: texts,
        solutions: texts,
        tags: many((i) => i + character.repeat(60)),
        affected: many((i) => ({ product: `product ${i} ${character}` })),
        references: many((i) => ({ url: `https://a.example/${i}`, name: character.repeat(300) })),
      },
    }));
    const { affected: _, ...summary } = record;
    assert.ok(new TextEncoder().encode(JSON.stringify(summary)).length < 30_000 && serialize(summary).length < 30_000);
    assert.ok(record.products.length > 100 && record.references.length > 3, character);
    assert.ok(record.description.en.endsWith("…"));
  }
});
