import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { Budget } from "../../../analysis/common/budget.ts";
import { Omissions } from "../../../analysis/common/omissions.ts";
import { decodeText } from "../../../analysis/bytes/charsets.ts";
import { ENCODED_WORDS } from "../../../analysis/message/encoded_words.ts";
import { decodeWords, parseMessage, PROPERTY as P, readPackedRtf } from "../../../analysis/message/mod.ts";
import { replaceText } from "../../../analysis/message/replace_text.ts";
import { analyse } from "../../support/analyse.ts";
import { compressedRtf, msgFile } from "../../support/files/outlook.ts";
import { filePart, mail, multipart, part, toBytes } from "../../support/mail.ts";

const MIB = 1024 * 1024;
const TEXT = part("Content-Type: text/plain", "Words");
const UUENCODED = "begin 644 a.txt\n#86)C\n`\nend\n";

function newLedger() {
  const omissions = new Omissions();
  return { omissions, budget: new Budget((omission) => omissions.add(omission)) };
}
const notes = ({ omissions }) =>
  omissions.list.map(({ what, excessive }) => `${excessive ? "!" : ""}${what.en}`).join("\n");
const plainRtf = (rtf) => Buffer.from(`${"\0".repeat(8)}MELA\0\0\0\0{\\rtf1 ${rtf}}`, "latin1");

for (
  const [limit, fitting, description] of [
    ["6 MiB of headers", 6, { top: [`X-Pad: ${"a".repeat(1_000_000)}`] }],
    ["100,000 header fields", 2, { top: Array(40_000).fill("a:") }],
    ["1.5 MiB of addresses", 3, { top: Array(1000).fill(`Cc: ${"a".repeat(400)}@b.example`) }],
    ["4,000 MIME parts", 4, { entity: multipart("mixed", Array(999).fill(TEXT)) }],
  ]
) {
  Deno.test(`the messages of an upload share ${limit}, and the one past it keeps its name`, () => {
    const ledger = newLedger(), bytes = toBytes(mail(description));
    for (let depth = 0; depth < fitting; depth++) assert.ok(parseMessage(bytes, { ...ledger, depth }).texts.length);
    assert.doesNotMatch(notes(ledger), /past the limit/);
    const { from, subject, texts } = parseMessage(bytes, { ...ledger, depth: 1 });
    assert.deepEqual([from.address, subject, texts], ["mara@sender.example", "Notes from Tuesday", []]);
    assert.ok(notes(ledger).includes(`!what is past the limit of ${limit}`));
  });
}

Deno.test("the upload itself is read whole up to its hard limits", () => {
  const ledger = newLedger();
  const { texts } = parseMessage(toBytes(mail({ top: Array(150_000).fill("a:"), text: "Hi" })), {
    ...ledger,
    depth: 0,
  });
  assert.deepEqual([texts, notes(ledger)], [["Hi"], ""]);
});

for (
  const [name, build, expected] of [
    ["uuencoded files", () => mail({ text: UUENCODED.repeat(1001) }), /^!Uuencoded files past/],
    ["a subject", () => mail({ headers: { Subject: "a".repeat(300_000) } }), /^!Header "subject"/],
    ["a sender's name", () => mail({ headers: { From: `${"a".repeat(300)} <a@b.example>` } }), /^!Header "from"/],
    ["a recipient's name", () => mail({ headers: { To: `${"a".repeat(300)} <a@b.example>` } }), /^Header "to"/],
    [
      "flowed lines",
      () => mail({ entity: part("Content-Type: text/plain; format=flowed", "a\n".repeat(500_001)) }),
      /^!.*flowed/,
    ],
    ["RTF groups", () => msgFile({ [P.compressedRtf]: compressedRtf("{".repeat(300)) }), /^!.*RTF groups/],
    [
      "RTF fonts",
      () =>
        msgFile({
          [P.compressedRtf]: plainRtf(Array.from({ length: 4097 }, (_, i) => `\\f${i}\\fcharset204`).join("")),
        }),
      /^!.*RTF fonts/,
    ],
    ["RTF runs", () => msgFile({ [P.compressedRtf]: plainRtf("{\xe9\xe9}".repeat(200_001)) }), /^!.*runs/],
  ]
) {
  Deno.test(`a cut in ${name} is said`, () => {
    const ledger = newLedger();
    parseMessage(toBytes(build()), { ...ledger, depth: 0 });
    assert.match(notes(ledger), expected);
  });
}

Deno.test("padding with uuencoded files or a long file name scores", () => {
  const text = `${UUENCODED.repeat(1000)}${UUENCODED.replace("a.txt", "a.exe")}`;
  assert.notEqual(analyse({ text }).verdict.level, "low");
  assert.notEqual(analyse({ files: [{ name: `a.exe${" .".repeat(3000)}` }] }).verdict.level, "low");
});

Deno.test("a uuencoded file is found whatever the length of its name", () => {
  const name = `${"a".repeat(300)}.exe`;
  const { files } = parseMessage(toBytes(mail({ text: UUENCODED + UUENCODED.replace("a.txt", name) })), newLedger());
  assert.deepEqual(files.map(({ filename, bytes }) => [filename, decodeText(bytes, null)]), [["a.txt", "abc"], [
    name,
    "abc",
  ]]);
});

