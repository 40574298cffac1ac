import assert from "node:assert/strict";
import { advise } from "../../../../analysis/present/mod.ts";
import { analyse } from "../../../support/analyse.ts";
import { CALLBACK, lure, LURE_URL, NEW_ACCOUNT, ransom, reportOf } from "../support.ts";

const byId = ({ actions }) => Object.fromEntries(actions.map(({ id, values }) => [id, values]));
const actionsOf = (message, options) => byId(analyse(message, options).advice);

for (
  const [name, message, expected, absent] of [
    ["a sign-in lure", lure(), { reset_password: [], search_visits: [LURE_URL] }, "recall_payment"],
    [
      "new bank details",
      NEW_ACCOUNT,
      { recall_payment: ["GB82WEST12345698765432"], confirm_by_phone: [] },
      "do_not_call",
    ],
    ["a callback lure", CALLBACK, { do_not_call: ["+1 202 555 0143"] }, "reset_password"],
    ["extortion", ransom("1111111111111111111114oLvT2"), { do_not_pay: [] }, "search_visits"],
    ["a program", { files: [{ name: "bill.pdf.exe" }] }, { isolate_machine: [] }, "reset_password"],
  ]
) {
  Deno.test(`the actions fit ${name}`, () => {
    const { advice, indicators } = analyse(message), actions = byId(advice);
    assert.partialDeepStrictEqual(actions, expected);
    assert.deepEqual(actions.block_indicators, indicators.map(({ value }) => value));
    assert.ok(!(absent in actions));
  });
}

Deno.test("no search is asked for a value that the message lacks", () => {
  const actions = actionsOf(lure({ headers: { "Message-ID": null, Subject: " " } }));
  assert.deepEqual(Object.keys(actions), ["reset_password", "block_indicators", "search_sender", "search_visits"]);
});

Deno.test("a forged sender is neither blocked nor searched for", () => {
  const top = ["Authentication-Results: mx.recipient.example; dmarc=fail (p=reject) header.from=paypal.com"];
  const actions = actionsOf({ ...lure({ headers: { From: "PayPal <service@paypal.com>" } }), top });
  assert.ok(actions.block_indicators.includes(LURE_URL));
  assert.doesNotMatch(JSON.stringify(actions), /paypal\.com/);
});

Deno.test("a report gets the advice of the message that it reports", () => {
  assert.deepEqual(analyse(reportOf(lure())).advice, analyse(lure()).advice);
});

Deno.test("an inline forward asks for the original", () => {
  const analysis = analyse(reportOf(lure()));
  analysis.attached_messages[0].origin = "inline";
  const advice = advise(analysis, "en");
  assert.deepEqual(byId(advice).request_original, []);
  assert.match(advice.reply, /original as an attachment/);
});

Deno.test("a drill is only recorded", () => {
  const analysis = analyse(lure());
  analysis.verdict.category = "simulation";
  assert.deepEqual(byId(advise(analysis, "en")), { record_simulation: [] });
});

for (const [lang, doubt] of [["en", /cannot rule it out/], ["fr", /sans pouvoir l'exclure/]]) {
  Deno.test(`the ${lang} advice for a low message blocks nothing and promises nothing`, () => {
    const { advice } = analyse({}, { lang });
    assert.deepEqual(byId(advice), { confirm_if_unexpected: [] });
    assert.match(advice.reply, doubt);
  });
}

for (const lang of ["en", "fr"]) {
  Deno.test(`bare headers ask for the original in ${lang}`, () => {
    assert.deepEqual(actionsOf({ entity: "\r\n" }, { lang }), { confirm_if_unexpected: [], request_original: [] });
  });
}
