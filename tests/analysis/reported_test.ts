import assert from "node:assert/strict";
import { reportedMessage } from "../../analysis/contract.ts";
import { analyse } from "../support/analyse.ts";
import { mail, multipart, part } from "../support/mail.ts";
import { ACCOUNT_ALERT, COLLEAGUE, ELSEWHERE, from, PERSON, ROLE, says } from "./verdict/support.ts";

const LURE = `${ACCOUNT_ALERT}\n${ELSEWHERE}\n`;
const LURE_HTML = says(ACCOUNT_ALERT, ELSEWHERE).html;
const SENDER = { name: "Mail Administrator", address: "box@wexmoor.example" };
const REPORTER = { name: "Oren Pike", address: "oren@recipient.example" };
const OUTLOOK = `From: ${ROLE}\nSent: Tuesday, October 6, 2026 8:15 AM\nTo: oren@recipient.example\nSubject: Alert\n\n`;
const DIRECT = analyse(from(ROLE, { text: LURE, headers: { Subject: "Alert" } }));

function report(body, { subject = "FW: Alert", sender = COLLEAGUE, headers = {} } = {}) {
  const top = { To: "abuse@recipient.example", Subject: subject, Date: "Tue, 06 Oct 2026 11:00:00 +0200", ...headers };
  return analyse(from(sender, { ...typeof body === "string" ? { text: body } : body, headers: top }));
}

const values = ({ indicators }) => indicators.map(({ value }) => value);
const ids = ({ verdict }) => verdict.signals.map(({ id }) => id);
const marked = (text) => text.replace(/^/gm, "> ");

const FORMS = {
  "Outlook": `Odd?\n\n________________________________\n${OUTLOOK}${LURE}`,
  "Outlook, with bracketed addresses and a priority":
    "-----Ursprüngliche Nachricht-----\nVon: Mail Administrator [mailto:box@wexmoor.example]\n" +
    "Gesendet: Dienstag, 6. Oktober 2026 08:15\nAn: oren@recipient.example<mailto:oren@recipient.example>\n" +
    `Betreff: Alert\nWichtigkeit: Hoch\n\n${LURE}`,
  "Outlook, on behalf of": OUTLOOK.replace("From: ", "From: b@relay.example <b@relay.example> On Behalf Of ") + LURE,
  "Outlook, with blank lines between": OUTLOOK.replaceAll("\n", "\n\n") + LURE,
  "Outlook, wrapped before an address":
    OUTLOOK.replace("Subject:", "Cc: Ivo\n<ivo@recipient.example>;\nal@recipient.example\nSubject:") + LURE,
  "Gmail, wrapped": "---------- Forwarded message ---------\nDe: Mail Administrator <\nbox@wexmoor.example>\n" +
    `Date: mar, 6 oct 2026 a las 8:15\nSubject: Alert\nTo: <oren@recipient.example>\n\n\n${LURE}`,
  "Apple Mail": "Strano\n\n" + marked(
    "Inizio messaggio inoltrato:\n\nDa: Mail Administrator <box@wexmoor.example <mailto:box@wexmoor.example>>\n" +
      `Oggetto: Alert\nData: 6 ottobre 2026 alle ore 08:15:00 CEST\nA: oren@recipient.example\n\n${LURE}`,
  ),
  "Thunderbird's table": {
    html: "<p>Bizarre</p><div>-------- Message transféré --------<table>" +
      "<tr><th>Sujet&nbsp;: </th><td>Alert</td></tr><tr><th>Date&nbsp;: </th><td>Tue, 6 Oct 2026 06:15:00 +0000</td></tr>" +
      "<tr><th>De&nbsp;: </th><td>Mail Administrator <a href='mailto:box@wexmoor.example'>&lt;box@wexmoor.example&gt;</a>" +
      `</td></tr><tr><th>Pour&nbsp;: </th><td>oren@recipient.example</td></tr></table><br>${LURE_HTML}</div>`,
  },
  "Outlook's HTML, under a signature": {
    html: "<p>Vreemd</p><a href='https://blog.oren.example/'>Mijn blog</a><hr><div><b>Van:</b> Mail Administrator " +
      "&lt;box@wexmoor.example&gt;<br><b>Verzonden:</b> dinsdag 6 oktober 2026 08:15<br><b>Aan:</b> " +
      `oren@recipient.example<br><b>Onderwerp:</b> Alert</div>${LURE_HTML}`,
  },
};

