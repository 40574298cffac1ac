import assert from "node:assert/strict";
import { buildEstablishedTable } from "../../../analysis/policy/established.ts";
import { analyze } from "../../../analysis/mod.ts";
import { RULES } from "../../../analysis/verdict/mod.ts";
import { ADDITIONS, withAddition } from "../../support/additions.ts";
import { analyse, TABLES } from "../../support/analyse.ts";
import { mail, OPTIONS, toBytes } from "../../support/mail.ts";
import { reportOf } from "../present/support.ts";
import { ACCOUNT_ALERT, attached, COLLEAGUE, ELSEWHERE, FREE, from, PASS, received, ROLE, says } from "./support.ts";

const NEW_BANK = "Our bank details have changed. Please send the next payment to the new account.";
const GIFT_CARDS = "Can you buy four gift cards for me and send me the codes?";
const HOSTED = "https://an-invented-name.pages.dev/a";
const LURES = {
  "a hosted page": from(ROLE, says(ACCOUNT_ALERT, HOSTED)),
  "a borrowed brand": from("PayPal <a@wexmoor.example>", says(ACCOUNT_ALERT, "https://wexmoor.example/a")),
  "a false director": from("Mara Quill <ceo.4410@gmail.com>", says(NEW_BANK)),
};
const established = buildEstablishedTable(["quillon.com", "quillon.ie", "pages.dev", "gmail.com", "amazon.ie"]);
const withList = (message) => analyze(toBytes(mail(message)), OPTIONS, { ...TABLES, established });
const observed = (message, options) =>
  Object.fromEntries(
    analyse(message, { include: ["explain"], ...options }).explain.observations.map(({ id, basis }) => [id, basis]),
  );

for (const [lure, message] of Object.entries(LURES)) {
  Deno.test(`no addition makes ${lure} low, or removes one of its signals' groups`, () => {
    const groups = ({ verdict }) =>
      verdict.signals.filter(({ points }) => points).map(({ id }) => RULES.find((rule) => rule.id === id).group ?? id);
    const plain = analyse(message);
    assert.ok(plain.verdict.score >= 40);
    for (const [name, add] of Object.entries(ADDITIONS)) {
      const changed = analyse(withAddition(toBytes(mail(message)), add));
      assert.notEqual(changed.verdict.level, "low", name);
      assert.deepEqual(groups(plain).filter((group) => !groups(changed).includes(group)), [], name);
    }
  });
}

Deno.test("all that the sender writes lowers a signal by one weight", () => {
  const headers = { "List-Unsubscribe": "<mailto:u@a.example>", "List-Id": "<a.example>", Subject: "Re: notes" };
  const text = `> ${ACCOUNT_ALERT} ${ELSEWHERE}\n\n${"The hedges were cut.\n".repeat(200)}`;
  assert.partialDeepStrictEqual(analyse(from(ROLE, { headers, text })).verdict.signals, [{
    id: "lure_credentials",
    points: 10,
  }]);
});

const elsewhere = [
  `Authentication-Results: mx.host.example; ${PASS}`,
  received(PASS)[1].replace("mx.recipient", "mx.host"),
];
for (
  const [name, message, isColleague, options] of [
    ["a pass at the receiver's own domain", from(COLLEAGUE), true],
    ["a pass at the domain delivered to", { top: ["Delivered-To: ivo@sender.example", ...elsewhere] }, true],
    ["a pass at a protected domain", { top: elsewhere }, true, {
      organisation: { protectedDomains: ["sender.example"], trustedReceivers: [] },
    }],
    ["a route with no public address", {
      top: ["Received: from a ([10.0.0.4]) by mx.recipient.example; 6 Oct 2026 09:00 +0000"],
      headers: { From: COLLEAGUE },
    }, true],
    ["a Cc behind a private gateway", {
      top: ["Received: from a ([10.0.0.4]) by b; 6 Oct 2026 09:00 +0000"],
      headers: { Cc: "a@sender.example" },
    }, false],
    ["a `for` inside the envelope sender", {
      top: [elsewhere[0], elsewhere[1].replace(";", ' (envelope-from <"x for a"@sender.example>);')],
    }, false],
    ["a Cc at the sender's domain", { top: elsewhere, headers: { Cc: "a@sender.example" } }, false],
    ["a Delivered-To that came with the message", { top: [...elsewhere, "Delivered-To: ivo@sender.example"] }, false],
    ["an AuthAs that no Exchange wrote", { top: [...elsewhere, "X-MS-Exchange-Organization-AuthAs: Internal"] }, false],
    [
      "the organisation's domain with no results",
      { top: received(PASS).slice(1), headers: { From: COLLEAGUE } },
      false,
    ],
  ]
) {
  Deno.test(`${name} shows ${isColleague ? "a" : "no"} colleague`, () => {
    assert.equal(observed(message, options).sender_colleague, isColleague ? "receiver" : undefined);
  });
}

