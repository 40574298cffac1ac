import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { EmlAnalysisSchema } from "../../../analysis/contract.ts";
import { analyse } from "../../support/analyse.ts";
import { nestedZip, zip } from "../../support/files/archives.ts";
import { qrPng } from "../../support/files/qr.ts";
import { mail } from "../../support/mail.ts";
import { anchor, attached, ELSEWHERE } from "../verdict/support.ts";

const skipped = ({ verdict }) => verdict.signals.find(({ id }) => id === "content_not_inspected");
const forward = (message) => mail(attached("a.eml", message, "message/rfc822"));

Deno.test("a link in a nested file names it, and joins the observables", () => {
  const page = `<html><a href="${ELSEWHERE}">a</a></html>`;
  const { links, observables, attachments } = analyse(attached("a.zip", zip([{ name: "b.html", content: page }])));
  assert.deepEqual(links.map(({ url, found_in }) => [url, found_in]), [[ELSEWHERE, "a.zip/b.html"]]);
  assert.ok(observables.domains.some(({ value }) => value === "portal.elsewhere.example"));
  assert.partialDeepStrictEqual(attachments[0].entries, [{
    name: "b.html",
    size: page.length,
    detected_type: "text/html",
  }]);
});

Deno.test("a page is read as a page whatever its first lines look like", () => {
  const { attachments, attached_messages: messages } = analyse(
    attached("a.html", mail({ text: "<input type=password>" })),
  );
  assert.deepEqual([attachments[0].findings[0].kind, messages], ["credential_form", []]);
});

Deno.test("a script's encoded link and payload are read", () => {
  const payload = zip([{ name: "a.exe" }]).toString("base64");
  const script = `<script>location = atob("${btoa(ELSEWHERE)}"); new Blob([atob("${payload}")])</script>`;
  const { links, attachments: [{ entries }] } = analyse(attached("a.html", script));
  assert.deepEqual([links[0].url, entries.map(({ name }) => name)], [ELSEWHERE, ["[zip]", "[zip]/a.exe"]]);
});

Deno.test("a QR code in a data: URL of the body is read, and is no attachment", async () => {
  const { links, attachments } = analyse({
    html: `<img src="data:image/png;base64,${(await qrPng(ELSEWHERE)).toBase64()}">`,
  });
  assert.deepEqual([links[0].url, links[0].found_in, attachments], [ELSEWHERE, "data:image/png", []]);
});

for (
  const [name, file, reason, points] of [
    ["a corrupt archive", attached("a.zip", "\x01\x02 not an archive"), /a\[?\.\]?zip: its content/, 0],
    ["an encrypted member", attached("a.zip", zip([{ name: "a", encrypted: true }])), /encrypted/, 0],
    [
      "a member past the budget",
      attached(
        "a.zip",
        zip([{ name: "a", content: Buffer.alloc(17 << 20, Array.from({ length: 4000 }, (_, i) => i).join()) }]),
      ),
      /32 MiB/,
      0,
    ],
    [
      "too many entries",
      attached("a.zip", zip(Array.from({ length: 2001 }, (_, i) => ({ name: `${i}`, content: "" })))),
      /2,000/,
      0,
    ],
    ["deep nesting", attached("a.zip", nestedZip(50)), /5 deep/, 25],
    ["an attached file that is no mail", attached("a.eml", "just words"), /not an email/, 0],
    ["eleven attached messages", { files: Array(11).fill({ name: "a.eml", content: mail() }) }, /worst 10/, 0],
    ["101 attached messages", { files: Array(101).fill({ name: "a.eml", content: mail() }) }, /100 attached/, 25],
  ]
) {
  Deno.test(`${name} is hashed, and the verdict says what was skipped`, () => {
    const analysis = analyse(file);
    assert.equal(analysis.attachments[0].sha256.length, 64);
    assert.match(skipped(analysis).evidence.join("\n"), reason);
    assert.equal(skipped(analysis).points, points);
  });
}

Deno.test("an attached message is analysed whole, and lifts the outer score by just enough", () => {
  const inner = mail({ headers: { Subject: "Inner" }, ...anchor(ELSEWHERE, "www.example.com"), ...attached("a.exe") });
  const analysis = analyse({
    headers: { "Reply-To": "a@other.example" },
    ...attached("a.eml", forward(inner), "message/rfc822"),
  });
  EmlAnalysisSchema.parse(analysis);
  assert.deepEqual(analysis.attached_messages[0].attached_messages[0].verdict, analyse(inner).verdict);
  assert.equal(analysis.verdict.score, 65);
  assert.deepEqual(analysis.verdict.signals.slice(0, 2).map(({ id, points }) => [id, points]), [[
    "attached_message",
    60,
  ], ["reply_to_mismatch", 5]]);
  assert.partialDeepStrictEqual(analysis.observables.urls, [{
    value: ELSEWHERE,
    context: ["attached_message", "href"],
    risk: "danger",
  }]);
  assert.deepEqual(analysis.links, []);
});

Deno.test("messages nested too deep score", () => {
  assert.equal(analyse(Array.from({ length: 8 }).reduce(forward, mail())).verdict.level, "moderate");
});

Deno.test("every limit at once keeps the response under 5 MB, and the risky file in it", () => {
  const long = "é".repeat(240);
  const analysis = analyse({
    html: Array.from({ length: 1000 }, (_, i) => `<a href="https://h${i}.example/${"a".repeat(2000)}">${long}</a>`)
      .join(""),
    files: [...Array.from({ length: 990 }, (_, i) => ({ name: `${long}${i}`, content: `${i}` })), { name: "a.exe" }],
  });
  assert.ok(new TextEncoder().encode(JSON.stringify(analysis)).length < 5e6);
  assert.ok(analysis.attachments.some(({ filename }) => filename === "a.exe"));
  assert.match(skipped(analysis).evidence.join("\n"), /under 5 MB/);
});

Deno.test("a message with only a sender and its MIME headers is detected as one", () => {
  const content = "From: a@b.example\r\nMIME-Version: 1.0\r\nContent-Type: text/plain\r\n\r\nHi";
  assert.equal(analyse(attached("a.bin", content)).attachments[0].detected_type, "message/rfc822");
});

Deno.test("text is read where a reader would see it", () => {
  const links = (file) => analyse({ files: [{ ...file, content: `${file.start}See ${ELSEWHERE} now` }] }).links.length;
  assert.equal(links({ name: "a.txt", start: "\x01 " }), 1);
  assert.equal(links({ type: "image/jpg", inline: true, start: "" }), 0);
});

Deno.test("a picture that cannot be searched for QR codes says so", () => {
  const webp = `RIFF\x20\0\0\0WEBPVP8 ${"\0".repeat(24)}`;
  assert.match(skipped(analyse(attached("a.webp", webp))).evidence[0], /QR codes/);
});

Deno.test("a script's finding names its extension", () => {
  const { findings } = analyse(attached("a.bat", "echo hi")).attachments[0];
  assert.deepEqual(findings, [{ kind: "executable", detail: "bat", file: null }]);
});
