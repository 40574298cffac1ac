import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { analyse } from "../../support/analyse.ts";
import { zip } from "../../support/files/archives.ts";
import { mail } from "../../support/mail.ts";
import {
  ACCOUNT_ALERT,
  attached,
  COLLEAGUE,
  ELSEWHERE,
  FIRM,
  FREE,
  from,
  PAY_NOW,
  PERSON,
  received,
  says,
} from "./support.ts";

const sha256 = (content) => createHash("sha256").update(content).digest("hex");
const ARCHIVE = zip([{ name: "a.exe", content: "harmless" }]);
const OWN_PAGE = "https://quillon-verify.example/a";
const FALSE_FIRM = "Quillon <desk@quillon-verify.example>";
const MADE_UP = [`url ${OWN_PAGE}`, "domain quillon-verify.example", "email desk@quillon-verify.example"];
const STRANGER = [`url ${ELSEWHERE}`, "domain portal.elsewhere.example"];
const WALLET = `0x${"ab12".repeat(10)}`;
const FREE_ADDRESS = "email mara.quill.4410@gmail.com";

for (
  const [name, message, category, expected] of [
    ["honest mail", from(FIRM, says(ACCOUNT_ALERT, "https://app.lanternfold.example/")), "none", []],
    ["a false firm", from(FALSE_FIRM, says(ACCOUNT_ALERT, OWN_PAGE)), "credential_phishing", MADE_UP],
    [
      "one that writes to itself",
      from(FALSE_FIRM, { headers: { To: FALSE_FIRM }, ...says(ACCOUNT_ALERT, OWN_PAGE) }),
      "credential_phishing",
      MADE_UP,
    ],
    [
      "a lure with bystanders",
      from(PERSON, {
        html:
          `<a href="https://b.example/">Home</a><p>${ACCOUNT_ALERT} <a href="${ELSEWHERE}">Go on</a> <a href="https://c.example/">News</a>`,
      }),
      "credential_phishing",
      STRANGER,
    ],
    [
      "a page on a shared host",
      from(PERSON, says(ACCOUNT_ALERT, "https://sites.google.com/view/a")),
      "credential_phishing",
      ["url https://sites.google.com/view/a"],
    ],
    [
      "a forged colleague",
      {
        top: received("spf=fail; dmarc=fail"),
        headers: { From: COLLEAGUE, "Reply-To": "oren@other.example" },
        ...says(PAY_NOW),
      },
      "payment_fraud",
      ["email oren@other.example"],
    ],
    [
      "new bank details",
      from(FREE, says("Our bank details have changed: please pay into FR76 3000 6000 0112 3456 7890 189 from now on.")),
      "payment_fraud",
      [FREE_ADDRESS, "iban FR7630006000011234567890189"],
    ],
    [
      "a callback",
      from(FREE, says("Your plan was renewed and $399 was charged. To cancel, call +1 202 555 0147.")),
      "callback",
      [FREE_ADDRESS, "phone +1 202 555 0147"],
    ],
    [
      "blackmail",
      from(
        FREE,
        says(
          `I recorded you through your webcam. Send $900 in bitcoin or I will send the video to your contacts.\n${WALLET}`,
        ),
      ),
      "extortion",
      [FREE_ADDRESS, `wallet ${WALLET}`],
    ],
    [
      "a program on an established site",
      from(PERSON, says("Here it is.", "https://github.com/a/b/bill.pdf.exe")),
      "malware",
      ["url https://github.com/a/b/bill.pdf.exe"],
    ],
    ["a share at the recipient's own domain", says("Here it is.", "file://files.recipient.example/a"), "malware", []],
    [
      "a Reply-To behind copies of From",
      from(PERSON, { headers: { "Reply-To": `${`${PERSON}, `.repeat(5)}a4410@gmail.com` }, ...says(PAY_NOW) }),
      "payment_fraud",
      ["email mara@sender.example", "email a4410@gmail.com"],
    ],
    ["a program in an archive", attached("a.zip", ARCHIVE), "malware", [
      `sha256 ${sha256(ARCHIVE)}`,
      `sha256 ${sha256("harmless")}`,
    ]],
    [
      "a reported lure",
      from(COLLEAGUE, attached("a.eml", mail(from(FALSE_FIRM, says(ACCOUNT_ALERT, OWN_PAGE))), "message/rfc822")),
      "credential_phishing",
      MADE_UP,
    ],
  ]
) {
  Deno.test(`${name}: the category is ${category}, with ${expected.length} indicators`, () => {
    const { verdict, indicators } = analyse(message);
    assert.equal(verdict.category, category);
    assert.deepEqual(indicators.map(({ type, value }) => `${type} ${value}`).sort(), expected.toSorted());
    for (const { signal } of indicators) {
      assert.ok(verdict.signals.some(({ id, points }) => id === signal && points > 0));
    }
  });
}

Deno.test("the summary says who claims what and why it is doubted, defanged", () => {
  const summary = (lang) => analyse(from(FALSE_FIRM, says(ACCOUNT_ALERT, OWN_PAGE)), { lang }).verdict.summary;
  assert.match(
    summary("en"),
    /^The message from Quillon <desk\[@\]quillon-verify\[\.\]example> asks the reader to sign in.*doubted: the sender's domain looks made/,
  );
  assert.match(
    summary("fr"),
    /^Le message de Quillon .* demande de se connecter .* est suspect : le domaine de l'expéditeur/,
  );
});

Deno.test("a low summary promises nothing, and says when something was not read", () => {
  const { summary } = analyse(attached("a.zip", "\x01 not an archive")).verdict;
  assert.match(summary, /shows too little to doubt it, though part of it was not read\.$/);
});
