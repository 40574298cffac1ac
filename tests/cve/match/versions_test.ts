import assert from "node:assert/strict";
import { compareVersions, parseVersion } from "../../../cve/match/versions.ts";

/** Each row rises. Versions joined by `=` are equal. */
const ORDERS = [
  "0=0.0 < 0.9 < 1=1.0=1.0.0=v1.0=1.0.Final=1.0.0+build.7 < 1.0.1 < 1.9 < 1.10 < 1.* < 2",
  "8.0.1 < 8.01=8.1 < 8.10",
  "2.0-SNAPSHOT < 2.0-alpha1=2.0a1 < 2.0-beta < 2.0-beta9=2.0.0b9 < 2.0-beta10 < 2.0.0.M1 < 2.0-rc1=2.0~RC1 < 2.0",
  "1.0.2 < 1.0.2a < 1.0.2b < 1.0.2k < 1.0.2z < 1.0.2za < 1.0.3",
  "9.3 < 9.3p1 < 9.3p2=9.3-p2=9.3-patch2 < 9.3p10 < 9.4",
  "2019 < 2019-cumulative_update_8=2019 CU8 < 2019-cumulative_update_10",
  "12.2(33) < 12.2(33)SXI < 12.2(33)SXI2 < 12.2(34)",
  "6.1.200 < 6.1.*=6.1.x < 6.2",
  "20231231 < 20240101 < 99999999999999999998 < 99999999999999999999",
];

for (const row of ORDERS) {
  Deno.test(`versions rise: ${row}`, () => {
    const ranked = row.split(" < ").flatMap((equals, rank) => equals.split("=").map((text) => ({ text, rank })));
    for (const a of ranked) {
      for (const b of ranked) {
        assert.equal(compareVersions(a.text, b.text), Math.sign(a.rank - b.rank), `${a.text} ${b.text}`);
      }
    }
  });
}

Deno.test("a commit, a range or a word is no version", () => {
  for (const text of ["", "*", "n/a", "latest", "9f3c2ab", "1".repeat(40), "^1.2.0", ">= 1, < 2", "1.".repeat(60)]) {
    assert.equal(parseVersion(text), null, text);
  }
  assert.equal(compareVersions("1.0", "latest"), null);
});
