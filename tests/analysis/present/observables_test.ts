import assert from "node:assert/strict";
import { analyse } from "../../support/analyse.ts";
import { ALERT, lure, LURE_URL } from "./support.ts";

const brief = (list) => Object.fromEntries(list.map(({ defanged, context }) => [defanged, `${context}`]));

Deno.test("observables are listed once, defanged, with where they were seen", () => {
  const { observables } = analyse({
    top: ["Received: from out.sender.example ([192.0.2.7]) by mx.recipient.example; Tue, 06 Oct 2026 09:00:05 +0000"],
    html: '<a href="http://192.0.2.9/x">a</a> <a href="mailto:Desk@help.example">b</a> mara@sender.example',
    files: [{ name: "a.exe" }],
  });
  assert.deepEqual(brief(observables.urls), { "hxxp://192[.]0[.]2[.]9/x": "href" });
  assert.deepEqual(brief(observables.domains), {
    "sender[.]example": "from,message_id,body",
    "help[.]example": "body",
  });
  assert.deepEqual(brief(observables.ips), {
    "192[.]0[.]2[.]9": "link",
    "192[.]0[.]2[.]7": "connecting_ip,origin_ip,received",
  });
  assert.deepEqual(brief(observables.emails), {
    "mara[@]sender[.]example": "from,body",
    "ivo[@]recipient[.]example": "to",
    "desk[@]help[.]example": "body",
  });
  assert.deepEqual(
    observables.hashes.map(({ algorithm, file, risk }) => `${algorithm} ${file} ${risk}`).slice(2, 4),
    ["sha256 message.eml none", "md5 a.exe danger"],
  );
  assert.equal(observables.total, 14);
});

for (
  const [name, message, expected] of [
    ["a lure's link and its sender", lure(), [
      LURE_URL,
      "paypa1.example",
      "portal.elsewhere.example",
      "alert@paypa1.example",
    ]],
    [
      "a hosted form, but not its host",
      { headers: { From: "PayPal <a@gmail.com>" }, html: `${ALERT}<a href="https://forms.gle/x">Sign in</a>` },
      ["https://forms.gle/x", "a@gmail.com"],
    ],
    ["nothing in honest mail", { text: `Our photos are here: ${LURE_URL}` }, []],
  ]
) {
  Deno.test(`the verdict makes risky ${name}`, () => {
    const { urls, domains, emails } = analyse(message).observables;
    assert.deepEqual(
      [...urls, ...domains, ...emails].filter(({ risk }) => risk === "danger").map(({ value }) => value),
      expected,
    );
  });
}

Deno.test("the destination behind a gateway carries the risk, not the gateway", () => {
  const wrapped = "https://eur01.safelinks.protection.outlook.com/?url=http%3A%2F%2Fevil.example%3A81%2F";
  const { domains } = analyse(lure({ url: wrapped })).observables;
  assert.partialDeepStrictEqual(domains, [
    { value: "eur01.safelinks.protection.outlook.com", context: ["link"], risk: "none" },
    { value: "evil.example", context: ["hidden_destination"], risk: "danger" },
  ]);
});

for (
  const [type, content, expected] of [
    [
      "text/rfc822-headers",
      "Received: from a.example\r\n (a.example [203.0.113.4]) by b.example\r\nReceived: from pc ([10.0.0.2]) by a.example\r\n" +
      "From: Shop\r\n <News@a.example>\r\nMessage-ID: <17@ids.example>\r\n",
      ["news@a.example", "a.example", "203.0.113.4"],
    ],
    [
      "message/delivery-status",
      "Reporting-MTA: dns; mx.b.example\r\n\r\nFinal-Recipient: rfc822;gone@c.example\r\nRemote-MTA: dns; [2001:db8::5]\r\n",
      ["gone@c.example", "c.example", "mx.b.example", "2001:db8::5"],
    ],
    [
      "message/feedback-report",
      "Feedback-Type: abuse\r\nSource-IP: 203.0.113.4\r\nOriginal-Mail-From: <bounce@a.example>\r\n",
      ["bounce@a.example", "a.example", "203.0.113.4"],
    ],
    ["application/octet-stream", "Source-IP: 203.0.113.4\r\n", []],
  ]
) {
  Deno.test(`the observables of a ${type} part`, () => {
    const { emails, domains, ips } = analyse({ files: [{ name: "part", type, content }] }).observables;
    const reported = [...emails, ...domains, ...ips].filter(({ context }) => context.includes("report"));
    assert.deepEqual(reported.map(({ value }) => value), expected);
  });
}

Deno.test("addresses left out behind repeats of another are said", () => {
  const { verdict } = analyse({ text: `${"a@a.example ".repeat(50_000)}b@b.example` });
  assert.match(JSON.stringify(verdict.signals), /Addresses past the first 50000 mentions/);
});
