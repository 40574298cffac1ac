import assert from "node:assert/strict";
import * as fc from "fast-check";
import ipaddr from "ipaddr.js";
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

Deno.test("the quick ways with IPv6 agree with the library", () => {
  const group = fc.constantFrom("0", "0", "00", "1", "A", "4f", "db8", "0db8", "8000", "ffff", "");
  const first = fc.oneof(fc.constantFrom(0x2001, 0x2620, 0x64, 0xfe80), fc.integer({ min: 0x2003, max: 0x2fff }));
  fc.assert(
    fc.property(first, fc.array(group, { minLength: 6, maxLength: 7 }), (first, rest) => {
      const text = [first.toString(16), ...rest].join(":");
      const address = ipaddr.IPv6.isValid(text) ? ipaddr.process(text) : null;
      assert.equal(normalizeIp(text), address && address.toString());
      if (address && first >= 0x2003 && first < 0x3000) {
        assert.equal(isPublicIp(address.toString()), address.range() === "unicast");
      }
    }),
    { seed: 1, numRuns: 2000, examples: [[0x2620, ["4f", "8000", "0", "0", "0", "0", "1"]]] },
  );
});
