import { Buffer } from "node:buffer";
import { deflateSync } from "node:zlib";

/** A stream object's text, one character a byte. */
export function pdfStream(body: string | Uint8Array, entries = ""): string {
  const text = typeof body === "string" ? body : Buffer.from(body).toString("latin1");
  return `<<${entries}/Length ${text.length}>>\nstream\n${text}\nendstream`;
}

export function flateStream(body: string | Uint8Array, entries = ""): string {
  return pdfStream(
    deflateSync(typeof body === "string" ? Buffer.from(body, "latin1") : body),
    `${entries}/Filter/FlateDecode`,
  );
}

/** One page. `catalog` and `page` add entries; `objects` are numbered from 5. */
export function buildPdf({ catalog = "", page = "", content = "", link = "", objects = [] as string[] } = {}): Buffer {
  const annotation = link && `/Annots[<</Subtype/Link/A<</S/URI/URI(${link})>>>>]`;
  const body = [
    `<</Type/Catalog/Pages 2 0 R${catalog}>>`,
    "<</Type/Pages/Kids[3 0 R]/Count 1>>",
    `<</Type/Page/Parent 2 0 R/Contents 4 0 R${annotation}${page}>>`,
    flateStream(content),
    ...objects,
  ].map((object, index) => `${index + 1} 0 obj\n${object}\nendobj\n`);
  return Buffer.from(`%PDF-1.7\n${body.join("")}trailer\n<</Root 1 0 R>>\n%%EOF\n`, "latin1");
}
