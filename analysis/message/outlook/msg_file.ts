import { Buffer } from "node:buffer";
import { byteString, readCompoundFile, type Storage } from "../../bytes/mod.ts";
import type { Ledger, Omissions } from "../../common/mod.ts";
import { HARD_LIMITS, RefusedMessage } from "../../refusal.ts";
import { readEnvelope } from "../envelope.ts";
import { admit, type MessageLedger, PARTS } from "../limits.ts";
import { replaceText, toLf } from "../replace_text.ts";
import type { Message, MessageFile } from "../types.ts";
import { decodeString } from "./code_pages.ts";
import { saveItem } from "./embedded_item.ts";
import { readOutlookHeaders } from "./headers.ts";
import { readPackedRtf } from "./packed_rtf.ts";
import { FIXED_STREAM, Properties, type StreamReader } from "./properties.ts";

const OUTLOOK_TYPE = "application/vnd.ms-outlook";
const USED_BY_HTML = 4;
/** Streams that share sectors could multiply a file's size. This bounds what is read, and so what is saved. */
const MAX_READ_PER_FILE_BYTE = 2;
/** The methods that attach a path or a URL in place of the bytes (MS-OXCMSG §2.2.2.9). */
const BY_REFERENCE = new Set<number | null>([2, 3, 4, 7]);

export function isCompoundFile(file: Uint8Array): boolean {
  return byteString(file.subarray(0, 4)) === "\xd0\xcf\x11\xe0";
}

/** Reads an Outlook .msg file. Refuses a compound file that holds no message. */
export function readMsgFile(file: Uint8Array, ledger: MessageLedger): Message {
  const { omissions } = ledger;
  const read = streamReader(file.length, omissions);
  const properties = new Properties(openRoot(file), { read });
  if (properties.isEmpty) throw new RefusedMessage({ kind: "not_mail", looksLike: "Microsoft Office (OLE)" });
  const listed = properties.children("attach", HARD_LIMITS.mime_parts + 1);
  if (listed.length > HARD_LIMITS.mime_parts) throw new RefusedMessage({ kind: "limit", limit: "mime_parts" });
  const attachments = listed.filter(() => admit(ledger, PARTS));
  const { text, html } = readBodies(properties, ledger);
  const files = attachments.map((attachment) => toFile(attachment, read));
  // An attachment by reference, such as a cloud file, is a link and no more.
  const references = attachments.flatMap((one, at) => files[at].isElsewhere || isByReference(one) ? linkTo(one) : []);
  const present = (bodies: (string | null)[]) => bodies.flatMap((body) => body ? toLf(body) : []);
  return {
    ...readEnvelope(readOutlookHeaders(properties, ledger), omissions),
    texts: present([text, references.join("\n")]),
    htmls: present([html]),
    files,
    conflictingHeaders: [],
  };
}

function isByReference(attachment: Properties): boolean {
  return BY_REFERENCE.has(attachment.integer("attachmentMethod"));
}

function pathOf(attachment: Properties): string | null {
  return attachment.text("longPath") ?? attachment.text("shortPath");
}

/** A space would end the link in a text. */
function linkTo(attachment: Properties): string[] {
  const path = pathOf(attachment);
  return path ? [/^https?:/i.test(path) ? replaceText(path.trim(), " ", "%20") : path] : [];
}

function openRoot(file: Uint8Array): Storage {
  try {
    return readCompoundFile(file);
  } catch {
    throw new RefusedMessage({ kind: "not_mail", looksLike: "Microsoft Office (OLE)" });
  }
}

function streamReader(fileSize: number, omissions: Omissions): StreamReader {
  let room = MAX_READ_PER_FILE_BYTE * fileSize;
  return (open) => {
    try {
      if (room > 0) {
        const bytes = open();
        room -= bytes.length;
        return bytes;
      }
    } catch {
      room = 0;
    }
    omissions.add({
      what: {
        en: "The parts of the Outlook file that share their bytes with others",
        fr: "Les parties du fichier Outlook qui partagent leurs octets avec d'autres",
      },
      excessive: true,
    });
    return null;
  };
}

function readBodies(message: Properties, { budget, omissions }: Ledger): { text: string | null; html: string | null } {
  const text = message.text("body"), bytes = message.binary("html");
  const html = bytes?.length ? decodeString(bytes, message.integer("internetCodePage")) : message.text("html");
  const packed = html ? null : message.binary("compressedRtf");
  if (!packed?.length) return { text, html };
  const body = readPackedRtf(packed, budget);
  if (!body) {
    omissions.add({
      what: { en: "The damaged parts of the Outlook file", fr: "Les parties endommagées du fichier Outlook" },
    });
    return { text, html: null };
  }
  // Outlook shows the RTF, so a plain body that says something else must not replace it.
  return { text: body.text?.trim() ? body.text : text, html: body.html };
}

function toFile(attachment: Properties, read: StreamReader): MessageFile {
  const object = attachment.object("attachmentData");
  const filename = attachment.text("longFilename") ?? attachment.text("shortFilename");
  const label = attachment.text("displayName");
  if (object?.streams.has(FIXED_STREAM)) {
    const bytes = saveItem(asTopLevel(object), read);
    // The label is the subject: its last dot starts no extension.
    return { filename: `${label ?? "message"}.msg`, contentType: OUTLOOK_TYPE, charset: null, inline: false, bytes };
  }
  const declared = /^[\w.+-]{1,127}\/[\w.+-]{1,127}/.exec(attachment.text("mediaType") ?? "")?.[0].toLowerCase();
  const isUsedByHtml = ((attachment.integer("attachmentFlags") ?? 0) & USED_BY_HTML) !== 0;
  const bytes = object ? saveItem(object, read) : attachment.binary("attachmentData") ?? new Uint8Array();
  return {
    filename: filename ?? label,
    contentType: declared ?? "application/octet-stream",
    charset: null,
    inline: object !== null || isUsedByHtml,
    bytes,
    contentId: attachment.text("contentId"),
    isElsewhere: !bytes.length && (isByReference(attachment) || pathOf(attachment) !== null),
  };
}

/** The property header of a file is 8 bytes longer than that of an embedded message. */
function asTopLevel(message: Storage): Storage {
  const open = message.streams.get(FIXED_STREAM)!;
  const widened = () => {
    const bytes = open();
    return Buffer.concat([bytes.subarray(0, 24), new Uint8Array(8), bytes.subarray(24)]);
  };
  return { ...message, streams: new Map(message.streams).set(FIXED_STREAM, widened) };
}
