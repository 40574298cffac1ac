import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../analysis/common/budget.ts";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { parseMessage, PROPERTY as P, readPackedRtf } from "../../../analysis/message/mod.ts";
import { decompressRtf } from "../../../analysis/message/outlook/compressed_rtf.ts";
import { RefusedMessage } from "../../../analysis/refusal.ts";
import { analyse } from "../../support/analyse.ts";
import { compoundFile } from "../../support/files/compound.ts";
import { compressedRtf, damagedCopies, msgFile } from "../../support/files/outlook.ts";
import { mail, toBytes } from "../../support/mail.ts";
import { seededRandom } from "../../support/random.ts";

const parse = (bytes) => parseMessage(bytes, { budget: new Budget(), omissions: new Omissions() });
const NOTE = {
  [P.subject]: "Café",
  [P.senderName]: 'Ann "A", Lee',
  [P.senderAddress]: "/O=SHOP/CN=ANN",
  [P.senderSmtpAddress]: "ann@shop.example",
  [P.submitTime]: new Date("2021-03-01T10:00:00Z"),
  [P.messageId]: "<1@shop.example>",
  [P.body]: "At noon?\r\n",
  recipients: [
    { [P.recipientType]: 1, [P.displayName]: "Bob", [P.address]: "bob@corp.example" },
    { [P.recipientType]: 2, [P.address]: "/O=CORP/CN=EVE", [P.smtpAddress]: "eve@corp.example" },
  ],
};
const ENTITY = "Content-Type: text/plain\r\n\r\nSigned words";

Deno.test("a .msg without transport headers gets them from its properties", () => {
  const { from, to, cc, subject, date, messageId, texts } = parse(msgFile(NOTE));
  assert.deepEqual([from, ...to, ...cc], [
    { name: 'Ann "A", Lee', address: "ann@shop.example" },
    { name: "Bob", address: "bob@corp.example" },
    { name: null, address: "eve@corp.example" },
  ]);
  assert.deepEqual([subject, date, messageId, texts], ["Café", NOTE[P.submitTime], "<1@shop.example>", ["At noon?\n"]]);
});

Deno.test("transport headers win over properties", () => {
  const original =
    "Microsoft Mail Internet Headers Version 2.0\r\nReceived: by mx\r\nFrom: x@other.example\r\n\r\nTo: y";
  const { headers, from } = parse(msgFile({ ...NOTE, [P.transportHeaders]: original }));
  assert.deepEqual(headers.fields.map(({ key }) => key), ["received", "from", "subject"]);
  assert.equal(from.address, "x@other.example");
});

Deno.test("8-bit strings and HTML each have their code page", () => {
  const { subject, htmls } = parse(msgFile({
    [P.codePage]: 1251,
    [P.internetCodePage]: 20866,
    [P.subject]: { ansi: Buffer.of(0xe4, 0xe0, 0) },
    [P.html]: Buffer.of(0xc4, 0xc1),
  }));
  assert.deepEqual([subject, htmls], ["да", ["да"]]);
});

Deno.test("RTF gives the HTML that it wraps, or its text and links", () => {
  for (
    const [rtf, text, html] of [
      [String.raw`\fromhtml1{\*\htmltag1 <p>}\htmlrtf no\htmlrtf0 caf\'e9\{{\*\mhtmltag1 x}`, null, "<p>café{"],
      [String.raw`{\fonttbl{\f1\fcharset128 A;}}\f1\'93\'fa\u8364?\par{\pict 00}\bin1 }a`, "日€\na", null],
      [
        String.raw`<{\field{\*\fldinst{HYPERLINK "https://a.example/"}}{\fldrslt here}}.`,
        "<here.",
        '&lt;<a href="https://a.example/">here</a>.',
      ],
      [`${"{".repeat(9999)}deep${"}".repeat(9999)}er`, "deeper", null],
    ]
  ) assert.deepEqual(readPackedRtf(compressedRtf(`{\\rtf1${rtf}}`), new Budget()), { text, html });
});

