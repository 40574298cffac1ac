import assert from "node:assert/strict";
import { readNvdRecord } from "../../../cve/sources/nvd_record.ts";
import { ID, nvdCve, VECTOR, withOneReplaced, WRONG_VALUES } from "../record/samples.ts";

const cpe = (name, vulnerable = true) => ({ vulnerable, criteria: `cpe:2.3:a:${name}:1.0:*:*:*:*:*:*:*` });
const metric = (baseScore, source = "cna@a.example", type = "Secondary") => ({
  source,
  type,
  cvssData: { baseScore, vectorString: VECTOR },
});

const FULL = nvdCve({
  cveTags: [{ tags: ["disputed"] }],
  metrics: { cvssMetricV31: [metric(9.8)], ssvcV203: [{ ssvcData: { options: [{ exploitation: "poc" }] } }] },
  weaknesses: [{ description: [{ value: "CWE-79" }, { value: "NVD-CWE-noinfo" }, { value: "CWE-79" }] }],
  configurations: [{
    nodes: [{
      cpeMatch: [cpe("acme:xml\\:\\:reader"), cpe("acme:acme_gate"), cpe("acme:acme_gate"), cpe("o:s", false)],
    }],
  }],
  affected: [{ affectedData: [{ vendor: "Acme", product: "Gate" }, { vendor: "n/a", product: "Door" }] }],
  references: ["https://a.example/1", "javascript:alert(1)", "https://a.example/1", "ftp://a.example/a b"]
    .map((url) => ({ url, tags: ["Patch"] })),
  evaluatorSolution: "Update.\u001b\r\n",
});

Deno.test("an NVD record is reduced", () => {
  assert.deepEqual(readNvdRecord(FULL), {
    affected: [
      { vendor: "acme", product: "xml::reader", cpe: "cpe:2.3:a:acme:xml\\:\\:reader", ranges: [{ version: "1.0" }] },
      {
        vendor: "acme",
        product: "acme_gate",
        cpe: "cpe:2.3:a:acme:acme_gate",
        aliases: ["Gate"],
        ranges: [{ version: "1.0" }],
      },
      { vendor: "", product: "Door", cpe: null, ranges: [] },
    ],
    id: ID,
    origin: "nvd",
    publishedAt: Date.UTC(2026, 8, 1, 10, 15, 9, 143),
    modifiedAt: Date.UTC(2026, 8, 2),
    rejected: false,
    description: { en: "From NVD." },
    cvss: { version: "3.1", score: 9.8, vector: VECTOR },
    products: ["acme xml::reader", "acme gate", "Door"],
    cwe: ["CWE-79"],
    references: [{ url: "https://a.example/1" }, { url: "ftp://a.example/a%20b" }],
    tags: ["disputed"],
    hasExploit: true,
    mitigation: { en: "Update." },
  });
});

Deno.test("the score is chosen by version, then NVD's, then Primary, then the first", () => {
  const primary = metric(2, "cna@a.example", "Primary");
  for (
    const [metrics, expected] of [
      [{ cvssMetricV40: [metric(4)], cvssMetricV31: [metric(0)] }, "4.0 4"],
      [{ cvssMetricV30: [metric(3)], cvssMetricV40: [metric(4)] }, "4.0 4"],
      [{ cvssMetricV2: [metric(2)], cvssMetricV30: [metric(3)] }, "3.0 3"],
      [{ cvssMetricV31: [metric(1), primary, metric(3, "nvd@nist.gov")] }, "3.1 3"],
      [{ cvssMetricV31: [metric(1), primary] }, "3.1 2"],
      [{ cvssMetricV31: [metric(1), metric(2)] }, "3.1 1"],
      [{ cvssMetricV31: [metric(11), metric("5")], cvssMetricV2: [metric(2)] }, "2.0 2"],
    ]
  ) {
    const { version, score } = readNvdRecord(nvdCve({ metrics })).cvss;
    assert.equal(`${version} ${score}`, expected);
  }
});

Deno.test("rejection and exploit references are seen", () => {
  assert.partialDeepStrictEqual(readNvdRecord(nvdCve()), { rejected: false, hasExploit: false });
  const references = [{ url: "https://a.example", tags: ["Exploit"] }];
  assert.partialDeepStrictEqual(readNvdRecord(nvdCve({ vulnStatus: "Rejected", references })), {
    rejected: true,
    hasExploit: true,
  });
});

Deno.test("a wrongly typed NVD field costs the record only when it is the id or the description", () => {
  for (const wrong of WRONG_VALUES) {
    for (const cve of withOneReplaced(FULL, wrong)) {
      const record = readNvdRecord(cve);
      if (cve?.id !== ID) assert.equal(record, null);
      else if (JSON.stringify(cve.descriptions) === JSON.stringify(FULL.descriptions)) assert.equal(record.id, ID);
    }
  }
  assert.equal(readNvdRecord({ id: ID }), null);
});
