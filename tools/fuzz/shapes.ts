/** The places of a message that can grow. None repeats a long field, so each input grows in step with its scale. */
import { gzip, rar4, tar, zip } from "../../tests/support/files/archives.ts";
import { doc, docx, odt } from "../../tests/support/files/office.ts";
import { compressedRtf, msgFile, tnefFile } from "../../tests/support/files/outlook.ts";
import { buildPdf, flateStream } from "../../tests/support/files/pdf.ts";
import { lnk } from "../../tests/support/files/shortcuts.ts";
import { mail, multipart, part } from "../../tests/support/mail.ts";
import type { Growth } from "./growth.ts";
import type { Data } from "./mutator.ts";

type Shape = (growth: Growth) => Data;

const LINK = "https://portal.example/";
/** `*` stands for the field. */
const HEADER_LINES = [
  "Subject: *",
  "Subject: =?utf-8?Q?*?=",
  "Subject: =?*?Q?a?=",
  "From: * <a@sender.example>",
  "From: *@sender.example",
  "From: a@*.example",
  "Reply-To: *",
  "To: *",
  "Date: *",
  "Message-ID: <*>",
  "Received: from * by mx.recipient.example; Tue, 06 Oct 2026 09:00:05 +0000",
  "Authentication-Results: mx.recipient.example; dkim=pass header.d=*",
  "Received-SPF: pass *",
  "DKIM-Signature: v=1; d=sender.example; h=*",
  "List-Unsubscribe: <*>",
  "X-Forefront-Antispam-Report: *",
];
const PARAMETER_LINES = [
  "Content-Type: text/plain; charset=*",
  'Content-Type: multipart/mixed; boundary="*"',
  'Content-Type: application/pdf; name="*"',
  "Content-Disposition: attachment; filename*=utf-8''*",
  "Content-Type: text/plain; *",
];
const URLS = [
  `${LINK}*`,
  `${LINK}?url=*`,
  "https://*.example/",
  "https://*@a.example/",
  "mailto:*",
  "data:text/html,*",
];
const MARKUP = ["*", "<p *>", '<p style="*">a', "<style>*</style>", `<a href="${LINK}">*</a>`, "<script>*</script>"];
const ENCODED_BODIES = ["utf-7", "utf-16", "iso-2022-jp", "utf-8; format=flowed"].map((charset) =>
  `Content-Type: text/plain; charset=${charset}`
).concat(["quoted-printable", "base64", "x-uuencode"].map((name) => `Content-Transfer-Encoding: ${name}`));

function fill(template: string, text: string): string {
  const at = template.lastIndexOf("*");
  return template.slice(0, at) + text + template.slice(at + 1);
}

const placed = (growth: Growth, templates: string[]) => fill(growth.pick(templates), growth.field());
const withFile = (name: string, content: Data) => mail({ files: [{ name, content }] });
const withPdf = (options: Parameters<typeof buildPdf>[0]) => withFile("a.pdf", buildPdf(options));
const withDocx = (options: object) => withFile("a.docx", docx(options));
const rtfOf = (growth: Growth) =>
  placed(growth, ["{\\rtf1 *}", "{\\rtf1\\fromhtml1 *}", "{\\rtf1{\\object{\\objdata *}}}"]);
const packedObject = (object: string) => flateStream(`99 0 ${object}`, "/Type/ObjStm/N 1/First 5");

const MESSAGE_SHAPES: Record<string, Shape> = {
  "a header": (g) => mail({ top: [placed(g, HEADER_LINES)] }),
  "many headers": (g) => {
    const line = g.pick(HEADER_LINES);
    return mail({ top: g.list((id) => fill(line, `h${id}.example`), 1000) });
  },
  "many encoded words": (g) => mail({ headers: { Subject: g.many((id) => `=?x-${id}?Q?a?= `) } }),
  "many recipients": (g) => mail({ headers: { To: g.many((id) => `r${id}@h${id}.example,`, 2000) } }),
  "a parameter": (g) => mail({ entity: part(placed(g, PARAMETER_LINES), g.field()) }),
  "a parameter after a long header": (g) => {
    const run = g.many(() => "a", 100_000);
    return mail({ top: [`X-Note: ${run}${run}`], entity: part(fill(g.pick(PARAMETER_LINES), `aaaaaaaaé${run}`)) });
  },
  "many parameters": (g) => mail({ entity: part(`Content-Type: a/b${g.many((id) => `; name*${id}*=%41`)}`) }),
  "many parts": (g) => mail({ entity: multipart("mixed", g.list((id) => part(`Content-Type: a/b; name=${id}`), 900)) }),
  "an encoded body": (g) => mail({ entity: part(g.pick(ENCODED_BODIES), g.field()) }),
  "a text": (g) => mail({ text: g.field() }),
  "markup": (g) => mail({ html: placed(g, MARKUP) }),
  "many styled elements": (g) =>
    mail({ html: `<style>${g.many((id) => `.c${id}{display:none}`)}</style>${g.many((id) => `<b class=c${id}>a`)}` }),
  "a URL in text": (g) => mail({ text: placed(g, URLS) }),
  "a URL in markup": (g) => mail({ html: `<a href="${placed(g, URLS)}">portal.example</a>` }),
  "many links under a long base": (g) =>
    mail({ html: `<base href="${LINK}${g.field(6000)}/">${g.many((id) => `<a href="${id}">a</a>`, 1000)}` }),
  "many hosts": (g) => mail({ text: g.many((id) => `https://h${id}.example/ `, 1000) }),
};

