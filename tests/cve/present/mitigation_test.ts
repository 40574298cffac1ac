import assert from "node:assert/strict";
import { presentMitigation } from "../../../cve/present/mitigation.ts";

Deno.test("mitigation joins the record's advice and KEV's, and never puts English in French", () => {
  const common = "Apply updates per vendor instructions";
  const french = "Appliquez les mises à jour selon les instructions de l'éditeur.";
  for (
    const [mitigation, requiredAction, expected] of [
      [{}, null, { en: null, fr: null }],
      [{ en: "Patch." }, null, { en: "Patch.", fr: null }],
      [{ en: "Patch." }, common, { en: `Patch.\n\n${common}`, fr: french }],
      [{ fr: "Corrigez." }, "Call us.", { en: "Call us.", fr: "Corrigez." }],
      [{}, `${common}. Then reboot.`, { en: `${common}. Then reboot.`, fr: null }],
    ]
  ) assert.deepEqual(presentMitigation({ mitigation, kev: { requiredAction } }), expected);
});
