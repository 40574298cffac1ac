import assert from "node:assert/strict";
import { presentMitigation } from "../../../cve/present/mitigation.ts";

Deno.test("mitigation joins the record's advice and KEV's, and the French says when the English holds more", () => {
  const common = "Apply updates per vendor instructions";
  const french = "Appliquez les mises à jour selon les instructions de l'éditeur.";
  const more = "D'autres consignes n'existent qu'en anglais : consultez mitigation.en.";
  const only = "Les consignes n'existent qu'en anglais : consultez mitigation.en.";
  for (
    const [mitigation, requiredAction, expected] of [
      [{}, null, { en: null, fr: null }],
      [{ en: "Patch." }, null, { en: "Patch.", fr: only }],
      [{ en: "Patch." }, common, { en: `Patch.\n\n${common}`, fr: `${french}\n\n${more}` }],
      [{ en: "Patch.", fr: "Corrigez." }, common, { en: `Patch.\n\n${common}`, fr: `Corrigez.\n\n${french}` }],
      [{}, common, { en: common, fr: french }],
      [{ fr: "Corrigez." }, "Call us.", { en: "Call us.", fr: `Corrigez.\n\n${more}` }],
      [{}, `${common}. Then reboot.`, { en: `${common}. Then reboot.`, fr: only }],
    ]
  ) assert.deepEqual(presentMitigation({ mitigation, kev: { requiredAction } }), expected);
});