Deno.test("RTF bodies have a limit each, and one together", () => {
  const ledger = newLedger(), packed = plainRtf("a".repeat(9 * MIB));
  const lengths = [1, 2, 3].map(() => readPackedRtf(packed, ledger.budget).text.length);
  assert.deepEqual(lengths, [8 * MIB - 7, 8 * MIB - 7, 0]);
  assert.match(notes(ledger), /^!.*8 MiB for an RTF body\n!.*16 MiB of RTF bodies$/);
});

for (const [name, boundary] of [["UTF-8", "\xc3\xa9"], ["Latin-1", "\xe9"], ["300 KB", `\xe9${"a".repeat(300_000)}`]]) {
  Deno.test(`a ${name} boundary splits its parts`, () => {
    const bytes = Buffer.from(mail({ entity: multipart("mixed", [TEXT, TEXT], boundary) }), "latin1");
    assert.deepEqual(parseMessage(bytes, newLedger()).texts, ["Words", "Words"]);
  });
}

Deno.test("unknown charsets keep their text", () => {
  assert.equal(decodeWords("=?x1?Q?a?= =?x2?Q?b?= =?cp850?Q?=82?="), "abé");
});

for (const [left, subject, filename] of [[3, "éé", "é.bin"], [1, "é\ufffd", "\ufffd.bin"]]) {
  Deno.test(`with ${left} encoded words left, three give the subject "${subject}"`, () => {
    const ledger = newLedger();
    ledger.budget.take(ENCODED_WORDS, ENCODED_WORDS.amount - left);
    const message = parseMessage(
      Buffer.from(
        "Subject: =?latin1?Q?=E9?= =?latin1?Q?=E9?=\r\nContent-Type: a/b; name*=latin1''%E9.bin\r\n\r\nx",
      ),
      ledger,
    );
    assert.deepEqual([message.subject, message.files[0].filename], [subject, filename]);
    assert.match(notes(ledger), left === 3 ? /^$/ : /^!.*20,000 encoded words/);
  });
}

for (
  const [boundary, name] of [["a=?b", "filename*=utf-8''list.pdf.js"], ["=?x?Q?a?=", 'filename="=?x?Q?list.pdf.js?="']]
) {
  Deno.test(`a padding of encoded words hides neither the boundary ${boundary} nor ${name}`, () => {
    const ledger = newLedger();
    const message = parseMessage(
      Buffer.from([
        `X-Pad: ${"=?x?Q?a?=".repeat(ENCODED_WORDS.amount + 1)}`,
        "Subject: Padded",
        `Content-Type: multipart/mixed; boundary="${boundary}"`,
        "",
        `--${boundary}`,
        `Content-Disposition: attachment; ${name}`,
        "",
        "x",
        `--${boundary}--`,
      ].join("\r\n")),
      ledger,
    );
    assert.deepEqual(message.files.map(({ filename }) => filename), ["list.pdf.js"]);
    assert.match(notes(ledger), /20,000 encoded words/);
  });
}

Deno.test("UTF-7 gives its runs, pairs and plus signs", () => {
  assert.equal(decodeText(toBytes("1 +- 1 +AOk-t+AOk. +2D3eAA- +"), "UTF-7"), "1 + 1 été. 😀 +");
});

Deno.test("replaceText() finds a match wherever a slice ends", () => {
  for (let shift = 0; shift < 9; shift++) {
    const text = `${"a".repeat(MIB - shift)}\n>From \n>From b`;
    assert.ok(replaceText(text, "\n>From ", "\nFrom ") === text.replaceAll("\n>From ", "\nFrom "));
  }
});

Deno.test("inline PGP is said to be unread, and a clear signature is not", () => {
  const armour = (kind) => `-----BEGIN PGP ${kind}-----\n\nQUJD\n-----END PGP ${kind}-----\n`;
  const said = (description) => {
    const ledger = newLedger();
    parseMessage(toBytes(mail(description)), ledger);
    return notes(ledger);
  };
  assert.match(said({ text: armour("MESSAGE") }), /^The PGP/);
  assert.match(said({ html: `<pre>${armour("MESSAGE")}</pre>` }), /^The PGP/);
  assert.equal(said({ text: `-----BEGIN PGP SIGNED MESSAGE-----\n\nHi\n${armour("SIGNATURE")}` }), "");
});

Deno.test("a part that Apple Mail keeps elsewhere has no digest, unless its bytes are there", () => {
  const read = (content) =>
    analyse({
      entity: multipart("mixed", [TEXT, `X-Apple-Content-Length: 900\r\n${filePart({ name: "a.csv", content })}`]),
    });
  const { attachments, observables, verdict } = read("");
  assert.equal(attachments[0].sha256, null);
  assert.ok(!observables.hashes.some(({ file }) => file === "a.csv"));
  assert.match(JSON.stringify(verdict.signals), /stored outside the message/);
  assert.equal(read("a,b").attachments[0].sha256.length, 64);
});

Deno.test("the type of a report part does not hide a file's content", () => {
  const content = msgFile({ [P.subject]: "Inside" });
  const { attached_messages } = analyse({ files: [{ name: "a.msg", type: "text/rfc822-headers", content }] });
  assert.equal(attached_messages[0].message.subject, "Inside");
});
