import assert from "node:assert/strict";
import { analyse } from "../../support/analyse.ts";
import { ACCOUNT_ALERT, anchor } from "../verdict/support.ts";

const SHOWN = "https://notes.example/plan";
const signalsOf = (message) => analyse(message).verdict.signals.map(({ id }) => id).filter((id) => /^link_/.test(id));

for (
  const [name, href, expected] of [
    ["in its query", `https://scan.filter.example/?to=${SHOWN}`, []],
    ["in its path", `https://scan.filter.example/v1/${encodeURIComponent(SHOWN)}`, []],
    ["on an IP address", `https://192.0.2.9/?to=${SHOWN}`, ["link_ip_host"]],
    ["only as a decoy for another", `https://scan.filter.example/?to=https://other.example/#${SHOWN}`, [
      "link_deceptive",
    ]],
  ]
) {
  Deno.test(`an unknown wrapper that holds the shown link ${name}`, () => {
    assert.deepEqual(signalsOf(anchor(href, SHOWN)), expected);
  });
}

Deno.test("holding the shown link does not excuse a wrapper beside a lure", () => {
  const { html } = anchor(`https://scan.filter.example/?to=${SHOWN}`, SHOWN);
  assert.ok(signalsOf({ html: `<p>${ACCOUNT_ALERT}</p>${html}` }).includes("link_deceptive"));
});
