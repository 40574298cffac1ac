/** Runs the policies that the manual shows. */
import assert from "node:assert/strict";
import { packPolicy } from "../../analysis/contract.ts";
import { readPolicy } from "../../policies/mod.ts";
import { COLLEAGUE, from, PERSON, says } from "../analysis/verdict/support.ts";
import { signalIds } from "../support/analyse.ts";
import { zip } from "../support/files/archives.ts";
import { toBytes } from "../support/mail.ts";

const page = await Deno.readTextFile(new URL("../../docs/policy.md", import.meta.url));
const [keys, { rules }] = await Promise.all(
  [...page.matchAll(/```yaml\n(.*?)```/gs)].map(async ([, text]) => (await readPolicy(toBytes(text))).policy),
);
const policy = packPolicy({ ...keys, trusted_receivers: [], domains: ["recipient.example"], rules });

const archive = (to) => ({ headers: { To: to }, files: [{ name: "a.zip", content: zip([{ name: "note.txt" }]) }] });
const PAY = says("Please wire the 12,400 today.");
const PROJECT = "The notes on Project Kestrel are ready.";

/** A message that fires each rule, and one that nearly does. */
const CASES = {
  archive_to_payables: [archive("Payables@Orvelle.example"), archive("sales@orvelle.example")],
  outsider_asks_money: [from(PERSON, PAY), from(COLLEAGUE, PAY)],
  gateway_says_new_domain: [{ top: ["X-Domain-Age: 2 days"] }, { top: ["X-Domain-Age: 212 days"] }],
  unsigned_bank: [from("Harlowe Bank <a@wexmoor.example>"), from("Harlowe Bank <a@harlowe.example>")],
  project_name_with_link: [says(PROJECT, "https://wexmoor.example/"), says(PROJECT, "https://wiki.orvelle.example/")],
};

function teamSignals(message) {
  return signalIds(message, { policy }).filter((id) => /^(?:custom|policy)_/.test(id));
}

Deno.test("every rule of the manual has its cases, and none fails on a bare message", () => {
  assert.deepEqual(rules.map(({ id }) => id), Object.keys(CASES));
  assert.deepEqual(teamSignals("From: a@a.example\r\n\r\n"), []);
});

for (const [id, [hit, miss]] of Object.entries(CASES)) {
  Deno.test(`the manual's rule ${id} fires, and spares its near miss`, () => {
    assert.deepEqual([teamSignals(hit), teamSignals(miss)], [[`custom_${id}`], []]);
  });
}
