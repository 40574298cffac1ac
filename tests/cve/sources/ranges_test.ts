import assert from "node:assert/strict";
import type { VersionRange } from "../../../cve/record/affected.ts";
import { mergeOrigins } from "../../../cve/record/merge.ts";
import { readAssignerVersions } from "../../../cve/sources/assigner_versions.ts";
import { readNvdRecord } from "../../../cve/sources/nvd_record.ts";
import { readProgramRecord } from "../../../cve/sources/program_record.ts";
import { ID, nvdCve, programCve, withOneReplaced, WRONG_VALUES } from "../record/samples.ts";

/** As intervals, with a question mark on what is conditional. */
function show(ranges: VersionRange[]): string {
  return ranges.map(({ version, from = "", fromInclusive, to = "", toInclusive, isConditional }) =>
    (version ?? `${fromInclusive ? "[" : "("}${from},${to}${toInclusive ? "]" : ")"}`) + (isConditional ? "?" : "")
  ).join(" ");
}

const listed = ({ affected }) =>
  affected.map(({ vendor, product, ranges }) => `${vendor}:${product} ${show(ranges)}`.trim());
const cpe = (rest: string, fields = {}) => ({ vulnerable: true, criteria: `cpe:2.3:a:acme:${rest}`, ...fields });
const node = (...cpeMatch) => ({ operator: "OR", negate: false, cpeMatch });
const bad = (version: string, fields = {}) => ({ version, status: "affected", ...fields });
const safe = (version: string, fields = {}) => ({ version, status: "unaffected", ...fields });

const CONFIGURATIONS: [object, string[]][] = [
  [{ nodes: [node(cpe("gate:*", { versionStartIncluding: "1", versionEndExcluding: "2" }))] }, ["acme:gate [1,2)"]],
  [{ nodes: [node(cpe("gate:*", { versionStartExcluding: "1", versionEndIncluding: "2" }))] }, ["acme:gate (1,2]"]],
  [{ nodes: [node(cpe("gate:9.3:p2"), cpe("gate:9.3:-"), cpe("gate:9.3:*"))] }, ["acme:gate 9.3-p2 9.3"]],
  [{ nodes: [node(cpe("gate:-"), cpe("door:*"))] }, ["acme:gate (,)", "acme:door (,)"]],
  [{ nodes: [node(cpe("a\\:\\:b\\+:1\\(2\\)"))] }, ["acme:a::b+ 1(2)"]],
  [{ nodes: [node(cpe("gate:1:*:*:*:pro"), cpe("gate:2:*:*:*:*:windows"), cpe("gate:3:*:*:*:*:wordpress"))] }, [
    "acme:gate 1? 2? 3",
  ]],
  [{ operator: "AND", nodes: [node(cpe("gate:1")), node(cpe("box:-", { vulnerable: false }))] }, ["acme:gate 1?"]],
  [{ operator: "AND", nodes: [node(cpe("gate:1"))] }, ["acme:gate 1"]],
  [{ nodes: [{ ...node(cpe("gate:1")), negate: true }] }, ["acme:gate (,)?"]],
];

Deno.test("CPE configurations give ranges", () => {
  for (const [configuration, expected] of CONFIGURATIONS) {
    assert.deepEqual(listed(readNvdRecord(nvdCve({ configurations: [configuration] }))), expected);
  }
});

const CHANGES = [{ at: "2.6", status: "affected" }, { at: "2.5.2", status: "unaffected" }];
const VERSIONS: [versions: object[], expected: string, defaultStatus?: string][] = [
  [[bad("1.0", { lessThan: "1.4" }), bad("v2.0")], "[1.0,1.4) 2.0"],
  [[bad("0", { lessThanOrEqual: "1.4" }), bad("unspecified", { lessThan: "2" })], "(,1.4] (,2)"],
  [[bad("1.4", { lessThan: "1.4" })], "(,1.4)"],
  [[bad("1.0", { lessThan: "*" }), bad("0", { lessThanOrEqual: "*" })], "[1.0,) [0,)"],
  [[bad("2.1", { lessThan: "2.*" })], "[2.1,3)"],
  [[bad("1.0", { lessThan: "unspecified" }), bad("unspecified", { lessThan: "1.4" })], "[1.0,1.4)"],
  [[bad("16.0", { lessThan: "https://vendor.example/releases" })], "[16.0,)?"],
  [[bad("2.0", { lessThan: "3.0", changes: CHANGES })], "[2.0,2.5.2) [2.6,3.0)"],
  [[bad("1a2b3c4d5e6f", { lessThan: "6f5e4d3c2b1a", versionType: "git" })], ""],
  [[bad("n/a")], ""],
  [[bad("1.0"), bad("the spring edition")], "1.0 (,)"],
  [[{ version: "1.0", status: "unknown" }], "1.0?"],
  [[bad("< 1.2.3"), bad(">= 1.0, < 1.4"), bad("prior to 2.0")], "(,1.2.3) [1.0,1.4) (,2.0)"],
  [
    [bad("Gate 8.1 and earlier"), bad("1.0 through 1.2"), bad("1.0-1.9"), bad("3.x before 3.4")],
    "(,8.1] [1.0,1.2] [1.0,1.9] [3,3.4)",
  ],
  [[bad("1.1, 1.2 and 4.x")], "1.1 1.2 [4,5)"],
  [[bad("Fixed in 3.0.7 (Affected 3.0.0,3.0.1)"), bad("before 2.4, 3.1")], ""],
  [
    [
      bad("5.4"),
      safe("0", { lessThan: "5.4" }),
      safe("6.1", { lessThanOrEqual: "*" }),
      safe("5.10.9", { lessThanOrEqual: "5.10.*" }),
    ],
    "[5.4,5.10.9) [5.11,6.1)",
    "affected",
  ],
  [[bad("1.0", { lessThan: "1.4" })], "[1.0,1.4)", "affected"],
  [[safe("1.4")], "(,1.4) (1.4,)?", "affected"],
  [[safe("1.4", { lessThan: "*" })], "(,1.4)?", "unknown"],
];

