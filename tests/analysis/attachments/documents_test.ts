import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";
import { Budget } from "../../../analysis/common/budget.ts";
import { inspectCalendar } from "../../../analysis/attachments/inspectors/calendar.ts";
import {
  inspectOdf,
  inspectOle,
  inspectOoxml,
  inspectRtf,
} from "../../../analysis/attachments/inspectors/office/mod.ts";
import { inspectOneNote } from "../../../analysis/attachments/inspectors/onenote.ts";
import { inspectLnk, inspectUrlFile } from "../../../analysis/attachments/inspectors/shortcuts.ts";
import { readCompoundFile } from "../../../analysis/bytes/compound_file.ts";
import { analyse } from "../../support/analyse.ts";
import { compoundFile } from "../../support/files/compound.ts";
import { join, u16, u32, wide } from "../../support/files/fields.ts";
import { doc, docx, odt, packagedFile, rtfObjectData, xls, zippedParts } from "../../support/files/office.ts";
import { oneNote } from "../../support/files/onenote.ts";
import { lnk } from "../../support/files/shortcuts.ts";
import { seededRandom } from "../../support/random.ts";

const URL = "https://a.example/x";
const LOADED = [`remote_object ${URL}`, `frame ${URL}`];
const rtf = (content) => `{\\rtf1{\\fonttbl{\\f0 Arial;}}${content}}`;
const sheet = (kind) => [0x85, join(u32(0), [0, kind, 1, 0], "M")];
const field = (...runs) => `${runs.map((run) => `<w:instrText>${run}</w:instrText>`).join("")}<w:fldChar/>`;
const related = (...row) => docx({ relationships: [row] });
const cells = (xml) => zippedParts({ "xl/worksheets/sheet1.xml": xml });
const PACKAGE = packagedFile("a.txt", "hi");
const PACKED = deflateSync("inner");
const MONIKER = join(Buffer.from("e0c9ea79f9bace118c8200aa004ba90b", "hex"), u32(2 * URL.length), wide(URL));

