import assert from "node:assert/strict";
import { analyse } from "../../support/analyse.ts";

for (
  const [name, dangerous, doubleExtension] of [
    ["bill.pdf.exe", true, true],
    ["bill.PDF      .Scr", true, true],
    ["bill.pdf____.lnk", true, true],
    ["bill.exe. .", true, false],
    ["bill.e\u200bxe", true, false],
    [`bill.pdf${" ".repeat(900)}.exe`, true, true],
    ["scan.jpg.html", false, true],
    ["disk.iso", true, false],
    ["budget.xlsm", true, false],
    ["jquery.min.js", true, false],
    ["logs.tar.gz", false, false],
    ["contract.docx.pdf", false, false],
    ["report.2026.10.06.pdf", false, false],
    ["exe", false, false],
  ]
) {
  Deno.test(`the name ${JSON.stringify(name.slice(0, 30))} is judged`, () => {
    const [file] = analyse({ files: [{ name }] }).attachments;
    assert.deepEqual([file.dangerous, file.double_extension], [dangerous, doubleExtension]);
    assert.ok(file.filename.length <= 255 && file.filename.endsWith(name.slice(-3)));
  });
}

Deno.test("an attachment has its size and three digests", () => {
  assert.partialDeepStrictEqual(analyse({ files: [{ name: "a.bin", content: "abc" }] }).attachments[0], {
    size: 3,
    inline: false,
    md5: "900150983cd24fb0d6963f7d28e17f72",
    sha1: "a9993e364706816aba3e25717850c26c9cd0d89d",
    sha256: "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad",
  });
});
