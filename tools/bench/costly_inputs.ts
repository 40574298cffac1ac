/** Invented messages that aim at one native call, one kept string or one limit that is not shared across the upload. */
import { Buffer } from "node:buffer";
import { zip } from "../../tests/support/files/archives.ts";
import { buildPdf, flateStream } from "../../tests/support/files/pdf.ts";
import {
  BODY_BYTES,
  entity,
  ENVELOPE,
  file,
  HEADER_BYTES,
  isLightAmongMarks,
  message,
  mixed,
  msgWithRtf,
  NOTE,
  numbered,
  repeated,
  times,
  uint32,
  withFile,
  zipOf,
} from "./input_parts.ts";

const PICTURE_SIDE = 3200;
const uint16 = (...values: number[]) => Buffer.from(Uint16Array.from(values).buffer);

/** 10 MB of text that leaves and enters base64 every few characters. */
export function utf7Body(): Uint8Array {
  return message(entity("text/plain; charset=utf-7", repeated("+AOk-a")(BODY_BYTES)));
}

/** A 1 MB subject in which each encoded word names a charset of its own that no decoder knows. */
export function unknownCharsetsSubject(): Uint8Array {
  return message(NOTE, `Subject: ${numbered((id) => `=?x${id}?Q?a?=`)(HEADER_BYTES)}\r\n`);
}

/** An 8 MB .msg whose RTF changes code page at each character. */
export function alternatingCodePagesMsg(): Uint8Array {
  return msgWithRtf("\\f1\\'e9\\f2\\'e9", "{\\fonttbl{\\f1\\fcharset204 A;}{\\f2\\fcharset161 B;}}");
}

/** The boundary all but matches at each place of the header before it. */
function longBoundary(): Uint8Array {
  const boundary = `${"x".repeat(16)}ü${"x".repeat(320_000)}`;
  const inner = `${ENVELOPE}X-Note: ${"x".repeat(680_000)}\r\n${mixed([], boundary).split("\r\n")[0]}\r\n\r\nHello`;
  return withFile("a.zip", zipOf(1, inner));
}

function longPartNames(): Uint8Array {
  const rows = times(64_000, (id) => `<Relationship Type="slide" Target="${id}"/>`);
  return withFile(
    "a.docx",
    zip([
      { name: "[Content_Types].xml", content: "<Types/>" },
      { name: "word/document.xml", content: "<w:document/>" },
      { name: `ő${"x".repeat(15_000)}/_rels/part.xml.rels`, content: `<Relationships>${rows}</Relationships>` },
    ]),
  );
}

/** One bit a pixel. Each `variant` is another file, since a repeated picture is searched once. */
function markedBmp(variant: number): Buffer {
  const pixels = Buffer.alloc(PICTURE_SIDE ** 2 / 8);
  for (let at = 0; at < PICTURE_SIDE ** 2; at++) {
    if (isLightAmongMarks(at % PICTURE_SIDE, Math.floor(at / PICTURE_SIDE))) pixels[at >> 3] |= 0x80 >> (at & 7);
  }
  const info = [uint32(40, PICTURE_SIDE, PICTURE_SIDE), uint16(1, 1), uint32(0, pixels.length, 0, 0, 2, 0)];
  return Buffer.concat([
    Buffer.from("BM"),
    uint32(62 + pixels.length, variant, 62),
    ...info,
    uint32(0, 0xffffff),
    pixels,
  ]);
}

/** A PDF with one compressed object stream for each array. */
function pdfOfArrays(arrays: string[]): Buffer {
  return buildPdf({
    objects: arrays.map((items, i) => flateStream(`${100 + i} 0 [${items}]`, "/Type/ObjStm/N 1/First 6")),
  });
}

/** V8 hashes a string of over 16,383 characters by its length alone, so these all collide in a set. */
function longPdfLinks(): Uint8Array {
  const links = (host: string) =>
    times(950, (id) => `<</S/URI/URI(https://${host}/${String(id).padStart(16_400, "x")})>>`);
  return withFile("a.pdf", pdfOfArrays(["a.example", "b.example"].map(links)));
}

function densePdfs(): Uint8Array {
  const pdfs = Array.from(
    { length: 32 },
    (_, id) => file(`${id}.pdf`, pdfOfArrays([`${id}${"<<>>".repeat(230_000)}`])),
  );
  return message(mixed([NOTE, ...pdfs]));
}

export const COSTLY_INPUTS: Record<string, () => Uint8Array> = {
  "long boundary": longBoundary,
  "long Office part names": longPartNames,
  "BMP pictures of corner marks": () =>
    withFile("a.zip", zip([0, 1, 2].map((id) => ({ name: `${id}.bmp`, content: markedBmp(id) })))),
  "long PDF links": longPdfLinks,
  "PDFs of dense objects": densePdfs,
  "attached messages of headers": () => withFile("a.zip", zipOf(10, ENVELOPE + repeated("x:\n")(HEADER_BYTES) + NOTE)),
  "UTF-7 body": utf7Body,
  "subject of unknown charsets": unknownCharsetsSubject,
  ".msg of alternating code pages": alternatingCodePagesMsg,
};
