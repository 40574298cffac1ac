import assert from "node:assert/strict";
import { isPublicIp, normalizeIp } from "../../../analysis/common/ips.ts";

for (
  const [text, expected] of [
    ["[192.0.2.1]", "192.0.2.1"],
    ["192.000.002.010", "192.0.2.10"],
    ["[IPv6:2001:DB8:0:0:0:0:0:1]", "2001:db8::1"],
    ["fe80::1%12", "fe80::1"],
    ["::ffff:10.0.0.1", "10.0.0.1"],
    ["15.20.8146.64", null],
    ["10:20:30", null],
    ["3221225985", null],
    ["", null],
  ]
) Deno.test(`normalizeIp() reads "${text}"`, () => assert.equal(normalizeIp(text!), expected));

for (const ip of ["8.8.8.8", "192.0.2.1", "203.0.113.9", "2001:db8::1", "2a00:1450::1", "2002:808:808::1"]) {
  Deno.test(`${ip} is public`, () => assert.equal(isPublicIp(ip), true));
}

for (const ip of ["10.1.2.3", "127.0.0.1", "100.64.0.1", "fc00::1", "::1", "2002:a05::1", "::ffff:10.0.0.1", "x"]) {
  Deno.test(`${ip} is not public`, () => assert.equal(isPublicIp(ip), false));
}
