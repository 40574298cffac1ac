import assert from "node:assert/strict";
import { splitHistory } from "../../../analysis/language/history.ts";
import {
  findArchivePassword,
  findIbans,
  findPhoneNumbers,
  findWallets,
  foldText,
} from "../../../analysis/language/mod.ts";

const GENESIS = "1A1zP1eP5QGefi2DMPTfTL5SLmv7DivfNa";
const SEGWIT = "bc1qw508d6qejxtdg4y5r3zarvary0c5xw7kv8f3t4";
const IBAN = "FR76 3000 6000 0112 3456 7890 189";
const quotedFrom = (text) => splitHistory(text).quotedFrom;

for (
  const [find, text, expected] of [
    [findPhoneNumbers, "Call 01 99 00 12 34 on 2024-01-02, ref 123456789012", ["01 99 00 12 34"]],
    [findPhoneNumbers, "Llame al 910 00 12 34", ["910 00 12 34"]],
    [findPhoneNumbers, IBAN, []],
    [findIbans, `${IBAN}, or FR77${IBAN.slice(4)}`, [IBAN.replaceAll(" ", "")]],
    [findWallets, `${GENESIS} ${SEGWIT}`, [GENESIS, SEGWIT]],
    [findWallets, `${GENESIS.slice(0, -1)}b ${SEGWIT.slice(0, -1)}5`, []],
    [findArchivePassword, "The password for the zip is 4471.", "4471"],
    [findArchivePassword, "Das Kennwort für den Anhang lautet 4471.", "4471"],
    [findArchivePassword, "The zip password is sent separately.", null],
    [quotedFrom, "Odd?\nFrom: Al <Al@x.example>\nSent: Monday\n\nHello", ["al@x.example"]],
    [quotedFrom, "Van: Al <al@x.example>\nVerzonden: maandag", ["al@x.example"]],
    [quotedFrom, "Il 3 maggio al@x.example ha scritto:\n> Ciao", ["al@x.example"]],
    [foldText, "É\u200bté 𝐏\u0430y", "ete pay"],
  ]
) {
  Deno.test(`${find.name}() reads ${JSON.stringify(text.slice(0, 40))}`, () => assert.deepEqual(find(text), expected));
}

Deno.test("answers between quotes are the sender's own", () => {
  assert.equal(splitHistory("On 3 May, al@x.example wrote:\n> Lunch?\nYes").own, "Yes");
});
