/** What a file is, from its bytes alone. */
import type { Buffer } from "node:buffer";
import { asBuffer, utf16Mark } from "../bytes/mod.ts";
import type { FileType } from "./file_types.ts";
import { endsAsZip, LISTED_NAMES, startsAsTar, zipEntries } from "./inspectors/archives/mod.ts";

const HEAD_BYTES = 1024, TEXT_BYTES = 8192, DISC_MARK_AT = 0x8001, VHD_FOOTER = 512;
const MAX_OLE_SECTORS = 4096, MAX_PROLOGUE_ITEMS = 1000, MAX_MAIL_HEADER = 256 * 1024;

/** Matched against the first bytes, one character each. */
const MAGIC: readonly (readonly [FileType, string | RegExp])[] = [
  ["png", "\x89PNG\r\n\x1a\n"],
  ["jpeg", "\xff\xd8\xff"],
  ["gif", /^GIF8[79]a/],
  ["pdf", "%PDF-"],
  ["zip", "PK\x03\x04"],
  ["zip", "PK\x05\x06"],
  ["zip", "PK\x07\x08PK"],
  ["ole", "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"],
  ["tnef", "\x78\x9f\x3e\x22"],
  // Word asks for no more than this.
  ["rtf", "{\\rt"],
  ["gzip", "\x1f\x8b\x08"],
  ["rar", "Rar!\x1a\x07"],
  ["7z", "7z\xbc\xaf\x27\x1c"],
  ["cab", "MSCF\0\0\0\0"],
  ["bzip2", /^BZh[1-9]1AY&SY/],
  ["xz", "\xfd7zXZ\0"],
  ["ace", /^.{7}\*\*ACE\*\*/s],
  ["vhd", /^(?:conectix\0|vhdxfile)/],
  ["elf", "\x7fELF"],
  ["macho", /^(?:\xfe\xed\xfa[\xce\xcf]|[\xce\xcf]\xfa\xed\xfe)/],
  // A Java class has the same magic, followed by a version of 45 or more.
  ["macho", /^\xca\xfe\xba[\xbe\xbf]\0\0\0[^ -\xff]/],
  ["lnk", "L\0\0\0\x01\x14\x02\0"],
  ["chm", "ITSF\x03\0\0\0"],
  ["onenote", "\xe4\x52\x5c\x7b\x8c\xd8\xa7\x4d"],
  ["onenote", "\xa1\x2f\xff\x43\xd9\xef\x76\x4c"],
  ["webp", /^RIFF.{4}WEBP/s],
  ["tiff", /^(?:II\*\0|MM\0\*)/],
  ["bmp", /^BM.{12}[\f(48@l|]\0\0\0/s],
];

const HTML_TAG = new RegExp(
  "^<(?:!doctype\\s+html|html|head|body|script|meta|title|style|link|base|div|span|p|a|b|i|u|br|hr|h[1-6]|img|form|" +
    "input|button|iframe|frameset|object|embed|table|font|center|pre|ul|ol|section|main|noscript|strong|" +
    "video|audio|details|marquee|textarea|blockquote|hta:application)[\\s/>]",
  "i",
);
const MAIL_FIELDS =
  /^(?:from|to|cc|subject|date|received|return-path|message-id|mime-version|content-type|delivered-to)(?=:)/gim;

function isProgram(file: Buffer, head: string): boolean {
  if (!head.startsWith("MZ")) return false;
  const headerAt = file.length >= 64 ? file.readUInt32LE(60) : 0;
  // Text may start with these letters. A DOS header counts the bytes of its last page, which stay under 512.
  return file.toString("latin1", headerAt, headerAt + 4) === "PE\0\0" || (file[3] < 2 && head.includes("\0"));
}

/** The names that tell which format a ZIP holds. */
const ZIP_MARKS = Object.entries({
  contentTypes: /^\[content_types\]\.xml$/i,
  officePart: /^(?:word|xl|ppt|visio|_rels)[\\/]/i,
  mimetype: /^mimetype$/i,
  odfPart: /^(?:content|meta-inf[\\/]manifest)\.xml$/i,
  javaManifest: /^meta-inf[\\/]manifest\.mf$/i,
  javaCode: /\.(?:class|dex)$/i,
});

function zipType(file: Buffer): FileType {
  const marks = new Set<string>();
  let count = 0;
  for (const { name } of zipEntries(file)) {
    for (const [mark, pattern] of ZIP_MARKS) if (pattern.test(name)) marks.add(mark);
    // Listing more than this scores, whatever the type.
    if (++count === LISTED_NAMES.amount) break;
  }
  if (marks.has("contentTypes") && marks.has("officePart")) return "ooxml";
  if (marks.has("mimetype") && marks.has("odfPart")) return "odf";
  return marks.has("javaManifest") && marks.has("javaCode") ? "jar" : "zip";
}

/** The 128-byte directory entries of a compound file (MS-CFB 2.6), as offsets. */
function oleEntries(file: Buffer): number[] {
  const size = file[30] === 12 ? 4096 : 512, perSector = size / 4;
  const word = (at: number) => at + 4 <= file.length ? file.readUInt32LE(at) : Infinity;
  const tableSector = (index: number) => {
    if (index < 109) return word(76 + index * 4);
    let sector = word(68);
    for (index -= 109; index >= perSector - 1; index -= perSector - 1) sector = word((sector + 2) * size - 4);
    return word((sector + 1) * size + index * 4);
  };
  const entries = [], seen = new Set<number>();
  for (let sector = word(48); (sector + 1) * size < file.length && !seen.has(sector) && seen.size < MAX_OLE_SECTORS;) {
    seen.add(sector);
    for (let at = (sector + 1) * size; at < (sector + 2) * size && at + 128 <= file.length; at += 128) entries.push(at);
    sector = word((tableSector(Math.floor(sector / perSector)) + 1) * size + sector % perSector * 4);
  }
  return entries;
}

/** Only streams at the root count, since a document can embed a message. */
function oleType(file: Buffer): FileType {
  const entries = oleEntries(file);
  const atRoot = new Set(entries.length > 0 ? [file.readUInt32LE(entries[0] + 76)] : []);
  for (const id of atRoot) {
    const at = entries[id];
    if (at === undefined) continue;
    if (/^__(?:substg|properties_version|nameid_version)1\.0/.test(file.toString("utf16le", at, at + 64))) return "msg";
    atRoot.add(file.readUInt32LE(at + 68)).add(file.readUInt32LE(at + 72));
  }
  return "ole";
}

/** The start of a text, past any padding. Only its ASCII matters here. */
function textStart(file: Buffer, length: number): string {
  const isBare16 = file[1] === 0 && file[3] === 0 && file[0] > 0 && file[2] > 0;
  const wide = utf16Mark(file) ?? (isBare16 ? "utf-16le" : null);
  if (wide) return new TextDecoder(wide).decode(file.subarray(0, length)).trimStart();
  return file.toString("latin1", file[0] === 0xef && file[1] === 0xbb ? 3 : 0, length).trimStart();
}

/** Null when comments or declarations fill the text. */
function afterPrologue(text: string): string | null {
  for (let i = 0; i < MAX_PROLOGUE_ITEMS && /^<(?:\?|!(?!doctype\s+html))/i.test(text); i++) {
    const close = text.startsWith("<!--") ? "-->" : /^<!doctype[^>[]*\[/i.test(text) ? "]" : ">";
    const closeAt = text.indexOf(close, 2), end = closeAt < 0 ? -1 : text.indexOf(">", closeAt);
    if (end < 0) return null;
    text = text.slice(end + 1).trimStart();
  }
  return text || null;
}

function markupType(text: string): FileType | null {
  const root = afterPrologue(text) ?? "";
  if (/^<(?:[\w.-]+:)?svg[\s/>]/i.test(root)) return "svg";
  if (text.startsWith("<?xml")) return /^<(?:!doctype\s+html|(?:\w+:)?html[\s>])/i.test(root) ? "html" : "xml";
  return HTML_TAG.test(root) || /<(?:html|body|script|form|iframe)[\s>]/i.test(text) ? "html" : null;
}

function mailType(text: string): FileType | null {
  if (!/^(?:From |[\w-]+:)/.test(text)) return null;
  const notHeader = text.search(/\n(?![ \t]|[!-9;-~]+:)/);
  const block = notHeader < 0 ? text : text.slice(0, notHeader);
  const fields = new Set(block.match(MAIL_FIELDS)?.map((name) => name.toLowerCase()));
  const hasTravelled = fields.has("received") || fields.has("to") || fields.has("message-id");
  const isWebArchive = /^content-type:\s*multipart\/related/im.test(block) && !hasTravelled &&
    !/^from:[^\r\n]*@/im.test(block);
  if (isWebArchive) return "mhtml";
  if (/^content-type:\s*multipart\//im.test(block)) return "eml";
  // "Sent" marks a block quoted in a note: no mail software writes that field.
  return fields.size >= (fields.has("received") ? 2 : 3) && !/^sent:/im.test(block) ? "eml" : null;
}

function textType(file: Buffer): FileType | null {
  let text = textStart(file, TEXT_BYTES);
  // Padding, comments and relay headers can push what matters far down.
  const isUndecided = text.length < HEAD_BYTES || /^(?:<[!?]|From |[\w-]+:)/.test(text);
  if (file.length > TEXT_BYTES && isUndecided) text = textStart(file, file.length);
  const type = text.startsWith("<") ? markupType(text) : mailType(text.slice(0, MAX_MAIL_HEADER));
  if (type) return type;
  const start = text.slice(0, TEXT_BYTES);
  if (/^BEGIN:VCALENDAR/i.test(start)) return "calendar";
  if (/^[[;]/.test(start) && /^\[InternetShortcut\]/im.test(start)) return "url";
  // deno-lint-ignore no-control-regex
  if (/[\0-\x08\x10-\x19\x1c-\x1f]/.test(start)) return null;
  return /<(?:!doctype html|html)[\s>]/i.test(start.slice(0, HEAD_BYTES)) && /<\/\w+>/.test(start) ? "html" : "text";
}

export function detectType(bytes: Uint8Array): FileType | null {
  if (bytes.length === 0) return null;
  const file = asBuffer(bytes), head = file.toString("latin1", 0, HEAD_BYTES);
  const magic = MAGIC.find(([, mark]) => typeof mark === "string" ? head.startsWith(mark) : mark.test(head))?.[0];
  if (magic) return magic === "zip" ? zipType(file) : magic === "ole" ? oleType(file) : magic;
  if (startsAsTar(file)) return "tar";
  if (isProgram(file, head)) return "exe";
  if (/^(?:CD001|BEA01)/.test(file.toString("latin1", DISC_MARK_AT, DISC_MARK_AT + 5))) return "iso";
  if (file.toString("latin1", Math.max(0, file.length - VHD_FOOTER)).startsWith("conectix\0")) return "vhd";
  const type = textType(file);
  if (type !== null && type !== "text") return type;
  if (endsAsZip(file)) return zipType(file);
  return /%PDF-\d/.test(head) ? "pdf" : type;
}