Deno.test("RTF references reach the preloaded dictionary, and unpacking is bounded", () => {
  const header = compressedRtf("x").subarray(0, 16);
  assert.equal(
    Buffer.from(decompressRtf(Buffer.concat([header, Buffer.of(3, 0, 4, 0x0d, 0x50)]), 100)).toString(),
    "{\\rtf1",
  );
  // Each reference points one byte back.
  const references = Array.from({ length: 4096 }, (_, i) => ((206 + 17 * i) % 4096) << 4 | 15);
  const cycle = Buffer.from(references.flatMap((value, i) => [...i % 8 ? [] : [255], value >> 8, value & 255]));
  assert.equal(decompressRtf(Buffer.concat([header, ...Array(130).fill(cycle)]), 1_000_000).length, 1_000_000);
});

Deno.test("an embedded message can be read again, with its own attachments", () => {
  const data = Buffer.alloc(9000, "abc");
  const inner = { ...NOTE, attachments: [{ [P.longFilename]: "menu.txt", [P.attachmentData]: data }] };
  const [file] = parse(msgFile({ ...NOTE, attachments: [{ [P.attachmentData]: { message: inner } }] })).files;
  assert.equal(file.contentType, "application/vnd.ms-outlook");
  const { date, cc, files } = parse(file.bytes);
  assert.deepEqual([date, cc[0].address], [NOTE[P.submitTime], "eve@corp.example"]);
  assert.deepEqual([files[0].filename, files[0].bytes], ["menu.txt", data]);
});

Deno.test("signed content is opened, unless it is offered as a file", () => {
  const clear = Buffer.from(`Content-Type: multipart/signed; boundary=b\r\n\r\n--b\r\n${ENTITY}\r\n--b--\r\n`);
  const opaque = Buffer.concat([
    Buffer.from("308006092a864886f70d010702a08030800201013100308006092a864886f70d010701a0802480", "hex"),
    ...[ENTITY.slice(0, 9), ENTITY.slice(9)].map((chunk) => Buffer.of(4, chunk.length, ...Buffer.from(chunk))),
    Buffer.alloc(12),
  ]);
  const signed = (name) =>
    msgFile({
      [P.subject]: "Signed",
      attachments: [{ [P.longFilename]: name, [P.mediaType]: "multipart/signed", [P.attachmentData]: clear }],
    });
  const entity = `Content-Type: application/pkcs7-mime\r\nContent-Transfer-Encoding: base64\r\n\r\n`;
  for (const file of [signed("SMIME.p7m"), toBytes(mail({ entity: entity + opaque.toString("base64") }))]) {
    const { texts, files } = parse(file);
    assert.deepEqual([texts, files.length], [["Signed words"], 1]);
    const { attachments, attached_messages, verdict } = analyse(file);
    assert.deepEqual([attachments.map(({ size }) => size), attached_messages], [[files[0].bytes.length], []]);
    assert.ok(!verdict.signals.some(({ id }) => id === "content_not_inspected"));
  }
  assert.equal(parse(signed("run.bat")).files[0].filename, "run.bat");
});

Deno.test("a compound file that is no message is refused", () => {
  assert.throws(() => parse(compoundFile({ WordDocument: "x" })), /not an email.*Microsoft Office/);
});

Deno.test("a damaged .msg is read or refused", () => {
  const rich = { ...NOTE, [P.compressedRtf]: compressedRtf("{\\rtf1 Hello}") };
  const file = msgFile({ ...rich, attachments: [{ [P.attachmentData]: { message: rich } }] });
  let read = 0;
  for (const copy of damagedCopies(file, seededRandom(5))) {
    try {
      parse(copy);
      read++;
    } catch (error) {
      if (!(error instanceof RefusedMessage)) throw error;
    }
  }
  assert.ok(read > 200);
});

const PATH = "/O=SHOP/OU=FIRST GROUP (AB12)/CN=RECIPIENTS/CN=0A1B-ann@shop.example";
const notices = ({ verdict }) =>
  verdict.signals.find(({ id }) => id === "content_not_inspected")?.evidence.join("\n") ?? "";