const FILE_SHAPES: Record<string, Shape> = {
  "a packed message": (g) => withFile("a.gz", gzip(g.pick(Object.values(MESSAGE_SHAPES))(g), { name: "a.eml" })),
  "a packed page": (g) => withFile("a.zip", zip([{ name: "a.html", content: `<html>${placed(g, MARKUP)}` }])),
  "a member's name": (g) => withFile("a", g.pick([zip, rar4])([{ name: g.field() }])),
  "a gzip's name": (g) => withFile("a.gz", gzip("harmless", { name: g.field() })),
  "many members": (g) =>
    withFile("a", g.pick([zip, rar4, tar])(g.list((id) => ({ name: `${id}.js`, method: 0 }), 1000))),
  "many members under a long name": (g) =>
    withFile("a.zip", zip([{ name: g.field(), content: tar(g.list((id) => ({ name: `${id}.js` }), 1000)) }])),
  "a PDF's link": (g) => withPdf({ objects: [packedObject(`<</S/URI/URI(${placed(g, URLS)})>>`)] }),
  "a PDF's object": (g) => withPdf({ objects: [packedObject(placed(g, ["*", "<</S/JavaScript/JS(*)>>", "[*]"]))] }),
  "a PDF's page": (g) => withPdf({ content: placed(g, ["*", "BT (*) Tj ET"]) }),
  "many PDF objects": (g) => {
    const object = g.pick(["<</Next * 0 R>>", "* 0 R", "<</Type/Pages/Kids[* 0 R]>>", "<</Length * 0 R>>stream\n"]);
    return withPdf({ catalog: "/OpenAction 5 0 R", objects: g.list((id) => fill(object, String(id + 6))) });
  },
  "many PDF actions that share a string": (g) =>
    withPdf({
      objects: [`(${LINK}${g.field(6000)})`, packedObject(`[${g.many(() => "<</S/URI/URI 5 0 R>>", 1000)}]`)],
    }),
  "a Word text": (g) => withDocx({ body: placed(g, ["*", "<w:t>*</w:t>", "<w:instrText>HYPERLINK *</w:instrText>"]) }),
  "an Office relationship": (g) => withDocx({ relationships: [["hyperlink", placed(g, URLS)]] }),
  "many Office parts": (g) =>
    withDocx({ parts: Object.fromEntries(g.list((id) => [`word/header${id}.xml`, "<w:t>a</w:t>"], 300)) }),
  "many relationships in a long folder": (g) => {
    const rows = g.many((id) => `<Relationship Type="a/slide" Target="${id}"/>`, 8000);
    return withDocx({ parts: { [`${g.field(16_000)}/_rels/a.rels`]: `<Relationships>${rows}</Relationships>` } });
  },
  "an OpenDocument text": (g) => withFile("a.odt", odt({ "content.xml": placed(g, ["*", '<a xlink:href="*"/>']) })),
  "a binary Word text": (g) => withFile("a.doc", doc(placed(g, ["*", "\x13 HYPERLINK * \x15"]))),
  "an RTF file": (g) => withFile("a.rtf", rtfOf(g)),
  "a TNEF body": (g) => withFile("winmail.dat", tnefFile({ rtf: rtfOf(g) })),
  "an Outlook body": (g) => msgFile({ 0x37: "Notes", 0x1009: compressedRtf(rtfOf(g)) }),
  "an Outlook property": (g) => msgFile({ 0x37: "Notes", [g.pick([0x37, 0x7d, 0xc1a, 0xc1f, 0x1000])]: g.field() }),
  "a calendar": (g) => withFile("a.ics", `BEGIN:VCALENDAR\r\n${placed(g, ["*", "DESCRIPTION:*", "ATTACH;*:a"])}`),
  "a shortcut": (g) => withFile("a.lnk", lnk("notepad.exe", g.field())),
};

export const SHAPES = { ...MESSAGE_SHAPES, ...FILE_SHAPES };
