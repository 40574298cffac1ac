/** Invented messages built to be slow or large to analyse. Each is at most 10 MiB, and is built only when asked for. */
import { Buffer } from "node:buffer";
import { crc32, deflateSync } from "node:zlib";
import {
  BODY_BYTES,
  entity,
  ENVELOPE,
  file,
  FILE_BYTES,
  type Filler,
  HEADER_BYTES,
  isLightAmongMarks,
  message,
  mixed,
  msgWithRtf,
  NOTE,
  numbered,
  repeated,
  storedRtf,
  times,
  uint32,
  withFile,
  withHtml,
  zipOf,
} from "./input_parts.ts";

const FILLERS: Record<string, Filler> = {
  "unclosed tags": repeated("<div><b>"),
  "angle brackets": repeated("<"),
  "round brackets": repeated("("),
  "square brackets": repeated("["),
  "dots": repeated("."),
  "dotted labels": repeated("a.", "https://"),
  "at signs": repeated("@"),
  "addresses": repeated("a@b.example,"),
  "spaces": repeated(" ", "a"),
  "nested redirects": repeated("https://r.example/?url="),
};

const bareLinks = numbered((id) => `www.${id}.com `);

const BODY_FILLERS: Record<string, Filler> = {
  ...FILLERS,
  "distinct hosts": numbered((id) => `<a href="http://${id}.example">a</a>`),
  "distinct bare links": bareLinks,
  "distinct redirects": numbered((id) => `<a href="${`http://${id}.example/?u=`.repeat(9)}">a</a>`),
  "one link repeated": repeated('<a href="http://a.example">b.com</a>'),
  "conditional comments": repeated("<!--[if mso]><p>a</p><![endif]-->"),
  "lines of dashes": repeated("--\n"),
  "short words": repeated("pay a 1 "),
};

const HEADERS = ["Subject", "From", "To", "Received", "Authentication-Results", "List-Unsubscribe", "Content-Type"];

const zipOfPages = (count: number, page: string) => withFile("a.zip", zipOf(count, `<html>${page}`));

function tnefWithRtf(unit: string): Uint8Array {
  const rtf = storedRtf(unit, FILE_BYTES);
  const list = Buffer.concat([uint32(1, 0x10090102, 1, rtf.length), rtf, Buffer.alloc(-rtf.length & 3)]);
  const start = Buffer.from("789f3e22010001", "hex");
  return withFile("winmail.dat", Buffer.concat([start, uint32(0x69003, list.length), list, Buffer.alloc(2)]));
}

/** A gray PNG covered with the squares that mark the corners of a QR code. */
function finderPatterns(side: number): Buffer {
  const rows = Buffer.alloc((side + 1) * side);
  for (let y = 0; y < side; y++) {
    for (let x = 0; x < side; x++) {
      rows[y * (side + 1) + 1 + x] = isLightAmongMarks(x, y) ? 255 : 0;
    }
  }
  const chunk = (type: string, data: Buffer) => {
    const body = Buffer.concat([Buffer.from(type), data]);
    return Buffer.concat([uint32(data.length).reverse(), body, uint32(crc32(body)).reverse()]);
  };
  return Buffer.concat([
    Buffer.from("89504e470d0a1a0a", "hex"),
    chunk("IHDR", Buffer.concat([uint32(side, side).reverse(), Buffer.of(8, 0, 0, 0, 0)])),
    chunk("IDAT", deflateSync(rows)),
    chunk("IEND", Buffer.alloc(0)),
  ]);
}

function withImages(count: number, side: number): Uint8Array {
  const image = finderPatterns(side);
  // A last byte makes each one another file, since a repeated picture is searched once.
  const copies = Array.from({ length: count }, (_, i) => file("a.png", Buffer.concat([image, Buffer.of(i)])));
  return message(mixed([NOTE, ...copies]));
}

function nestedMessages(innermost: string): Uint8Array {
  let content = innermost;
  for (let level = 0; level < 10; level++) {
    content = mixed([NOTE, entity("message/rfc822", ENVELOPE + content)], `level-${level}`);
  }
  return message(content);
}

function hop(index: number): string {
  return `Received: from h${index + 1}.example (h${index + 1}.example [192.0.2.${index % 250}])` +
    ` by h${index}.example with ESMTPS; Tue, 06 Oct 2026 09:00:05 +0000\r\n`;
}

export const AWKWARD_INPUTS: Record<string, () => Uint8Array> = {
  "10,000 links": () => withHtml(times(10_000, (i) => `<a href="https://shop.example/item/${i}">Item ${i}</a>`)),
  "1,000 hops": () => message(NOTE, times(1000, hop)),
  "10,000 recipients": () =>
    message(NOTE, `Cc: ${times(10_000, (i) => `Reader <r${i}@recipient.example>,\r\n `)}a\r\n`),
  "400 parts": () => message(mixed(Array.from({ length: 400 }, (_, i) => file(`${i}.txt`, `Note ${i}`)))),
  "10,000 hidden elements": () => withHtml(times(10_000, (i) => `<div style="display:none">Hidden words ${i}</div>`)),
  ...Object.fromEntries(
    Object.entries(BODY_FILLERS).flatMap(([name, fill]) => [
      [`HTML body of ${name}`, () => withHtml(fill(BODY_BYTES))],
      [`text body of ${name}`, () => message(mixed([entity("text/plain", fill(BODY_BYTES))]))],
      [`HTML attachment of ${name}`, () => withFile("a.html", `<html>${fill(FILE_BYTES)}`)],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(FILLERS).flatMap(([name, fill]) =>
      HEADERS.map((header) => [`${header} of ${name}`, () => message(NOTE, `${header}: ${fill(HEADER_BYTES)}\r\n`)])
    ),
  ),
  "zip of many HTML members": () => zipOfPages(2000, BODY_FILLERS["distinct hosts"](16_000)),
  "zip of large HTML members": () => zipOfPages(4, BODY_FILLERS["conditional comments"](8_000_000)),
  "calendar of escapes": () => withFile("a.ics", repeated("\\n", "BEGIN:VCALENDAR\r\nDESCRIPTION:")(FILE_BYTES)),
  "calendar of folds": () => withFile("a.ics", repeated("a\n ", "BEGIN:VCALENDAR\r\nDESCRIPTION:")(FILE_BYTES)),
  ".msg of RTF escapes": () => msgWithRtf("\\'e9a"),
  ".msg of RTF groups": () => msgWithRtf("{\\*\\htmltag <b>}"),
  "TNEF of RTF escapes": () => tnefWithRtf("\\'e9a"),
  "small images of QR finder patterns": () => withImages(40, 300),
  "many images of QR finder patterns": () => withImages(40, 1000),
  "large images of QR finder patterns": () => withImages(3, 3600),
  "ten attached messages of links": () =>
    message(
      mixed(Array(10).fill(entity("message/rfc822", ENVELOPE + entity("text/plain", bareLinks(BODY_BYTES / 10))))),
    ),
  "zip of messages of links": () =>
    withFile("a.zip", zipOf(10, ENVELOPE + entity("text/html", BODY_FILLERS["one link repeated"](3_000_000)))),
  "ten nested messages around a file": () => nestedMessages(file("a.bin", Buffer.alloc(FILE_BYTES, 1))),
  "ten nested messages around dashes": () => nestedMessages(entity("text/plain", repeated("--\n")(BODY_BYTES))),
};
