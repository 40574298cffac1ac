import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { detectType } from "../../../analysis/attachments/detect.ts";
import { zip } from "../../support/files/archives.ts";
import { compoundFile } from "../../support/files/compound.ts";

const zipOf = (...names) => zip(names.map((name) => ({ name })));
const STREAM = Buffer.from("harmless");

const CASES = [
  ["nothing", "", null],
  ["unknown bytes", "\x01\x02\x03\x04", null],
  ["a DOS stub", "MZ\x90\0\x03\0", "exe"],
  ["a note that starts like a program", "MZ Holdings, annual report", "text"],
  ["a note that starts like a bitmap", "BMW dealers of the region", "text"],
  ["a Java class", "\xca\xfe\xba\xbe\0\0\0\x34", null],
  ["a PDF behind junk", "junk\n%PDF-1.7\n", "pdf"],
  ["a Word file", zipOf("[Content_Types].xml", "word/document.xml"), "ooxml"],
  ["an OpenDocument file", zipOf("mimetype", "content.xml"), "odf"],
  ["a Java program", zipOf("META-INF/MANIFEST.MF", "Main.class"), "jar"],
  ["a ZIP of a folder called word", zipOf("word/list.txt"), "zip"],
  ["an Outlook message", compoundFile({ "__substg1.0_0037001F": STREAM }), "msg"],
  ["a document that embeds one", compoundFile({ WordDocument: STREAM, "Pool/__substg1.0_0037001F": STREAM }), "ole"],
  ["a fragment", "\xef\xbb\xbf \n<script>1</script>", "html"],
  ["a page behind padding", `${" ".repeat(20_000)}<!--${"x".repeat(20_000)}--><div>`, "html"],
  ["a page in UTF-16", Buffer.from("\ufeff<meta charset=x>", "utf16le"), "html"],
  ["a drawing", '<?xml version="1.0"?><!-- a --><!DOCTYPE svg [<!ENTITY a "b">]><svg>', "svg"],
  ["other XML", '<?xml version="1.0"?><invoice><body>1</body></invoice>', "xml"],
  ["an address in brackets", "<a@mail.example> wrote", "text"],
  ["a message", "From: a@mail.example\r\nDate: 1 Jan 2026\r\nSubject: Hi\r\n\r\n<html></html>", "eml"],
  ["a draft without a sender", "Subject: Hi\nContent-Type: multipart/mixed; boundary=b\n\n--b", "eml"],
  ["a memo", "Subject: lunch\nPlace: here\n\nCome.", "text"],
  ["a web archive", "MIME-Version: 1.0\nContent-Type: multipart/related; boundary=b\n\n--b", "mhtml"],
  ["an invitation", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\n", "calendar"],
  ["a shortcut", "[InternetShortcut]\r\nURL=https://site.example/", "url"],
];

for (const [name, content, expected] of CASES) {
  Deno.test(`detectType: ${name}`, () => assert.equal(detectType(Buffer.from(content, "latin1")), expected));
}
