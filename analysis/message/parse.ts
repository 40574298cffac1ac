import libmime from "libmime";
import type { Ledger } from "../common/budget.ts";
import type { Omissions } from "../common/omissions.ts";
import { HARD_LIMITS } from "../refusal.ts";
import { byteString, decodeText, stringBytes } from "./charsets.ts";
import { readEnvelope } from "./envelope.ts";
import type { HeaderBlock } from "./header_block.ts";
import { fieldParameter, readHeaderBlock, strayLines } from "./header_text.ts";
import { type MimePart, splitParts } from "./mime_parts.ts";
import { isCompoundFile, readMsgFile } from "./outlook/msg_file.ts";
import { unwrapSavedFile } from "./saved_forms.ts";
import { signedContent } from "./signed_data.ts";
import { decodeTransfer, findUuencoded } from "./transfer_encodings.ts";
import type { Message } from "./types.ts";

/** Fields where two values let a filter and a mail client read different content. */
const STRUCTURAL_FIELDS = ["content-type", "content-transfer-encoding", "subject"];

const MEDIA_TYPE = /^[\w!#$&^.+-]{1,127}\/[\w!#$&^.+-]{1,127}/;
const PLAIN_TEXT_TYPES = new Set(["text/plain", "text/enriched", "text/richtext"]);

/** Reads a saved email, MIME or Outlook .msg. Throws `RefusedMessage` when it is none or passes a hard limit. */
export function parseMessage(file: Uint8Array, { omissions }: Ledger): Message {
  const message = isCompoundFile(file)
    ? readMsgFile(file, omissions)
    : parseMime(unwrapSavedFile(file, omissions), omissions);
  openSignedContent(message, omissions);
  return message;
}

/** Opaque S/MIME holds the real content in one file. So does a signed .msg, as a `multipart/signed` entity. */
function openSignedContent(message: Message, omissions: Omissions): void {
  if (message.files.length !== 1) return;
  const [envelope] = message.files, { filename, contentType, bytes } = envelope;
  // Under another name the recipient is offered a file, which must stay listed.
  if (!/^smime\.(?:p7m|txt)$/i.test(filename ?? "smime.p7m")) return;
  const entity = contentType === "multipart/signed" ? bytes : signedContent(bytes);
  if (!entity) return;
  const text = byteString(entity);
  // A signed document is no MIME entity, and stays an attachment.
  if (!/^[\w-]{1,80}:/.test(text) || !/^content-type:/im.test(text)) return;
  const { texts, htmls, files, conflictingHeaders } = parseMime(text, omissions);
  message.texts = [...new Set([...message.texts, ...texts])];
  message.htmls = [...new Set([...message.htmls, ...htmls])];
  message.conflictingHeaders = [...new Set([...message.conflictingHeaders, ...conflictingHeaders])];
  message.files = [{ ...envelope, isOpened: true }, ...files];
}

function parseMime(text: string, omissions: Omissions): Message {
  const parts = splitParts(text);
  const textCharset = parts.find((part) => part.charset)?.charset ?? null;
  const blocks = parts.map((part) => readHeaderBlock(part.lines, textCharset));
  const message: Message = {
    ...readEnvelope(blocks[0], omissions),
    texts: [],
    htmls: [],
    files: [],
    conflictingHeaders: STRUCTURAL_FIELDS.filter((key) => blocks.some((block) => hasConflict(block, key))),
  };
  parts.forEach((part, index) => {
    if (!part.hasChildren) addContent(message, part, blocks[index]);
  });
  return message;
}

function hasConflict(headers: HeaderBlock, key: string): boolean {
  const fields = headers.all(key);
  if (fields.length < 2) return false;
  const essence = (value: string) => (key === "subject" ? value : value.split(";", 1)[0]).trim().toLowerCase();
  const first = essence(fields[0].value);
  return fields.some(({ value }) => essence(value) !== first);
}

function addContent(message: Message, part: MimePart, headers: HeaderBlock): void {
  const filename = fieldParameter(headers.first("content-disposition"), "filename") ??
    fieldParameter(headers.first("content-type"), "name");
  // An invalid type is plain text (RFC 2045 §5.2). So is a multipart whose boundary never comes.
  const declared = MEDIA_TYPE.exec(part.contentType)?.[0];
  const contentType = !declared || declared.startsWith("multipart/") ? "text/plain" : declared;
  const bytes = decodeTransfer(part.body, part.encoding);
  const isOffered = part.disposition !== null && part.disposition !== "inline";
  const isText = !isOffered && (contentType === "text/html" || PLAIN_TEXT_TYPES.has(contentType));

  if (filename !== null || !isText) {
    const isEmbedded = part.parent?.contentType === "multipart/related" || headers.has("content-id");
    const inline = part.disposition === "inline" || (part.disposition === null && isEmbedded);
    message.files.push({ filename, contentType, charset: part.charset, inline, bytes });
  }
  // A client shows a named text part as the body when nothing else takes that place.
  const isShown = filename === null || part.disposition === "inline" ||
    part.parent?.contentType === "multipart/alternative" || !(message.texts.length || message.htmls.length);
  if (!isText || !isShown) return;
  if (contentType === "text/html") message.htmls.push(toLf(decodeText(bytes, part.charset ?? metaCharset(bytes))));
  else addPlainText(message, part, bytes);
}

function addPlainText(message: Message, part: MimePart, bytes: Uint8Array): void {
  // Without the blank line after the headers, the text sits among them.
  const stray = part.body.trim() ? "" : strayLines(part.lines).join("\n");
  let text = toLf(decodeText(stray ? stringBytes(stray) : bytes, part.charset));
  if (text.includes("begin ")) {
    for (const { name, bytes } of findUuencoded(text, HARD_LIMITS.mime_parts - message.files.length)) {
      message.files.push({
        filename: name,
        contentType: "application/octet-stream",
        charset: null,
        inline: false,
        bytes,
      });
    }
  }
  if (part.flowed) text = libmime.decodeFlowed(text, part.flowed.delSp);
  if (text) message.texts.push(text);
}

/** The charset that an HTML part names for itself, found as browsers do: by a scan of its first bytes. */
function metaCharset(html: Uint8Array): string | null {
  const label = /charset\s{0,9}=[\s"']{0,9}([\w-]{1,40})/i.exec(decodeText(html.subarray(0, 1024), "latin1"))?.[1];
  // A label that could be read as ASCII is not UTF-16.
  return label && !/^(?:utf-?16|unicode)/i.test(label) ? label : null;
}

function toLf(text: string): string {
  return text.replaceAll("\r\n", "\n");
}