Deno.test("a pass inside a message is believed when a colleague attached it, and only lowers when an outsider did", () => {
  const inner = attached("a.eml", mail(from("Oren <oren@xero.com>", says(GIFT_CARDS))), "message/rfc822");
  assert.deepEqual([COLLEAGUE, FREE].map((sender) => analyse(from(sender, inner)).attached_messages[0].verdict.score), [
    0,
    10,
  ]);
});

for (
  const [name, message, withoutList, listed] of [
    [
      "a brand's other country",
      from("Amazon <a@amazon.ie>", says(ACCOUNT_ALERT, "https://www.amazon.ie/a")),
      true,
      false,
    ],
    ["a link to an established site", from(ROLE, says(ACCOUNT_ALERT, "https://quillon.com/a")), true, false],
    [
      "an established name plus a word",
      from("a@quillon-online.example", says(ACCOUNT_ALERT, "https://a.quillon-online.example/")),
      false,
      true,
    ],
    [
      "an established site's name",
      from("Quillon <a@wexmoor.example>", says(ACCOUNT_ALERT, "https://a.wexmoor.example/")),
      false,
      true,
    ],
    [
      "an established sender's link to an unknown host",
      from("a@quillon.ie", says(ACCOUNT_ALERT, ELSEWHERE)),
      true,
      true,
    ],
    ["an established sender's new bank", from("a@quillon.ie", says(NEW_BANK)), true, true],
    ["a ranked host where anyone can publish", from("a@quillon.ie", says(ACCOUNT_ALERT, HOSTED)), true, true],
    ["a ranked free mailbox", from(FREE, says(GIFT_CARDS)), true, true],
  ]
) {
  Deno.test(`${name} is ${listed ? "doubted" : "low"} once the list is loaded`, () => {
    assert.deepEqual([analyse(message), withList(message)].map(({ verdict }) => verdict.level !== "low"), [
      withoutList,
      listed,
    ]);
  });
}

Deno.test("explain names what was fired and not paid, and why", () => {
  const suppressed = (message) => analyse(message, { include: ["explain"] }).explain.suppressed;
  assert.deepEqual(suppressed(from(COLLEAGUE, says(GIFT_CARDS))), [{
    id: "lure_payment_change",
    reason: "Spared by sender_colleague",
  }]);
  assert.partialDeepStrictEqual(suppressed({ top: received("spf=fail; dmarc=fail (p=reject)") }), [
    { id: "dmarc_fail", reason: "The same fact is paid as dmarc_fail_enforced" },
  ]);
});

Deno.test("explain describes the reported message, at any depth", () => {
  const lure = LURES["a borrowed brand"];
  for (const report of [reportOf(lure), reportOf(reportOf(lure))]) {
    const seen = observed(report);
    assert.deepEqual([seen.name_is_brand, seen.asks_credentials, seen.message_attached], [
      "sender",
      "sender",
      undefined,
    ]);
  }
});

const link = (url, text) => `<a href="${url}">${text}</a> `;
const FAILS_SPF = received("spf=fail smtp.mailfrom=secure-wexmoor.example; dmarc=none");
for (
  const [name, message] of [
    [
      "a link to the sender's site first",
      from(ROLE, { html: `${ACCOUNT_ALERT} ${link("https://wexmoor.example/", "Home")}${link(ELSEWHERE, "Go on")}` }),
    ],
    [
      "a footer's words and a known site",
      from(ROLE, {
        html: `${ACCOUNT_ALERT} ${link(ELSEWHERE, "Privacy settings")}${link("https://microsoft.com/", "Help")}`,
      }),
    ],
    [
      "several links with no text",
      from(ROLE, {
        html: ACCOUNT_ALERT +
          [ELSEWHERE, "https://b.example/", "https://c.example/"].map((url) => link(url, "")).join(""),
      }),
    ],
    ["the envelope of a bounce", {
      top: ["Return-Path: <>"],
      headers: { From: ROLE },
      text: `${ACCOUNT_ALERT} ${ELSEWHERE}`,
    }],
    ["failing one's own SPF", {
      top: FAILS_SPF,
      headers: { From: "a@secure-wexmoor.example" },
      ...says(ACCOUNT_ALERT, "https://secure-wexmoor.example/"),
    }],
    ["a shared drive", from(ROLE, says(ACCOUNT_ALERT, "https://a-my.sharepoint.com/a"))],
  ]
) {
  Deno.test(`${name} does not remove a request to sign in`, () => {
    assert.ok(analyse(message).verdict.signals.some(({ id, points }) => id === "lure_credentials" && points >= 10));
  });
}

Deno.test("a reminder whose forwarder broke DMARC is low", () => {
  const top = [
    "Return-Path: <SRS0=a=b=sender.example=mara@alumni.example>",
    ...received("spf=pass smtp.mailfrom=alumni.example; dmarc=fail (p=reject)"),
  ];
  const { verdict, intents } = analyse({
    top,
    text: "Your invoice is overdue. Please pay the outstanding 420 EUR today.",
  });
  assert.deepEqual([verdict.level, intents[0].intent], ["low", "payment_request"]);
});