for (const [name, body] of Object.entries(FORMS)) {
  Deno.test(`a forward is judged as its original: ${name}`, () => {
    const analysis = report(body), [entry] = analysis.attached_messages;
    assert.deepEqual(analysis.reported, { index: 0, reporter: REPORTER });
    assert.partialDeepStrictEqual(entry, {
      origin: "inline",
      message: {
        from: SENDER,
        subject: "Alert",
        date: "2026-10-06T06:15:00.000Z",
        to: [{ address: REPORTER.address }],
      },
    });
    assert.deepEqual(entry.links.map(({ url }) => url), [ELSEWHERE]);
    assert.deepEqual(
      [analysis.verdict.score, analysis.verdict.category, values(analysis)],
      [DIRECT.verdict.score, "credential_phishing", values(DIRECT)],
    );
    assert.match(analysis.verdict.summary, /^In a forward, the message from Mail Administrator/);
    assert.ok(ids(analysis).includes("inline_forward") && ids(entry).includes("inline_forward"));
  });
}

Deno.test("a cut or partial header block is judged as far as it goes", () => {
  for (
    const [block, from] of [
      [`From: ${ROLE}\n\n`, SENDER],
      ["From: PayPal\nSent: yesterday\n\n", { name: "PayPal", address: null }],
      ["To: oren@recipient.example\nSubject: Alert\n\n", { name: null, address: null }],
      ["-------- Forwarded Message --------\n", { name: null, address: null }],
    ]
  ) {
    const analysis = report(block + LURE), original = reportedMessage(analysis);
    assert.deepEqual([original.message.from, original.message.date], [from, null]);
    assert.ok(analysis.verdict.score >= 15 && !ids(original).includes("from_brand_impersonation"), block);
  }
  assert.match(report(OUTLOOK).verdict.summary, /headers and no body/);
});

Deno.test("a name that looks like an address does not replace the real one", () => {
  const original = reportedMessage(report(OUTLOOK.replace("Mail Administrator", "it@recipient.example") + LURE));
  assert.deepEqual(original.message.from, { ...SENDER, name: "it@recipient.example" });
});

Deno.test("a forward needs no mark in its subject, and a reply's history is none", () => {
  assert.ok(report(OUTLOOK + LURE, { subject: "Is this real?" }).reported);
  for (
    const [body, options] of [
      [OUTLOOK + LURE, { subject: "RE: FW: Alert" }],
      [OUTLOOK + LURE, { subject: "Who are you?", headers: { To: SENDER.address } }],
      [OUTLOOK + LURE, { subject: "Digest 12", headers: { "List-Id": "<talk.lists.example>" } }],
      [`On 6 Oct 2026, Ivo wrote:\n${marked(FORMS["Gmail, wrapped"])}`, { subject: "Re: Fwd: Alert" }],
    ]
  ) assert.deepEqual(report(body, options).attached_messages, [], options.subject);
});

Deno.test("the original gets the outer files, and its lost headers accuse it of nothing", () => {
  const program = report({ text: `${OUTLOOK}See the file.`, files: [{ name: "run.exe", content: "MZ" }] });
  assert.ok(ids(program.attached_messages[0]).includes("attachment_executable") && program.reported);
  const reminder = report(`From: ${PERSON}\nSubject: RE: Invoice\n\nPlease pay the invoice of 1,200 by Friday.`);
  assert.deepEqual([reminder.verdict.score, reminder.verdict.category, reminder.indicators], [0, "none", []]);
});

Deno.test("a forward of a forward describes the innermost message", () => {
  const first = "From: Ivo Tern <ivo@recipient.example>\nTo: oren@recipient.example\nSubject: FW: Alert\n\nOdd?\n\n";
  const analysis = report(first + OUTLOOK + LURE);
  assert.deepEqual([reportedMessage(analysis).message.from, values(analysis)], [SENDER, values(DIRECT)]);
});

