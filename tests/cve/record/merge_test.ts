import assert from "node:assert/strict";
import { mergeOrigins } from "../../../cve/record/merge.ts";
import { ID, sourceRecord } from "./samples.ts";

const merge = (nvd, program) =>
  mergeOrigins({
    id: ID,
    updatedAt: 5,
    nvd: sourceRecord(nvd),
    program: sourceRecord({ origin: "program", ...program }),
  });

Deno.test("two origins add up without repeats", () => {
  const url = "https://a.example/1";
  const merged = merge(
    { modifiedAt: 2, description: { en: "New." }, products: ["acme gate"], cwe: ["CWE-1"], references: [{ url }] },
    {
      modifiedAt: 1,
      description: { en: "Old.", fr: "Faille." },
      products: ["Acme Gate", "Acme Door"],
      cwe: ["CWE-1", "CWE-2"],
      references: [{ url, name: "Advisory" }],
      hasExploit: true,
      mitigation: { en: "Update." },
    },
  );
  const { origin: _, ...expected } = sourceRecord({
    modifiedAt: 2,
    description: { en: "New.", fr: "Faille." },
    products: ["acme gate", "Acme Door"],
    cwe: ["CWE-1", "CWE-2"],
    references: [{ url, name: "Advisory" }],
    hasExploit: true,
    mitigation: { en: "Update." },
  });
  assert.deepEqual(merged, { ...expected, updatedAt: 5 });
});

Deno.test("the preferred CVSS version wins, then NVD", () => {
  for (const [nvd, program, score] of [["3.1", "3.1", 1], ["2.0", "4.0", 2], [null, "2.0", 2], ["3.0", null, 1]]) {
    const cvss = (version, score) => ({ cvss: version && { version, score, vector: null } });
    assert.equal(merge(cvss(nvd, 1), cvss(program, 2)).cvss.score, score);
  }
});

Deno.test("the newer origin decides on rejection, and the other's account is dropped", () => {
  for (const rejected of [true, false]) {
    const newer = { modifiedAt: 2, rejected };
    const older = { modifiedAt: 1, rejected: !rejected, products: ["old"] };
    for (const merged of [merge(newer, older), merge(older, newer)]) {
      assert.deepEqual([merged.rejected, merged.products], [rejected, []]);
    }
  }
});
