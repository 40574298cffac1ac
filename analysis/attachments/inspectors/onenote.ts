import { Buffer } from "node:buffer";
import { findTextLinks } from "../../links/mod.ts";
import { asBuffer, byteString } from "../../message/charsets.ts";
import type { Inspector } from "../inspection.ts";
import { ENTRIES } from "../limits.ts";
import { Cursor } from "./cursor.ts";

/** The GUID that opens a FileDataStoreObject, MS-ONESTORE §2.6.13. */
const FILE_MARK = "\xe7\x16\xe3\xbd\x65\x26\x11\x45\xa4\xc4\x8d\x4d\x0b\x7a\x9e\xac";
const FILE_HEADER_BYTES = 36;
const REFERENCE_NODE = 0x94;
/** Width and unit of a node's file offset, by its format. */
const OFFSET_FORMATS = [[4, 1], [4, 1], [2, 8], [4, 8]] as const;
const MAX_NAMED_FILES = 32;
// deno-lint-ignore no-control-regex
const WIDE_RUN = /(?:[ -~]\x00){4,2048}/g;
const NARROW_RUN = /[ -~]{12,}/g;

export const inspectOneNote: Inspector = (bytes, inspection) => {
  const file = byteString(bytes);
  const contents = new Map<number, Uint8Array>();
  let [pages, end] = ["", 0];
  for (let at; (at = file.indexOf(FILE_MARK, end)) >= 0 && at + FILE_HEADER_BYTES <= file.length;) {
    if (contents.size > inspection.budget.left(ENTRIES)) break;
    pages += file.slice(end, at);
    const content = new Cursor(bytes, at + FILE_HEADER_BYTES).bytes(new Cursor(bytes, at + FILE_MARK.length).number(4));
    contents.set(at, content);
    end = at + FILE_HEADER_BYTES + content.length;
  }
  pages += file.slice(end);

  let text = "";
  for (const [run] of pages.matchAll(WIDE_RUN)) text += `${run.replaceAll("\0", "")}\n`;
  const names = fileNames(file, { text, bytes });
  for (const [at, content] of contents) {
    if (!inspection.member({ name: names.get(at) ?? null, size: content.length, read: () => content })) break;
  }
  for (const [run] of pages.matchAll(NARROW_RUN)) text += `${run}\n`;
  for (const link of findTextLinks(text)) {
    if (!link.raw.startsWith("http://schemas.microsoft.com/")) inspection.link(link);
  }
};

/** By file offset. A declaration gives a file's extension for certain; the rest is the first name that ends so. */
function fileNames(file: string, { text, bytes }: { text: string; bytes: Uint8Array }): Map<number, string> {
  const names = new Map<number, string>();
  const declarations = new Map<string, string>();
  for (const [, guid, extension] of text.matchAll(/<ifndf>\{([\dA-F-]{36})\}\n(\.\w{1,16})/gi)) {
    if (declarations.size < MAX_NAMED_FILES) declarations.set(guid, extension);
  }
  for (const [guid, extension] of declarations) {
    const stored = guid.split("-").map((group, index) =>
      index < 3 ? Buffer.from(group, "hex").reverse() : Buffer.from(group, "hex")
    );
    const offset = referencedOffset(asBuffer(bytes), file.indexOf(byteString(Buffer.concat(stored))));
    const name = text.match(new RegExp(`^[^\\\\/\\n]{1,255}\\${extension}$`, "im"))?.[0];
    if (offset !== null) names.set(offset, name ?? extension);
  }
  return names;
}

/** The node that ends with the GUID at `guidAt` starts a few bytes before it, by the widths of its fields. */
function referencedOffset(bytes: Buffer, guidAt: number): number | null {
  for (let at = guidAt - 7; at >= Math.max(guidAt - 20, 0); at--) {
    const header = bytes.readUInt32LE(at);
    if ((header & 0x3ff) !== REFERENCE_NODE || (header >> 10 & 0x1fff) !== guidAt + 16 - at) continue;
    const [width, unit] = OFFSET_FORMATS[header >> 23 & 3];
    return bytes.readUIntLE(at + 4, width) * unit;
  }
  return null;
}
