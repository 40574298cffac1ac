import assert from "node:assert/strict";
import { analyse } from "../../support/analyse.ts";
import { mail } from "../../support/mail.ts";

const FAILED = ["Authentication-Results: mx.recipient.example; spf=fail smtp.mailfrom=x.example; dmarc=fail"];
const PASSED = ["Authentication-Results: mx.recipient.example; dmarc=pass header.from=sender.example"];
const EXPIRY = "Your password expires in 3 days. Sign in to keep your mailbox, or it will be closed for good.";
const PARCEL = "Your parcel is held at our depot. Pay the customs fee of 2.10 to have it delivered this week.";
const UNKNOWN_FOOTER = "Our firm plants a tree for every order that it ships. We are closed on public holidays. " +
  "Calls may be taped so that we can train our staff. Visitors should park behind the main building.";

function lure(text, headers = {}, rest = {}) {
  return { top: FAILED, headers: { Subject: "Notice", ...headers }, text, ...rest };
}

function inline(text) {
  const block = "From: Mara Quill <mara@sender.example>\nSent: Tuesday, October 6, 2026 9:00 AM\n" +
    "To: ivo@recipient.example\nSubject: Notice";
  return {
    headers: { From: "ivo@recipient.example", To: "abuse@recipient.example", Subject: "FW: Notice" },
    text: `Is this real? I have not touched it.\n\n________________________________\n${block}\n\n${text}`,
  };
}

function areJoined(a, b) {
  const [first, second] = [a, b].map((message) => analyse(message).fingerprints);
  return first.some((fingerprint) => second.includes(fingerprint));
}

function program(content) {
  return { files: [{ name: "run.exe", content }] };
}

const JOINED = {
  "another greeting, number and sender": [
    lure(`Hello Ivo,\n\n${EXPIRY}`),
    lure(`Good afternoon Ana!\n\n${EXPIRY.replace("3", "12")}`, { From: "it@other.example", Subject: "Last call" }),
  ],
  "a banner and a disclaimer": [
    lure(EXPIRY),
    lure(
      `CAUTION: external sender.\n\n${EXPIRY}\n\nIf you are not the intended recipient, delete it. It is not for you.`,
    ),
  ],
  "a footer that no cue knows": [lure(EXPIRY), lure(`${EXPIRY}\n\n${UNKNOWN_FOOTER}`)],
  "HTML and wrapped plain text": [
    lure(undefined, {}, { html: `<p>${EXPIRY}</p>` }),
    lure(EXPIRY.replace("mailbox, or", "mailbox,\nor")),
  ],
  "an inline forward that lost its failed checks": [lure(EXPIRY), inline(EXPIRY)],
  "a very short lure": [lure("Ivo,\n\nAre you at your desk?"), lure("Hi Ana, are you at your desk?")],
  "two texts with one lure host": [
    lure(`${EXPIRY}\nhttps://keep.lure.example/a1`),
    lure(`${PARCEL}\nhttps://keep.lure.example/b2`, { Subject: "Parcel" }),
  ],
  "two texts with one program": [lure(EXPIRY, {}, program("MZ one")), lure(PARCEL, {}, program("MZ one"))],
};

const APART = {
  "a long shared footer": [lure(`${EXPIRY}\n\n${UNKNOWN_FOOTER}`), lure(`${PARCEL}\n\n${UNKNOWN_FOOTER}`)],
  "a shortener": [lure(`${EXPIRY}\nhttps://bit.ly/a1`), lure(`${PARCEL}\nhttps://bit.ly/b2`)],
  "a platform": [
    lure(`${EXPIRY}\nhttps://sites.google.com/view/one`),
    lure(`${PARCEL}\nhttps://sites.google.com/view/two`),
  ],
  "a stock sentence": [lure("Please see the attached file."), lure("Please see the attached file.", { Subject: "CV" })],
  "a thread's history": [
    lure(`I will look into it after lunch.\n\n> ${EXPIRY}`),
    lure(`That one is not for our team.\n\n> ${EXPIRY}`),
  ],
  "two programs of one name": [lure(EXPIRY, {}, program("MZ one")), lure(PARCEL, {}, program("MZ two"))],
  "an honest notice and its forged copy": [
    lure(`${EXPIRY}\nhttps://sender.example/account`, {}, { top: PASSED }),
    lure(`${EXPIRY}\nhttps://keep.lure.example/account`),
  ],
  "a forwarded honest notice and its forged copy": [
    inline(`${PARCEL}\nhttps://sender.example/account`),
    lure(`${PARCEL}\nhttps://keep.lure.example/account`),
  ],
};

for (const [name, [a, b]] of Object.entries(JOINED)) {
  Deno.test(`fingerprints join ${name}`, () => assert.equal(areJoined(a, b), true));
}

for (const [name, [a, b]] of Object.entries(APART)) {
  Deno.test(`fingerprints keep apart ${name}`, () => assert.equal(areJoined(a, b), false));
}

Deno.test("fingerprints group a message that is only a file by its subject and the file", () => {
  const only = (Subject) => lure("", { Subject }, { files: [{ name: "scan.bin", content: "x" }] });
  assert.equal(areJoined(only("Scan 12"), only("Scan 97")), true);
  assert.equal(areJoined(only("Scan 12"), only("Minutes")), false);
});

Deno.test("a message with no content has no fingerprint", () => {
  for (const message of [lure(""), lure("Sent from my phone"), mail({ entity: "" })]) {
    assert.deepEqual(analyse(message).fingerprints, []);
  }
});

Deno.test("fingerprints are opaque, and few on any message", () => {
  const files = Array.from({ length: 30 }, (_, n) => program(`MZ ${n}`).files[0]);
  const { fingerprints } = analyse(lure(`${EXPIRY} https://keep.lure.example/ `.repeat(500), {}, { files }));
  assert.ok(fingerprints.length > 4 && fingerprints.length <= 16);
  for (const fingerprint of fingerprints) assert.match(fingerprint, /^f1-[\da-f]{24}$/);
});