Deno.test("a sender cannot pose as a reporter", () => {
  for (const author of ["PayPal <service@paypal.com>", "IT <it@recipient.example>", ROLE]) {
    for (const subject of ["FW: Alert", "RE: Alert"]) {
      const text = `-------- Forwarded Message --------\n${OUTLOOK.replace(ROLE, author)}${LURE}`;
      const posing = report(text, { sender: ROLE, subject });
      assert.ok(posing.verdict.score >= DIRECT.verdict.score, `${author} ${subject}`);
      assert.ok(values(posing).includes(SENDER.address), `${author} ${subject}`);
    }
  }
  const cover = { name: "a.eml", type: "message/rfc822", content: mail(from(PERSON)) };
  const covered = report({ text: LURE, files: [cover] }, { sender: ROLE });
  assert.deepEqual([covered.reported, values(covered)], [null, values(DIRECT)]);
});

Deno.test("a bounce's copy is returned, with its headers alone too", () => {
  const bounce = (type, copy) =>
    analyse({
      headers: { From: "mailer-daemon@recipient.example" },
      entity: multipart("report", [
        part("Content-Type: text/plain", "Not delivered."),
        part(`Content-Type: ${type}`, copy),
      ]),
    });
  const whole = bounce("message/rfc822", mail(from(ROLE, { text: LURE })));
  assert.deepEqual([whole.attached_messages[0].origin, whole.verdict.category], ["returned", "credential_phishing"]);
  const [bare] = bounce("text/rfc822-headers", `From: ${PERSON}\r\nSubject: Hello\r\n`).attached_messages;
  assert.deepEqual([bare.origin, bare.message.subject], ["returned", "Hello"]);
});

Deno.test("headers alone are said to be so", () => {
  for (const [lang, words] of [["en", /headers and no body/], ["fr", /en-têtes et pas de corps/]]) {
    const { verdict } = analyse(`From: ${PERSON}\r\nSubject: Hello\r\n`, { lang });
    assert.match(verdict.summary, words);
    assert.match(verdict.signals.find(({ id }) => id === "content_not_inspected").evidence[0], words);
    assert.equal(verdict.score, 0);
  }
});

const mailbox = (...messages) =>
  messages.map((each) => `From a@a.example Tue Oct  6 09:00:00 2026\n${mail(each)}\n`).join("\n");

Deno.test("a mailbox's later messages are entries, which nobody reported", () => {
  const analysis = analyse(mailbox({}, {}, from(ROLE, { text: LURE })));
  assert.deepEqual(analysis.attached_messages.map(({ origin }) => origin), ["mailbox", "mailbox"]);
  assert.deepEqual(analysis.reported, { index: 1, reporter: { name: null, address: null } });
  assert.deepEqual([analysis.verdict.score, analysis.links], [DIRECT.verdict.score, []]);
  assert.equal(analyse(mailbox({}, {})).reported, null);
});

Deno.test("a long mailbox says so, and what is past its limit is still read", () => {
  const analysis = analyse(mailbox(...Array(55).fill({}), from(ROLE, { text: LURE })));
  assert.match(JSON.stringify(analysis.verdict.signals), /past the first 50/);
  assert.ok(analysis.observables.urls.some(({ value }) => value === ELSEWHERE));
});

Deno.test("an unchecked claim to a known domain lowers a request only while it leads nowhere else", () => {
  const fee = (link) =>
    report(
      `From: DHL <noreply@dhl.com>\nSubject: Parcel\n\nPay the customs fee of 2.95 to release your parcel.\n${link}`,
    );
  assert.equal(fee("https://www.dhl.com/pay").verdict.level, "low");
  assert.notEqual(fee("https://dhl-zoll.xyz/pay").verdict.level, "low");
});

Deno.test("a plain forward keeps what a link showed apart from where it leads", () => {
  const linked = (shown) => ids(reportedMessage(report(`${OUTLOOK}${ACCOUNT_ALERT}\n${shown}<${ELSEWHERE}>`)));
  assert.ok(linked("https://www.paypal.com/signin").includes("link_deceptive"));
  assert.ok(!linked("https://www.paypal.com/signin or here ").includes("link_deceptive"));
});
