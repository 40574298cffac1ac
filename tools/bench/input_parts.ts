/** What the awkward and the costly inputs are built from. */
import { Buffer } from "node:buffer";
import CFB from "cfb";
import { zipSync } from "fflate";

export const BODY_BYTES = 10_000_000;
/** What still fits once in base64. */
export const FILE_BYTES = 7_400_000;
export const HEADER_BYTES = 1_040_000;
const RTF_BYTES = 8_000_000;

export type Filler = (bytes: number) => string;

export function repeated(unit: string, start = ""): Filler {
  return (bytes) => start + unit.repeat(Math.floor((bytes - start.length) / unit.length));
}

export function times(count: number, unit: (index: number) => string): string {
  return Array.from({ length: count }, (_, index) => unit(index)).join("");
}

export function numbered(unit: (id: string) => string): Filler {
  return (bytes) => times(Math.floor(bytes / unit("0000").length), (i) => unit(i.toString(36).padStart(4, "0")));
}

export const ENVELOPE = "From: a@sender.example\r\nTo: b@recipient.example\r\nSubject: Notes\r\n" +
  "Date: Tue, 06 Oct 2026 09:00:00 +0000\r\nMessage-ID: <n@sender.example>\r\n";

export const entity = (type: string, body: string) => `Content-Type: ${type}\r\n\r\n${body}`;
export const NOTE = entity("text/plain", "See you on Thursday.");

export function message(content: string, top = ""): Uint8Array {
  return new TextEncoder().encode(top + ENVELOPE + content);
}

export function mixed(parts: string[], boundary = "part-"): string {
  const body = parts.map((part) => `--${boundary}\r\n${part}\r\n`).join("");
  return entity(`multipart/mixed; boundary="${boundary}"`, `${body}--${boundary}--\r\n`);
}

export function file(name: string, content: string | Uint8Array): string {
  const lines = Buffer.from(content).toString("base64").replace(/.{76}/g, "$&\r\n");
  return `Content-Transfer-Encoding: base64\r\n${entity(`application/octet-stream; name="${name}"`, lines)}`;
}

export const withFile = (name: string, content: string | Uint8Array) => message(mixed([NOTE, file(name, content)]));
export const withHtml = (html: string) => message(entity("text/html", html));
export const uint32 = (...values: number[]) => Buffer.from(Uint32Array.from(values).buffer);

export function zipOf(count: number, text: string): Uint8Array {
  const content = Buffer.from(text);
  return zipSync(Object.fromEntries(Array.from({ length: count }, (_, index) => [`member-${index}`, content])));
}

export function storedRtf(unit: string, bytes: number, tables = ""): Buffer {
  const rtf = Buffer.from(repeated(unit, `{\\rtf1\\ansi\\fromhtml1 ${tables}`)(bytes));
  return Buffer.concat([uint32(rtf.length + 12, rtf.length), Buffer.from("MELA"), uint32(0), rtf]);
}

export function msgWithRtf(unit: string, tables = ""): Uint8Array {
  const container = CFB.utils.cfb_new();
  CFB.utils.cfb_add(container, "/__properties_version1.0", Buffer.alloc(32));
  CFB.utils.cfb_add(container, "/__substg1.0_0037001F", Buffer.from("Notes", "utf16le"));
  CFB.utils.cfb_add(container, "/__substg1.0_10090102", storedRtf(unit, RTF_BYTES, tables));
  return Uint8Array.from(CFB.write(container, { type: "buffer" }));
}

/** Whether a pixel is light, in a picture tiled with the squares that mark the corners of a QR code. */
export function isLightAmongMarks(x: number, y: number): boolean {
  const fromCentre = (at: number) => Math.abs((at >> 1) % 10 - 4);
  const ring = Math.max(fromCentre(x), fromCentre(y));
  return ring === 2 || ring > 3;
}
