import assert from "node:assert/strict";
import { foldText, readWording } from "../../../analysis/wording/mod.ts";

const LURE = "Your account is suspended";
const HISTORY = `Odd?\nFrom: Al <Al@x.example>\nSent: Monday\n\n${LURE}`;
const GENESIS = "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa";
const SEGWIT = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";

const CASES = [
  ["quotes the original", LURE, "lures", { credentials: LURE }],
  ["leaves history out", HISTORY, "lures", {}],
  ["names quoted authors", HISTORY, "quotedFrom", ["al@x.example"]],
  ["keeps answers between quotes", "On 3 May, al@x.example wrote:\n> Lunch?\nYes", "own", "Yes"],
  ["finds salted words", "Your pass\u200bword and \u0430ccount, vérifié", "saltedWords", ["password", "account"]],
  ["finds phone numbers", "Call 01 99 00 12 34 on 2024-01-02, ref 123456789012", "phoneNumbers", ["01 99 00 12 34"]],
  ["finds wallets", `${GENESIS} ${SEGWIT}`, "wallets", [GENESIS, SEGWIT]],
  ["checks wallets", `${GENESIS.slice(0, -1)}b ${SEGWIT.slice(0, -1)}5`, "wallets", []],
  ["finds an archive password", "The password for the zip is 4471.", "archivePassword", "4471"],
  ["ignores talk of a password", "The zip password is sent separately.", "archivePassword", null],
  ["counts a repeated threat once", "Urgent, yes, urgent", "urgency", ["Urgent, yes, urgent"]],
];

for (const [name, body, field, expected] of CASES) {
  Deno.test(`wording ${name}`, () => assert.deepEqual(readWording({ subject: "", body })[field], expected));
}

Deno.test("wording is read through padding and at the end of a long text", () => {
  const padding = "\u200b \n".repeat(50_000);
  for (const body of [padding + LURE + padding, "word ".repeat(50_000) + LURE]) {
    assert.match(readWording({ subject: "", body }).lures.credentials, /suspended/);
  }
});

Deno.test("foldText folds case, accents, styles and look-alikes", () => {
  assert.equal(foldText("É\u200bté 𝐏\u0430y"), "ete pay");
});