const CASES = [
  [inspectOoxml, [
    ["text", docx({ body: "<w:t>Hel</w:t><w:t>lo</w:t>" }), ["wording Hello"]],
    ["a hyperlink", related("hyperlink", URL), [`href ${URL}`]],
    ["a remote template", related("attachedTemplate", "&#104;ttps://a.example/x"), LOADED],
    ["an mhtml object", related("oleObject", `mhtml:${URL}`), [`remote_object mhtml:${URL}`, `frame mhtml:${URL}`]],
    ["a local template", related("attachedTemplate", "file:///C:\\a.dotm"), []],
    ["a Mac template", related("attachedTemplate", "file:///Users/a/a.dotm"), []],
    ["a template on a share", related("attachedTemplate", "file://a.example/t"), [
      "remote_object file://a.example/t",
      "frame file://a.example/t",
    ]],
    ["a remote image", related("image", URL), []],
    ["a linked workbook", related("oleObject", "file:///\\\\files\\a.xlsx!Sheet1"), []],
    ["a renamed macro", related("vbaProject", "a.dat", "Internal"), ["macro word/a.dat"]],
    ["a macro sheet", related("xlMacrosheet", "/m.xml", "Internal"), ["macro m.xml"]],
    ["a split DDE field", docx({ body: field(" DD", "EAUTO a b") }), ["dde DDEAUTO a b"]],
    ["a link to a bookmark", docx({ body: field('HYPERLINK \\l "top"') }), []],
    ["an altChunk", docx({ relationships: [["aFChunk", "c.rtf", "Internal"]], parts: { "word/c.rtf": "hi" } }), [
      "embedded_object word/c.rtf",
      "member word/c.rtf hi",
    ]],
    ["cells", cells('<c t="str"><f>A1</f><v>One</v></c><c><v>7</v></c><c><is><t>Two</t></is></c>'), [
      "wording One\nTwo",
    ]],
    ["a link in pieces", cells('<f>HYPERLINK("https://a.ex" &amp; "ample/x","Go")</f>'), [`href ${URL}`]],
    ["a binary workbook", zippedParts({ "xl/sharedStrings.bin": join(u32(5), wide("Hello")) }), ["wording Hello"]],
    [
      "a target after many attributes",
      docx({
        parts: {
          "_rels/.rels": `<R ${
            Array.from({ length: 99 }, (_, n) => `a${n}="1"`).join(" ")
          } Type="hyperlink" TargetMode="External" Target="${URL}"/>`,
        },
      }),
      [`href ${URL}`],
    ],
    ["a picture", docx({ parts: { "word/media/a.png": "hi" } }), ["part hi"]],
  ]],
  [inspectOdf, [
    ["Basic", odt({ "Basic/Standard/M.xml": "<a/>" }), ["macro Basic/Standard/M.xml"]],
    ["a header", odt({ "styles.xml": "<text:p>Top</text:p>" }), ["wording Top"]],
    ["an empty library", odt({ "Basic/script-lc.xml": "<a/>" }), []],
    ["a link", odt({ "content.xml": `<text:a xlink:href="${URL}">Go</text:a>` }), [`href ${URL}`, "wording Go"]],
  ]],
  [inspectOle, [
    ["a field", doc(`\x13 HYPERLINK "${URL}" \x14Go\x15`), [`href ${URL}`, "wording Go"]],
    ["a template", doc("", { template: URL }), LOADED],
    ["VBA", doc("", { streams: { "Macros/VBA/dir": "x" } }), ["macro VBA"]],
    ["a password", doc("", { flags: 0x100 }), ["encrypted WordDocument", "skipped encrypted content"]],
    ["an encrypted package", compoundFile({ EncryptedPackage: "x" }), [
      "encrypted EncryptedPackage",
      "skipped encrypted content",
    ]],
    ["an equation", compoundFile({ "Equation Native": "x" }), ["equation_object Equation Native"]],
    ["an equation's class", compoundFile({}, { clsid: "02ce020000000000c000000000000046" }), [
      "equation_object 0002CE02-0000-0000-C000-000000000046",
    ]],
    ["a linked object", compoundFile({ "\x01Ole": MONIKER }), LOADED],
    ["a package", compoundFile({ "\x01Ole10Native": join(u32(0), PACKAGE) }), [
      "embedded_object label",
      "member a.txt hi",
    ]],
    ["a worksheet", xls([sheet(0), [0x1b8, MONIKER]]), [`href ${URL}`]],
    ["a macro sheet", xls([sheet(1)]), ["macro Excel 4.0: M"]],
    ["a label", xls([[0x204, join(Buffer.alloc(6), u16(2), [0], "Hi")]]), ["wording Hi"]],
    ["a formula's address", xls([[6, join(Buffer.alloc(22), [0x17, URL.length, 0], URL)]]), [
      `wording ${URL}`,
      `text ${URL}`,
    ]],
    ["a continued string", xls([[0xfc, join(u32(1), u32(1), u16(5), [0], "Hel")], [0x3c, join([1], wide("lo"))]]), [
      "wording Hello",
    ]],
    [
      "a slide's object",
      compoundFile({ "PowerPoint Document": join(u16(16), u16(0x1011), u32(PACKED.length + 4), u32(5), PACKED) }),
      ["part inner"],
    ],
  ]],
  [inspectRtf, [
    ["text", rtf("Caf\\'e9 \\u8364?5{\\*\\generator x}"), ["wording Café €5"]],
    ["a template", rtf("{\\*\\template \\u-65432?ttps://a.example/x}"), LOADED],
    ["a field", rtf(`{\\field{\\*\\fldinst{HYPERLINK "${URL}"}}}`), [`href ${URL}`]],
    ["a package", rtf(`{\\*\\objdata ${rtfObjectData("Package", PACKAGE)}}`), [
      "embedded_object label",
      "member a.txt hi",
    ]],
    ["a text box", rtf("{\\shp{\\*\\shpinst{\\shptxt It\\'92s here}}}"), ["wording It’s here"]],
    [
      "an obfuscated object",
      rtf(`{\\*\\objdata f\\'00\\bin1 \x01{\\*\\x 99}0\n{5}\\par ${rtfObjectData("eQuation.3", "hi").slice(4)}}`),
      ["equation_object eQuation.3", "embedded_object eQuation.3", "member null hi"],
    ],
  ]],
  [inspectLnk, [["padded arguments", lnk("a.exe", `${" ".repeat(300)}'${URL}'`), [
    `shortcut_target a.exe '${URL}'`,
    `text ${URL}`,
  ]]]],
  [inspectUrlFile, [["a local icon", `[InternetShortcut]\r\nURL=${URL}\r\nIconFile=C:\\a.ico`, [
    `shortcut_target ${URL}`,
    `href ${URL}`,
  ]]]],
  [inspectOneNote, [["a file and a link", oneNote({ name: "a.txt", content: "hi", text: URL }), [
    "member a.txt hi",
    `wording <ifndf>{01020304-0506-0708-0900-000000000001}\n.txt\na.txt\n${URL}`,
    `text ${URL}`,
  ]]]],
  [inspectCalendar, [
    ["a folded description", 'BEGIN:VCALENDAR\r\nDESCRIPTION;ALTREP="cid:a":https://a.ex\r\n ample/x\\nGo', [
      `wording ${URL}\nGo`,
      `text ${URL}`,
    ]],
    ["attachments", `BEGIN:VCALENDAR\nATTACH:${URL}\nATTACH;ENCODING=BASE64;X-FILENAME=a.txt:aGk=`, [
      `href ${URL}`,
      "member a.txt hi",
    ]],
    ["HTML", "BEGIN:VCALENDAR\nX-ALT-DESC;FMTTYPE=text/html:<p>a\\, b", ["part <html><p>a, b"]],
  ]],
];