for (const path of [PATH, "/o=Shop/cn=ann@shop.example", "/O=SHOP/OU=GROUP (AB12)/CN=ANN"]) {
  Deno.test(`the directory path ${path} is no address, and keeps its name`, () => {
    const { message, observables } = analyse(msgFile({
      [P.senderName]: "Ann Lee",
      [P.senderAddress]: path,
      recipients: [{ [P.displayName]: "Eve", [P.address]: path }, NOTE.recipients[0]],
    }));
    assert.deepEqual([message.from, ...message.to], [
      { name: "Ann Lee", address: null },
      { name: "Eve", address: null },
      { name: "Bob", address: "bob@corp.example" },
    ]);
    assert.deepEqual(observables.emails.map(({ value }) => value), ["bob@corp.example"]);
  });
}

Deno.test("in a header, a directory path is no address unless it can be routed", () => {
  const from = (From) => parse(toBytes(mail({ headers: { From } }))).from;
  assert.deepEqual(from(`Ann Lee <${PATH}>`), { name: "Ann Lee", address: null });
  assert.equal(from("Ann </O=SHOP/CN=ANN/@gate.example>").address, "/O=SHOP/CN=ANN/@gate.example");
});

Deno.test("Reply-To comes from the reply recipients, unless the transport headers give it", () => {
  const uint32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
  const entry = (hex, text, encoding) => {
    const id = Buffer.concat([Buffer.from(`00000000${hex}`, "hex"), Buffer.from(text, encoding)]);
    return Buffer.concat([uint32(id.length), id, Buffer.alloc(-id.length & 3)]);
  };
  const entries = Buffer.concat([
    entry("812b1fa4bea310199d6e00dd010f540200000180", "Désk\0SMTP\0desk@other.example\0", "utf16le"),
    entry("812b1fa4bea310199d6e00dd010f540200000100", "Till\0SMTP\0till@other.example\0", "latin1"),
    entry("dca740c8c042101ab4b908002b2fe1820100000000000000", `${PATH}\0`, "latin1"),
  ]);
  const note = {
    ...NOTE,
    [P.replyRecipients]: Buffer.concat([uint32(3, entries.length), entries]),
    [P.replyRecipientNames]: "Désk; Till; Ann",
  };
  const replyTo = (headers) => parse(msgFile({ ...note, [P.transportHeaders]: headers })).replyTo;
  assert.deepEqual(replyTo(""), [
    { name: "Désk", address: "desk@other.example" },
    { name: "Till", address: "till@other.example" },
    { name: "Ann", address: null },
  ]);
  assert.equal(replyTo("From: a@shop.example")[0].address, "desk@other.example");
  assert.deepEqual(replyTo("Reply-To: b@shop.example"), [{ name: null, address: "b@shop.example" }]);
});

Deno.test("a cloud attachment is a link, and has no digest anywhere", () => {
  const cloud = {
    [P.longFilename]: "plan.docx",
    [P.attachmentMethod]: 7,
    [P.longPath]: "https://files.example/a b/plan",
  };
  const analysis = analyse(msgFile({ ...NOTE, attachments: [cloud] }), { include: ["report", "stix", "misp"] });
  const [{ md5, sha1, sha256 }] = analysis.attachments;
  assert.deepEqual([md5, sha1, sha256], [null, null, null]);
  assert.deepEqual(analysis.links.map(({ url }) => url), ["https://files.example/a%20b/plan"]);
  assert.match(notices(analysis), /plan.*stored outside the message/);
  // The digests of no bytes.
  assert.doesNotMatch(JSON.stringify(analysis), /d41d8cd9|da39a3ee|e3b0c442/);
});

Deno.test("a .msg attached as application/vnd.ms-outlook is analysed as a message", () => {
  const attach = (content) => analyse({ files: [{ type: "application/vnd.ms-outlook", content }] });
  assert.equal(attach(msgFile(NOTE)).attached_messages[0].message.subject, "Café");
  assert.match(notices(attach("no message")), /not of a format that can be read/);
});