Deno.test("an assigner's versions give ranges", () => {
  for (const [versions, expected, defaultStatus] of VERSIONS) {
    assert.equal(show(readAssignerVersions({ product: "Gate", versions, defaultStatus })), expected);
  }
});

const AFFECTED = [
  { vendor: "Acme, Inc.", product: "Acme Left Gate", versions: [bad("2.0", { lessThan: "2.2", changes: CHANGES })] },
  { vendor: "n/a", product: "left-gate", packageName: "@acme/gate", platforms: ["x64"], versions: [bad("3.0")] },
  { vendor: "Other", product: "Left Gate", versions: [bad("7")] },
  { vendor: "Acme", product: "Door", defaultStatus: "unaffected" },
  { vendor: "n/a", product: "n/a", versions: [bad("n/a")] },
];

Deno.test("a product is listed once across spellings, publishers and origins", () => {
  const nvd = readNvdRecord(nvdCve({ configurations: [{ nodes: [node(cpe("left_gate:1.0"))] }] }));
  const distribution = {
    product: "Hat Linux 9",
    packageName: "left-gate",
    cpes: ["cpe:/o:hat:linux_server:9::base"],
    defaultStatus: "affected",
    versions: [safe("0:2.0-4.el9", { lessThan: "*" })],
  };
  const program = readProgramRecord(programCve({ cna: { affected: AFFECTED }, adp: [{ affected: [distribution] }] }));
  const merged = mergeOrigins({ id: ID, updatedAt: 0, nvd, program });
  assert.deepEqual(listed(merged), [
    "acme:left_gate 1.0 [2.0,2.2) 3.0?",
    "hat:linux_server [9,10)?",
    "Other:Left Gate 7",
  ]);
  assert.deepEqual(merged.affected[0].aliases, ["Acme Left Gate", "left-gate", "@acme/gate"]);
});

Deno.test("a wrongly typed field of a range never costs the record", () => {
  const fields = { configurations: [CONFIGURATIONS[0][0]], affected: [{ affectedData: AFFECTED.slice(0, 2) }] };
  for (const wrong of WRONG_VALUES) {
    for (const { configurations, affected } of [...withOneReplaced(fields, wrong)].slice(1)) {
      assert.ok(Array.isArray(readNvdRecord(nvdCve({ configurations, affected })).affected));
    }
  }
});

Deno.test("a cut list of references keeps advisories and patches, and tells its length", () => {
  const references = Array.from({ length: 150 }, (_, index) => ({ url: `https://a.example/${index}`, tags: [] }));
  references[148].tags = ["Third Party Advisory"];
  references[149].tags = ["Patch"];
  const nvd = readNvdRecord(nvdCve({ references }));
  assert.deepEqual(nvd.references.slice(0, 3), [149, 148, 0].map((index) => ({ url: references[index].url })));
  assert.equal(nvd.references.length, 100);
  assert.equal(
    mergeOrigins({ id: ID, updatedAt: 0, nvd, program: readProgramRecord(programCve()) }).referencesTotal,
    150,
  );
});

Deno.test("a score of 0.0 gives way to a real one, within a source and between origins", () => {
  const read = (...metrics) => readProgramRecord(programCve({ cna: { metrics } }));
  const zero = { cvssV3_1: { baseScore: 0 } }, real = { cvssV4_0: { baseScore: 8.7 } };
  assert.deepEqual([read(zero, real).cvss.score, read(zero).cvss.score], [8.7, 0]);
  const nvd = readNvdRecord(nvdCve({ metrics: { cvssMetricV31: [{ cvssData: { baseScore: 0 } }] } }));
  assert.equal(mergeOrigins({ id: ID, updatedAt: 0, nvd, program: read(real) }).cvss.score, 8.7);
});
