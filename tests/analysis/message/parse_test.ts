import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { createHash } from "node:crypto";
import { analyse } from "../../support/analyse.ts";
import { filePart, mail, multipart, part } from "../../support/mail.ts";

const TEXT = part("Content-Type: text/plain", "The body");
const INNER = mail({ headers: { Subject: "Inner" }, text: "Inner words" });
const sha256 = (content) => createHash("sha256").update(content).digest("hex");
const read = (entity) => analyse(Buffer.from(mail({ entity }), "latin1"), { include: ["body"] });
const nest = (depth) =>
  Array.from({ length: depth }).reduce((inner, _, i) => multipart("mixed", [inner], `n${i}x`), TEXT);

for (
  const [name, headers, content, filename] of [
    ["named HTML with no disposition", "Content-Type: text/html; name=a.html", "<p>Inner words</p>", "a.html"],
    ["a named text part", 'Content-Type: text/plain; name="a.txt"', "Inner words", "a.txt"],
    ["a message shown inline", ["Content-Type: message/rfc822", "Content-Disposition: inline"], INNER, null],
    ["a journalled message with no disposition", "Content-Type: message/rfc822", INNER, null],
    ["a file that ends in a line break", "Content-Disposition: attachment; filename=a.csv", "a,b\r\n", "a.csv"],
    ["a quoted filename*", `Content-Disposition: attachment; filename*="utf-8''d%C3%A9j%C3%A0.pdf"`, "x", "déjà.pdf"],
    ["a name in pieces", "Content-Disposition: attachment; filename*0=a; filename*1=.exe", "x", "a.exe"],
    ["an encoded-word name", 'Content-Type: image/png; name="=?utf-8?Q?=C3=A9.png?="', "x", "é.png"],
    ["a raw 8-bit name", 'Content-Type: image/png; name="\xe9.png"', "x", "é.png"],
  ]
) {
  Deno.test(`${name} is an attachment, hashed, and out of the body`, () => {
    const { attachments, body } = read(multipart("mixed", [TEXT, part(headers, content)]));
    assert.deepEqual(attachments.map((file) => [file.filename, file.sha256]), [[filename, sha256(content)]]);
    assert.deepEqual(body, { text: "The body", html: null });
  });
}

Deno.test("naming the only HTML part does not hide its links", () => {
  const { links, attachments } = read(
    part("Content-Type: text/html; name=a.html", '<a href="https://a.example/">x</a>'),
  );
  assert.deepEqual([links[0].url, attachments[0].filename], ["https://a.example/", "a.html"]);
});

Deno.test("the entries of a digest are messages", () => {
  assert.equal(read(multipart("digest", [`\r\n${INNER}`])).attachments[0].content_type, "message/rfc822");
});

Deno.test("the files inside winmail.dat are listed, or said not to be inspected", () => {
  const { verdict } = read(multipart("mixed", [TEXT, filePart({ name: "winmail.dat", type: "application/ms-tnef" })]));
  assert.match(verdict.signals.find(({ id }) => id === "content_not_inspected").evidence[0], /winmail/);
});

for (
  const [name, headers, raw, expected] of [
    ["ISO-2022-JP", "Content-Type: text/plain; charset=iso-2022-jp", "\x1b$BF|K\\8l\x1b(B", "日本語"],
    ["ks_c_5601-1987", "Content-Type: text/plain; charset=ks_c_5601-1987", "\xc7\xd1\xb1\xdb", "한글"],
    ["a DOS code page", "Content-Type: text/plain; charset=cp850", "caf\x82", "café"],
    ["UTF-7", "Content-Type: text/plain; charset=utf-7", "+AGgAaQ- 1+-1", "hi 1+1"],
    ["an unknown charset", "Content-Type: text/plain; charset=nonsense", "plain", "plain"],
    ["8-bit text labelled ASCII", "Content-Type: text/plain; charset=us-ascii", "caf\xe9", "café"],
    ["an invalid quoted-printable pair", "Content-Transfer-Encoding: quoted-printable", "a=ZZ=3D= \r\nb=1", "a=ZZ=b=1"],
    ["base64 with noise and inner padding", "Content-Transfer-Encoding: base64", "YQ==\r\n*Ym!M=", "abc"],
    ["flowed text", "Content-Type: text/plain; format=flowed; delsp=yes", "ab \r\ncd", "abcd"],
    ["a multipart whose boundary never comes", "Content-Type: multipart/mixed; boundary=z", "words", "words"],
    ["an invalid content type", "Content-Type: text", "words", "words"],
  ]
) {
  Deno.test(`a body in ${name} is read`, () => assert.equal(read(part(headers, raw)).body.text, expected));
}

Deno.test("HTML that names its own charset is read in it", () => {
  assert.match(read(part("Content-Type: text/html", '<meta charset="koi8-r">\xed\xc9\xd2')).body.html, /Мир$/);
});

Deno.test("text with no blank line above it is kept", () => {
  assert.equal(read(multipart("mixed", ["Visit us\r\nhttps://a.example/"])).body.text, "Visit us\nhttps://a.example/");
});

for (
  const [name, entity] of [
    ["a boundary that is not ASCII", multipart("mixed", [TEXT, filePart({ name: "a.exe" })], "fronti\xe8re")],
    [
      "a missing final boundary",
      multipart("mixed", [TEXT, filePart({ name: "a.exe" })]).replace("--b-mixed--\r\n", ""),
    ],
    ["an inner multipart left open", multipart("mixed", [nest(1).replace("--n0x--", ""), filePart({ name: "a.exe" })])],
    ["a part with only headers", multipart("mixed", ["Content-Type: text/plain", filePart({ name: "a.exe" })])],
    [
      "uuencode in the text",
      part("Content-Type: text/plain", "Hi\r\nbegin 644 a.exe\r\n(:&%R;6QE<W,`\r\n`\r\nend\r\n"),
    ],
  ]
) {
  Deno.test(`${name} does not hide a file`, () => {
    assert.deepEqual(read(entity).attachments.map((file) => [file.filename, file.sha256]), [[
      "a.exe",
      sha256("harmless"),
    ]]);
  });
}

for (
  const [limit, atLimit, past] of [
    ["mime_parts", multipart("mixed", Array(1000).fill(TEXT)), multipart("mixed", Array(1001).fill(TEXT))],
    ["mime_depth", nest(32), nest(33)],
    ["header_bytes", part(Array(20_000).fill("X-Pad: 1"), "x"), part(`X-Pad: ${"a".repeat(1024 * 1024)}`, "x")],
  ]
) {
  Deno.test(`${limit} is a hard limit that names itself`, () => {
    assert.ok(read(atLimit).body.text);
    assert.throws(() => read(past), { refusal: { kind: "limit", limit } });
  });
}
