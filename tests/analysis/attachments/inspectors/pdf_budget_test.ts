import assert from "node:assert/strict";
import { Buffer } from "node:buffer";
import { analyse } from "../../../support/analyse.ts";
import { buildPdf, flateStream } from "../../../support/files/pdf.ts";
import { png, qrPixels, qrPng } from "../../../support/files/qr.ts";

const PROGRAM = "https://files.example/setup.exe";
const LAST_PAGE = { content: `BT(${PROGRAM})Tj ET` };

interface Page {
  content?: string;
  pixels?: { width: number; height: number; gray: Uint8Array };
}

function pdfOf(pages: Page[]): Buffer {
  const objects = pages.flatMap(({ content = "", pixels }, index) => [
    `<</Type/Page/Contents ${4 + 3 * index} 0 R/Resources<</XObject<</A ${5 + 3 * index} 0 R>>>>>>`,
    flateStream(content),
    pixels
      ? flateStream(pixels.gray, `/Subtype/Image/Width ${pixels.width}/Height ${pixels.height}/BitsPerComponent 8`)
      : "null",
  ]);
  const tree = `<</Kids[${pages.map((_, index) => `${3 + 3 * index} 0 R`).join(" ")}]>>`;
  const body = ["<</Type/Catalog/Pages 2 0 R>>", tree, ...objects].map((text, at) =>
    `${at + 1} 0 obj${text}\nendobj\n`
  );
  return Buffer.from(`%PDF-1.7\n${body.join("")}`, "latin1");
}

function packed(value: string): Buffer {
  return buildPdf({ objects: [flateStream(`9 0 ${value}`, "/N 1/First 4")] });
}

function blank(side: number) {
  return { width: side, height: side, gray: new Uint8Array(side * side).fill(255) };
}

function judge(contents: Uint8Array[], extension = "pdf") {
  const files = contents.map((content, index) => ({ name: `${index}.${extension}`, content }));
  const { verdict, links } = analyse({ files });
  const notice = verdict.signals.find(({ id }) => id === "content_not_inspected");
  return { level: verdict.level, urls: links.map(({ url }) => url), notice, said: JSON.stringify(notice ?? "") };
}

const PROSE = { content: "BT(The minutes of the meeting follow.)Tj ET\n".repeat(40) };

Deno.test("the words of a second page are read", () => {
  const threat =
    "I filmed you through your webcam, and will send the video to your contacts unless you pay in bitcoin.";
  const { verdict, intents } = analyse({
    files: [{ name: "a.pdf", content: pdfOf([PROSE, { content: `(${threat})Tj` }]) }],
  });
  assert.deepEqual(intents.map(({ intent, source }) => [intent, source]), [["extortion", "attachment"]]);
  assert.notEqual(verdict.level, "low");
});

Deno.test("a long PDF is read to its last page, and is low by itself", () => {
  assert.deepEqual(judge([pdfOf(Array(300).fill(PROSE))]), { level: "low", urls: [], notice: undefined, said: '""' });
  const { level, urls } = judge([pdfOf([...Array(300).fill(PROSE), { content: "(http://192.0.2.7/setup.exe)Tj" }])]);
  assert.deepEqual([level, urls], ["moderate", ["http://192.0.2.7/setup.exe"]]);
});

for (const [name, content] of [["operators", "0 0 m ".repeat(700_000)], ["text", `(${"a ".repeat(1_100_000)})Tj`]]) {
  Deno.test(`a page padded with ${name} scores, and does not hide the next`, () => {
    const { urls, said } = judge([pdfOf([{ content }, LAST_PAGE])]);
    assert.deepEqual(urls, [PROGRAM]);
    assert.match(said, /far more than its size/);
  });
}

Deno.test("a large drawing is said to be read in part, and stays low", () => {
  const content = Array.from({ length: 600_000 }, (_, at) => `${at % 997} ${at % 61} l `).join("");
  const { level, said } = judge([pdfOf([{ content }])]);
  assert.equal(level, "low");
  assert.match(said, /values in PDF pages/);
});

Deno.test("a QR code is found on a late page, after many pictures", async () => {
  const pages = [...Array(60).fill({ pixels: blank(100) }), { pixels: await qrPixels(PROGRAM) }];
  assert.deepEqual(judge([pdfOf(pages)]).urls, [PROGRAM]);
});

Deno.test("many pictures are low, and do not hide a QR code after them", async () => {
  const pictures = Array.from({ length: 120 }, (_, index) => png(blank(80 + index)));
  assert.deepEqual(judge(pictures, "png"), { level: "low", urls: [], notice: undefined, said: '""' });
  assert.deepEqual(judge([...pictures, await qrPng(PROGRAM)], "png").urls, [PROGRAM]);
});

Deno.test("dense PDFs share one limit, score, and do not hide the next", () => {
  const { level, urls, said } = judge([...Array(4).fill(packed(`[${"<<>>".repeat(120_000)}]`)), pdfOf([LAST_PAGE])]);
  assert.deepEqual(urls, [PROGRAM]);
  assert.match(said, /values in PDF objects/);
  assert.match(said, /far more than its size/);
  assert.notEqual(level, "low");
});

Deno.test("long links score, and do not hide a short one", () => {
  const links = [...Array.from({ length: 70 }, (_, at) => `https://a.example/${"a".repeat(17_000)}${at}`), PROGRAM];
  const { urls, said, notice } = judge([packed(`[${links.map((link) => `<</S/URI/URI(${link})>>`).join("")}]`)]);
  assert.ok(urls.includes(PROGRAM));
  assert.match(said, /characters of PDF links/);
  assert.ok(notice.points > 0);
});

Deno.test("a PDF that the budget leaves unopened is not said to have a password", async () => {
  const file = await Deno.readFile(new URL("../../../../fixtures/pdf/aes-256.pdf", import.meta.url));
  const { said } = judge(Array(55).fill(file));
  assert.match(said, /rounds of PDF decryption/);
  assert.doesNotMatch(said, /password/);
});
