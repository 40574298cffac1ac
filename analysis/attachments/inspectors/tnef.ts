/** winmail.dat (MS-OXTNEF): Outlook's own packing of a message's body and attachments. */
import type { Buffer } from "node:buffer";
import { findTextLinks } from "../../links/mod.ts";
import { decodeString, PROPERTY, readPackedRtf, TYPE, UTF16_CODE_PAGE } from "../../message/mod.ts";
import { asBuffer } from "../../bytes/mod.ts";
import type { Inspection } from "../inspection.ts";
import { UNPACKED_BYTES } from "../limits.ts";

const ATTRIBUTE = {
  body: 0x800c,
  data: 0x800f,
  title: 0x8010,
  newAttachment: 0x9002,
  messageProperties: 0x9003,
  attachmentProperties: 0x9005,
  codePage: 0x9007,
};
const FILE_HEADER_BYTES = 6, ATTRIBUTE_HEADER_BYTES = 9, CHECKSUM_BYTES = 2, GUID_BYTES = 16;
const MULTIPLE = 0x1000, FIRST_NAMED_ID = 0x8000;
const VARIABLE_TYPES = new Set<number>([TYPE.object, TYPE.string8, TYPE.unicode, TYPE.binary]);
/** Doubles, currency, 64-bit integers, times and GUIDs. Other fixed values are padded to 4 bytes. */
const WIDE_TYPES = new Map([[0x05, 8], [0x06, 8], [0x07, 8], [0x14, 8], [TYPE.time, 8], [0x48, GUID_BYTES]]);

/** The message or one attachment: the first value of each property, by id. */
type Item = Map<number, { type: number; bytes: Buffer }>;

export function inspectTnef(bytes: Uint8Array, inspection: Inspection): void {
  const file = asBuffer(bytes), message: Item = new Map();
  let attachment: Item | null = null, codePage: number | null = null, isDamaged = false;
  const text = (item: Item, id: number) => {
    const value = item.get(id);
    return value && decodeString(value.bytes, value.type === TYPE.unicode ? UTF16_CODE_PAGE : codePage) || null;
  };
  const list = (item: Item) => {
    const data = item.get(PROPERTY.attachmentData);
    // An object starts with the id of its interface. An embedded message is TNEF again.
    const content = data?.bytes.subarray(data.type === TYPE.object ? GUID_BYTES : 0) ?? new Uint8Array();
    const name = text(item, PROPERTY.longFilename) ?? text(item, PROPERTY.shortFilename) ??
      text(item, PROPERTY.displayName);
    const read = () => inspection.budget.take(UNPACKED_BYTES, content.length) ? content : null;
    return inspection.member({ name, size: content.length, read });
  };

  for (let at = FILE_HEADER_BYTES; at + ATTRIBUTE_HEADER_BYTES <= file.length;) {
    const id = file.readUInt16LE(at + 1), start = at + ATTRIBUTE_HEADER_BYTES, end = start + file.readUInt32LE(at + 5);
    const value = { type: TYPE.string8, bytes: file.subarray(start, end) };
    isDamaged ||= end > file.length;
    at = end + CHECKSUM_BYTES;
    if (id === ATTRIBUTE.newAttachment) {
      const isFull: boolean = attachment !== null && !list(attachment);
      attachment = isFull ? null : new Map();
      if (isFull) break;
    } else if (id === ATTRIBUTE.codePage && value.bytes.length >= 4) codePage = value.bytes.readUInt32LE(0);
    else if (id === ATTRIBUTE.body) message.set(PROPERTY.body, value);
    else if (id === ATTRIBUTE.title) (attachment ??= new Map()).set(PROPERTY.shortFilename, value);
    else if (id === ATTRIBUTE.data) (attachment ??= new Map()).set(PROPERTY.attachmentData, value);
    else if (id === ATTRIBUTE.messageProperties || id === ATTRIBUTE.attachmentProperties) {
      const item = id === ATTRIBUTE.messageProperties ? message : attachment ??= new Map();
      if (!readProperties(value.bytes, item)) isDamaged = true;
    }
  }
  if (attachment) list(attachment);
  if (isDamaged) inspection.skipped({ en: "its damaged parts", fr: "ses parties endommagées" });

  const rich = readRichBody(message, inspection), html = text(message, PROPERTY.html) ?? rich?.html;
  // The doctype makes a fragment known as HTML.
  if (html) return inspection.part(new TextEncoder().encode(`<!doctype html><meta charset="utf-8">${html}`));
  const plain = rich?.text?.trim() || (text(message, PROPERTY.body) ?? "");
  inspection.text(plain);
  for (const link of findTextLinks(plain)) inspection.link(link);
}

function readRichBody(message: Item, inspection: Inspection): ReturnType<typeof readPackedRtf> {
  const packed = message.get(PROPERTY.compressedRtf)?.bytes;
  if (!packed?.length) return null;
  const body = readPackedRtf(packed, inspection.budget);
  if (!body) inspection.skipped({ en: "its damaged RTF body", fr: "son corps RTF endommagé" });
  return body;
}

/** False when the list is damaged. What came before the damage is kept. It never throws: a file may hold a million. */
function readProperties(list: Buffer, item: Item): boolean {
  let at = 0, isWhole = true;
  /** Returns where the value starts. */
  const pass = (size: number) => {
    const start = at;
    isWhole &&= start + size <= list.length;
    at += Math.ceil(size / 4) * 4;
    return start;
  };
  const integer = () => {
    const start = pass(4);
    return isWhole ? list.readUInt32LE(start) : 0;
  };
  for (let left = integer(); isWhole && left > 0; left--) {
    const tag = integer(), id = tag >>> 16, type = tag & 0xffff & ~MULTIPLE;
    if (id >= FIRST_NAMED_ID) {
      pass(GUID_BYTES);
      pass(integer() === 0 ? 4 : integer());
    }
    const isVariable = VARIABLE_TYPES.has(type), count = isVariable || tag & MULTIPLE ? integer() : 1;
    for (let index = 0; isWhole && index < count; index++) {
      const size = isVariable ? integer() : WIDE_TYPES.get(type) ?? 4, start = pass(size);
      if (isWhole && isVariable && index === 0 && size) {
        item.set(id, { type, bytes: list.subarray(start, start + size) });
      }
    }
  }
  return isWhole;
}