function reportsOf(inspector, content) {
  const reports = [];
  inspector(Buffer.from(content), {
    name: null,
    budget: new Budget(),
    link: ({ source, raw }) => reports.push(`${source} ${raw}`),
    finding: (kind, detail) => reports.push(`${kind} ${detail}`),
    text: (text) => reports.push(`wording ${text.trim()}`),
    member: ({ name, read }) => reports.push(`member ${name} ${Buffer.from(read())}`) > 0,
    part: (bytes) => reports.push(`part ${Buffer.from(bytes)}`),
    skipped: ({ en }) => reports.push(`skipped ${en}`),
  });
  return reports;
}

for (const [inspector, rows] of CASES) {
  for (const [name, content, expected] of rows) {
    Deno.test(`${inspector.name}: ${name}`, () => assert.deepEqual(reportsOf(inspector, content), expected));
  }
}

Deno.test("a cut or altered document is still listed", () => {
  const random = seededRandom(5);
  const below = (limit) => Math.floor(random() * limit);
  for (const [, original] of CASES.flatMap(([, rows]) => rows)) {
    for (let round = 0; round < 6; round++) {
      const content = Buffer.from(original).subarray(0, round % 3 ? undefined : 1 + below(original.length));
      for (let flip = 0; flip < 8; flip++) content[below(content.length)] = below(256);
      assert.equal(analyse({ files: [{ name: "a.bin", content }] }).attachments[0].size, content.length);
    }
  }
});

Deno.test("a compound file gives back small and large streams, and a looping chain ends", () => {
  const large = Buffer.alloc(100_000, "abcdefg");
  const file = compoundFile({ "Folder/Small": "hi", Large: large });
  const root = readCompoundFile(file);
  assert.deepEqual(root.storages.get("Folder").streams.get("Small")(), Buffer.from("hi"));
  assert.deepEqual(root.streams.get("Large")(), large);
  const first = file.readUInt32LE(file.indexOf(wide("Large")) + 116);
  file.writeUInt32LE(first, 512 * (file.readUInt32LE(76) + 1) + 4 * first);
  assert.equal(readCompoundFile(file).streams.get("Large")().length, 512);
});
