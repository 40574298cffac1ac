import assert from "node:assert/strict";
import { presentMetrics } from "../../../cve/present/cvss_metrics.ts";

Deno.test("base metrics are read by version, and the rest is left out", () => {
  for (
    const [version, vector, expected] of [
      ["2.0", "AV:A/AC:M/Au:S/C:C/I:P/A:N", "AV2 AC2 Au2 C3 I1 A0"],
      ["3.0", "CVSS:3.0/AV:P/AC:H/PR:H/UI:R/S:C/C:L/I:N/A:H/E:P/RL:X", "AV0 AC1 PR1 UI1 S3 C1 I0 A3"],
      [
        "4.0",
        "CVSS:4.0/AV:N/AC:L/AT:P/PR:L/UI:P/VC:H/VI:L/VA:N/SC:N/SI:L/SA:H/S:P/U:Amber",
        "AV3 AC3 AT1 PR2 UI2 VC3 VI1 VA0 SC0 SI1 SA3",
      ],
      ["3.1", "CVSS:3.1/AV:constructor/AC/PR:N", "PR3"],
      ["3.1", null, ""],
    ]
  ) {
    const metrics = presentMetrics({ version, score: 5, vector }, "en");
    assert.equal(metrics.map(({ key, danger }) => key + danger).join(" "), expected);
  }
});
