import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { type Answer, assertError, MAIL, startApp } from "../support/app.ts";
import { msgFile } from "../support/files/outlook.ts";

const MIB = 1024 * 1024;
const encode = (text: string) => new TextEncoder().encode(text);
const BASE64 = encode(MAIL).toBase64();
/** Ends in bytes that are not UTF-8, which any decoding on the way would change. */
const BINARY = new Uint8Array([...encode(MAIL), 0xe9, 0xff, 0x00, 0x0d, 0x0a, 0x2d, 0x2d]);
const MULTIPART = "multipart/form-data; boundary=b";
const FILE_PART = `--b\r\nContent-Disposition: form-data; name="file"\r\n\r\n${MAIL}\r\n`;

function form(content: BlobPart, ...fields: [string, string | Blob][]) {
  const data = new FormData();
  data.append("file", new Blob([content]), "reçu; 1.eml");
  for (const [name, value] of fields) data.append(name, value);
  return data;
}

/** A body with no Content-Length. */
function chunked(...chunks: Uint8Array[]) {
  return ReadableStream.from(chunks);
}

function mailOfSize(size: number) {
  return encode(MAIL.padEnd(size, "A line of an ordinary message, long enough to fill the file quickly.\r\n"));
}

Deno.test("POST /v1/eml/analyze", async (t) => {
  await using app = await startApp();
  const { analyze } = app;
  const json = (value: unknown, query = "") => analyze(JSON.stringify(value), { type: "application/json", query });
  const jsonText = (text: BodyInit) => analyze(text, { type: "application/json" });
  const formText = (text: BodyInit) => analyze(text, { type: MULTIPART });
  const largest = mailOfSize(10 * MIB);
  const tooLarge = mailOfSize(10 * MIB + 1);

  await t.step("the defaults are French, no name and no optional section", async () => {
    const { body, headers } = await analyze(MAIL);
    assert.partialDeepStrictEqual(body, {
      id: headers.get("x-request-id"),
      created_at: "2026-10-01T12:00:15.000Z",
      lang: "fr",
      file: { name: null, size: MAIL.length },
      message: { subject: "Lunch" },
    });
    assert.deepEqual([body.headers, body.body, body.report], [undefined, undefined, undefined]);
  });

  await t.step("an Outlook file is accepted under its own type", async () => {
    const { body } = await analyze(new Uint8Array(msgFile({ 0x37: "Lunch" })), { type: "application/vnd.ms-outlook" });
    assert.equal(body.message.subject, "Lunch");
  });

  const uploads: [string, () => Promise<Answer>, Uint8Array | string][] = [
    ["message/rfc822", () => analyze(BINARY), BINARY],
    ["a type with parameters and capitals", () => analyze(BINARY, { type: "Application/Octet-Stream ; x=1" }), BINARY],
    ["a chunked body", () => analyze(chunked(BINARY.slice(0, 9), BINARY.slice(9))), BINARY],
    ["a form", () => analyze(form(BINARY)), BINARY],
    [
      "a form field with no file name",
      () => formText(new Blob(["--b\r\ncontent-disposition: form-data; name=file\r\n\r\n", BINARY, "\r\n--b--"])),
      BINARY,
    ],
    [
      "a preamble and a quoted boundary",
      () => analyze(`hi\r\n${FILE_PART}--b--\r\nbye`, { type: 'Multipart/Form-Data; BOUNDARY="b"' }),
      MAIL,
    ],
    ["JSON text", () => json({ eml: `${MAIL}é "\\`, eml_base64: null, lang: null }), `${MAIL}é "\\`],
    ["JSON text full of quotes", () => json({ eml: MAIL + '"a" '.repeat(40_000) }), MAIL + '"a" '.repeat(40_000)],
    ["JSON after a byte-order mark", () => jsonText(`\ufeff${JSON.stringify({ eml: MAIL })}`), MAIL],
    ["base64 with line breaks", () => json({ eml_base64: BINARY.toBase64().replace(/.{30}/g, "$&\r\n") }), BINARY],
    ["10 MiB, chunked", () => analyze(chunked(largest)), largest],
    ["10 MiB in base64", () => json({ eml_base64: largest.toBase64() }), largest],
  ];
  for (const [name, send, bytes] of uploads) {
    await t.step(`${name} arrives intact`, async () => {
      const { body } = await send();
      assert.equal(body.file?.sha256 ?? body.error.message, createHash("sha256").update(bytes).digest("hex"));
    });
  }

  const query = "?lang=en&include=headers&filename=q.eml";
  const options: [string, () => Promise<Answer>, string][] = [
    ["the query applies", () => analyze(MAIL, { query }), "en q.eml headers"],
    [
      "lists add up",
      () => analyze(MAIL, { query: "?include=report,%20body,&include=body&lang=en&lang=en" }),
      "en null body,report",
    ],
    ["empty values are absent", () => analyze(MAIL, { query: "?include=&lang=&filename=&other=1" }), "fr null "],
    [
      "JSON fields win",
      () => json({ eml: MAIL, lang: "fr", include: ["body"], filename: "j.eml" }, query),
      "fr j.eml body",
    ],
    ["JSON takes a comma list", () => json({ eml: MAIL, include: "headers,report" }), "fr null headers,report"],
    ["an empty JSON list wins", () => json({ eml: MAIL, include: [] }, query), "en q.eml "],
    [
      "form fields win",
      () => analyze(form(MAIL, ["lang", "fr"], ["include", "body"], ["include", "report"]), { query }),
      "fr q.eml body,report",
    ],
    ["a form's file gives its name", () => analyze(form(MAIL)), "fr reçu; 1.eml "],
    [
      "filename* wins",
      () => formText(`${FILE_PART.replace('"file"', "file; filename=x; filename*=utf-8''%C3%A9.eml")}--b--`),
      "fr é.eml ",
    ],
  ];
  for (const [name, send, expected] of options) {
    await t.step(name, async () => {
      const { body } = await send();
      const sections = ["headers", "body", "report"].filter((section) => section in body);
      assert.equal(`${body.lang} ${body.file.name} ${sections}`, expected);
    });
  }

  const refusals: Record<string, Record<string, () => Promise<Answer>>> = {
    "415 unsupported_media_type": {
      "text/plain": () => analyze(MAIL, { type: "text/plain" }),
      "no type": () => analyze(encode(MAIL), { type: "" }),
      "a longer type": () => analyze("{}", { type: "application/json-seq" }),
    },
    "413 payload_too_large": {
      "a byte too many": () => analyze(tooLarge),
      "a byte too many, chunked": () => analyze(chunked(tooLarge)),
      "a byte too many in a form": () => analyze(form(tooLarge)),
      "a byte too many in base64": () => json({ eml_base64: tooLarge.toBase64() }),
      "an envelope over 15 MiB": () => jsonText(new Uint8Array(15 * MIB + 1)),
    },
    "400 empty_body": {
      "no body": () => analyze(null),
      "no JSON": () => jsonText(""),
      "no JSON field": () => json({ lang: "en" }),
      "an empty eml": () => json({ eml: "" }),
      "an empty file": () => analyze(form("")),
      "no file field": () => formText(`${FILE_PART.replace("file", "mail")}--b--`),
    },
    "400 invalid_json": {
      "cut JSON": () => jsonText('{"eml": "a'),
      "an array": () => json([MAIL]),
      "null": () => json(null),
      "a string": () => json(MAIL),
      "JSON in Latin-1": () => jsonText(new Blob(['{"eml":"', new Uint8Array([0xe9]), '"}'])),
      "a huge structure": () => json({ eml: MAIL, padding: Array(50_000).fill({}) }),
    },
    "400 invalid_base64": {
      "a stray sign": () => json({ eml_base64: `*${BASE64}` }),
      "spaces": () => json({ eml_base64: "just some text" }),
      "a cut group": () => json({ eml_base64: BASE64.slice(0, 41) }),
      "data after padding": () => json({ eml_base64: "QQ==QQ==" }),
    },
  };
  for (const [expected, cases] of Object.entries(refusals)) {
    for (const [name, send] of Object.entries(cases)) {
      await t.step(`${name} gets ${expected}`, async () => assertError(await send(), expected));
    }
  }

  const badParameters: [string, () => Promise<Answer>, string][] = [
    ["an unknown language", () => analyze(MAIL, { query: "?lang=de" }), "lang"],
    ["two languages", () => analyze(MAIL, { query: "?lang=en&lang=fr" }), "lang"],
    ["an unknown section", () => analyze(MAIL, { query: "?include=body,all" }), "include"],
    ["a long name", () => analyze(MAIL, { query: `?filename=${"a".repeat(1025)}` }), "filename"],
    [
      "a long name in a form",
      () => formText(`${FILE_PART.replace('"file"', `file; filename=${"a".repeat(1025)}`)}--b--`),
      "filename",
    ],
    ["a form's unknown language", () => analyze(form(MAIL, ["lang", "de"])), "lang"],
    ["an endless list", () => json({ eml: MAIL, include: ",".repeat(MIB) }), "include"],
    ["a list of numbers", () => json({ eml: MAIL, include: [1] }), "include"],
    ["eml as a number", () => json({ eml: 1 }), "eml"],
    ["eml with eml_base64", () => json({ eml: MAIL, eml_base64: BASE64 }), "eml_base64"],
    ["two files", () => analyze(form(MAIL, ["file", new Blob([MAIL])])), "file"],
    ["no boundary", () => analyze(`${FILE_PART}--b--`, { type: "multipart/form-data" }), "file"],
    ["a cut form", () => formText(FILE_PART), "file"],
    ["a part with no headers", () => formText("--b\r\nhello\r\n--b--"), "file"],
    ["too many fields", () => formText(`${FILE_PART.replace("file", "x").repeat(64)}${FILE_PART}--b--`), "file"],
  ];
  for (const [name, send, param] of badParameters) {
    await t.step(`${name} is invalid_parameter`, async () => {
      const answer = await send();
      assertError(answer, "400 invalid_parameter");
      assert.equal(answer.body.error.param, param);
    });
  }

  await t.step("a Content-Length over the limit is refused before the body comes", async () => {
    const headers = `Host: a\r\nX-API-Key: ${app.token}\r\nContent-Type: message/rfc822\r\nContent-Length: ${11 * MIB}`;
    assert.match(await app.sendRaw(`POST /v1/eml/analyze HTTP/1.1\r\n${headers}\r\n\r\n`), /^HTTP\/1.1 413/);
  });

  await t.step("a file that is not mail is invalid_eml, and named", async () => {
    const answer = await analyze("%PDF-1.7\n1 0 obj\n");
    assertError(answer, "422 invalid_eml");
    assert.match(answer.body.error.message, /PDF/);
  });

  await t.step("a hard limit is named in the details", async () => {
    const answer = await analyze(
      `From: a@a.example\r\n${"X-Filler: some words to fill the header\r\n".repeat(30_000)}\r\nHi`,
    );
    assertError(answer, "422 invalid_eml");
    assert.deepEqual(answer.body.error.details, { limit: "header_bytes" });
  });
});
