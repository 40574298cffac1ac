import { Buffer } from "node:buffer";
import { asBuffer, byteString, Cursor } from "../../bytes/mod.ts";
import type { Inspection, Inspector } from "../inspection.ts";
import { ENTRIES } from "../limits.ts";
import { PARTS } from "./embedded.ts";
import { reportText, TextPieces, wideRuns } from "./text.ts";

/** The GUID that opens a FileDataStoreObject, MS-ONESTORE §2.6.13. */
const FILE_MARK = "\xe7\x16\xe3\xbd\x65\x26\x11\x45\xa4\xc4\x8d\x4d\x0b\x7a\x9e\xac";
const FILE_HEADER_BYTES = 36;
const REFERENCE_NODE = 0x94;
/** Width and unit of a node's file offset, by its format. */
const OFFSET_FORMATS = [[4, 1], [4, 1], [2, 8], [4, 8]] as const;
const GUID_BYTES = 16;
/** A reference node ends with a GUID, after fields of several widths. */
const NODE_BYTES = { min: 23, max: 36 };
const NARROW_RUN = /[ -~]{12}[ -~]*/g;
const DECLARATION = /<ifndf>\{([\dA-F-]{36})\}\n(\.\w{1,16})/gi;
const FILE_NAME = /^[^\\/\n]{1,255}(\.\w{1,16})$/gm;

export const inspectOneNote: Inspector = (bytes, inspection) => {
  const file = byteString(bytes);
  const contents = new Map<number, Uint8Array>();
  let [pages, end] = ["", 0];
  for (let at; (at = file.indexOf(FILE_MARK, end)) >= 0 && at + FILE_HEADER_BYTES <= file.length;) {
    if (contents.size > inspection.budget.left(ENTRIES)) break;
    pages += file.slice(end, at);
    const content = new Cursor(bytes, at + FILE_HEADER_BYTES).upTo(new Cursor(bytes, at + FILE_MARK.length).uint(4));
    contents.set(at, content);
    end = at + FILE_HEADER_BYTES + content.length;
  }
  pages += file.slice(end);

  const text = wideRuns(pages);
  const names = fileNames(file, { text, bytes, inspection });
  for (const [at, content] of contents) {
    if (!inspection.member({ name: names.get(at) ?? null, size: content.length, read: () => content })) break;
  }
  const narrow = new TextPieces();
  for (const [run] of pages.matchAll(NARROW_RUN)) narrow.add(`${run}\n`);
  reportText(text + narrow.take(), {
    ...inspection,
    link: (found) => found.raw.startsWith("http://schemas.microsoft.com/") || inspection.link(found),
  });
};

/** By file offset. A declaration gives a file's extension for certain; the rest is the first name that ends so. */
function fileNames(
  file: string,
  { text, bytes, inspection }: { text: string; bytes: Uint8Array; inspection: Inspection },
): Map<number, string> {
  const extensions = new Map<string, string>();
  for (const [, guid, extension] of text.matchAll(DECLARATION)) {
    if (!inspection.budget.take(PARTS)) break;
    extensions.set(storedGuid(guid), extension.toLowerCase());
  }
  const names = new Map<number, string>();
  if (!extensions.size) return names;
  const wanted = new Set(extensions.values()), firstNames = new Map<string, string>();
  for (const [name, extension] of text.matchAll(FILE_NAME)) {
    if (wanted.delete(extension.toLowerCase())) firstNames.set(extension.toLowerCase(), name);
  }
  const nodes = asBuffer(bytes);
  for (let at = 0; at + NODE_BYTES.min <= nodes.length && extensions.size; at++) {
    if (nodes[at] !== REFERENCE_NODE) continue;
    const header = nodes.readUInt32LE(at), size = header >> 10 & 0x1fff;
    if ((header & 0x3ff) !== REFERENCE_NODE || size < NODE_BYTES.min || size > NODE_BYTES.max) continue;
    const guid = file.slice(at + size - GUID_BYTES, at + size), extension = extensions.get(guid);
    if (!extension) continue;
    const [width, unit] = OFFSET_FORMATS[header >> 23 & 3];
    names.set(nodes.readUIntLE(at + 4, width) * unit, firstNames.get(extension) ?? extension);
    extensions.delete(guid);
  }
  return names;
}

/** Its first three groups are little-endian. */
function storedGuid(guid: string): string {
  const groups = guid.split("-").map((group) => Buffer.from(group, "hex"));
  return byteString(Buffer.concat(groups.map((group, index) => index < 3 ? group.reverse() : group)));
}
