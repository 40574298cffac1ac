import assert from "node:assert/strict";
import { EMPTY_POLICY, packPolicy } from "../../../analysis/contract.ts";
import { AnalysisPool } from "../../../workers/mod.ts";
import { mail, OPTIONS, toBytes } from "../../support/mail.ts";

Deno.test("a worker loads the compiler at its first rule, and outlives a costly one", async () => {
  const costly = `[1, 2].all(a, ${"[a, a, a, a].all(a, ".repeat(20)}a > 0${")".repeat(21)}`;
  const rules = [
    { id: "costly", label: "Costly", points: 5, when: costly },
    { id: "notes", label: "Notes", points: 5, when: `message.subject.matches("(?i:^NOTES)")` },
  ];
  const options = { ...OPTIONS, policy: packPolicy({ ...EMPTY_POLICY, rules }) }, pool = new AnalysisPool({ size: 1 });
  try {
    for (const { json } of await Promise.all([1, 2].map(() => pool.analyze(toBytes(mail()), options)))) {
      const { signals } = JSON.parse(new TextDecoder().decode(json)).verdict;
      assert.deepEqual(signals.map(({ id }) => id).sort(), [
        "auth_not_available",
        "custom_notes",
        "policy_rule_failed",
      ]);
    }
  } finally {
    pool.close();
  }
});
