/** Padding hides nothing in a document, a text file or a page, and honest bulk stays quiet. */
import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyse } from "../../../support/analyse.ts";
import { zip } from "../../../support/files/archives.ts";
import { docx, zippedParts } from "../../../support/files/office.ts";

const PROGRAM = "http://203.0.113.9/invoice.exe";
const PROSE = "The garden opens in May and the paths are dry.\n";

const lines = (count, line) => Array.from({ length: count }, (_, n) => line(n)).join("\n");
const attached = (name, content) => analyse({ files: [{ name, content }] });
const linkCell = (url) => `<c><f>HYPERLINK("${url}","Open")</f></c>`;
const workbook = (sheet) => zippedParts({ "[Content_Types].xml": "<Types/>", "xl/worksheets/sheet1.xml": sheet });
const longPage = (script) => `<html><body><p>${PROSE.repeat(60)}</p><script>${script}</script></body></html>`;
const notice = ({ verdict }) => verdict.signals.find(({ id }) => id === "content_not_inspected");

const logOf = (count) => lines(count, (n) => `2026-03-01 10:00:00 GET http://203.0.113.7:8080/item/${n} 200`);
const exportOf = (count) => lines(count, (n) => `${n},https://shop.example/item/${n},in stock`);
const linkCells = (count) => lines(count, (n) => linkCell(`https://shop.example/item/${n}`));

for (
  const [name, content] of [
    ["figures.xlsx", workbook("<c><v>12345</v></c>".repeat(20_000) + linkCell(PROGRAM))],
    ["links.xlsx", workbook(linkCells(6000) + linkCell(PROGRAM))],
    ["long.docx", docx({ body: `<w:t>${PROSE.repeat(25_000)}${PROGRAM}</w:t>` })],
    ["long.rtf", `{\\rtf1 ${PROSE.repeat(25_000)} ${PROGRAM}}`],
    ["long.txt", `${PROSE.repeat(10_000)}${PROGRAM}`],
    ["hosts.txt", `${lines(60_000, (n) => `https://h${n}.example/`)}\n${PROGRAM}`],
    ["wide.txt", Buffer.from(`See ${PROGRAM}`, "utf16le")],
    ["server.log", `${logOf(1000)}\n2026-03-01 10:00:01 ${PROGRAM}`],
    ["export.csv", `${exportOf(6000)}\n0,${PROGRAM},open`],
    ["note.xml", `<?xml version="1.0"?><note>${PROGRAM}</note>`],
    ["redirect.html", longPage(`location.href = "${PROGRAM}"`)],
    ["literals.html", `<html><script>atob(${`"${"A".repeat(20)}",`.repeat(30)}"${btoa(PROGRAM)}")</script></html>`],
  ]
) {
  Deno.test(`a link to a program is found at the end of ${name}`, () => {
    const { links, verdict } = attached(name, content);
    assert.ok(links.some(({ url }) => url === PROGRAM));
    assert.notEqual(verdict.level, "low");
  });
}

for (
  const [name, content] of [
    ["server.log", logOf(30_000)],
    ["export.csv", exportOf(60_000)],
    ["sites.csv", lines(12_000, (n) => `${n},https://www.firm${n}.example/`)],
    ["links.xlsx", workbook(linkCells(25_000))],
  ]
) {
  Deno.test(`an honest ${name} scores nothing, and says that links were left out`, () => {
    const analysis = attached(name, content);
    assert.equal(analysis.verdict.score, 0);
    assert.match(notice(analysis).evidence.join(), /links/);
  });
}

Deno.test("a link to another host is kept after many links to one", () => {
  const { links } = attached("a.csv", `${exportOf(6000)}\n0,https://other.example/in`);
  assert.equal(links.at(-1).url, "https://other.example/in");
});

const relationships = (count) => `<Rs>${lines(count, (n) => `<R Type="slide" Target="${n}"/>`)}</Rs>`;

for (
  const [name, content, said] of [
    ["folder.docx", docx({ parts: { [`${"a".repeat(300)}/_rels/a.rels`]: relationships(2) } }), /path is longer/],
    ["names.docx", docx({ parts: { "_rels/.rels": relationships(100_001) } }), /100,000 part names/],
    ["objects.rtf", `{\\rtf1${"{\\objdata 00}".repeat(10_001)}}`, /10,000 parts/],
    ["groups.rtf", `{\\rtf1${"{}".repeat(2_100_000)}}`, /4 million tokens/],
    ["nested.rtf", `{\\rtf1${"{\\fldinst ".repeat(70)}`, /nested more than 64/],
    ["padded.xlsx", workbook(" ".repeat(33 * 2 ** 20) + linkCell(PROGRAM)), /padding/],
    [
      "parts.mht",
      `Content-Type: multipart/related; boundary=b\r\n\r\n${"--b\r\n\r\nx\r\n".repeat(2000)}--b--`,
      /mime_parts/,
    ],
    ["page.zip", zippedParts({ "a.html": `<html>${" ".repeat(11 * 2 ** 20)}` }), /10 MiB of web pages/],
    ["links.zip", zip([{ name: "a.txt", content: "www.a.example ".repeat(510_000) }]), /500,000 links/],
  ]
) {
  Deno.test(`the excess in ${name} is said, and scores`, () => {
    const { evidence, points } = notice(attached(name, content));
    assert.match(evidence.join(), said);
    assert.equal(points, 25);
  });
}

Deno.test("a document's sixth picture is inspected", () => {
  const parts = Object.fromEntries(
    [1, 2, 3, 4, 5, 6].map((n) => [`word/media/${n}.png`, n < 6 ? "blank" : `<svg><a href="${PROGRAM}"/></svg>`]),
  );
  assert.deepEqual(attached("a.docx", docx({ parts })).links.map(({ url }) => url), [PROGRAM]);
});

Deno.test("a long page is smuggling when it runs what it decodes, not when it has a library", () => {
  const kinds = (script) => attached("a.html", longPage(script)).attachments[0].findings.map(({ kind }) => kind);
  assert.deepEqual(kinds('document.write(atob("aGk="))'), ["script", "smuggling"]);
  assert.deepEqual(kinds("const a = decodeURIComponent(b); c.innerHTML = a;"), ["script"]);
});
