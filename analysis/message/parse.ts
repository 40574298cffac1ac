import type { Omissions } from "../common/mod.ts";
import { byteString, decodeText, stringBytes } from "../bytes/mod.ts";
import { keepCharacters, metaCharset } from "./charset.ts";
import { readEnvelope } from "./envelope.ts";
import type { HeaderBlock } from "./header_block.ts";
import { fieldParameter, readHeaderBlock } from "./header_text.ts";
import type { MessageLedger } from "./limits.ts";
import { type MimePart, splitParts } from "./mime_parts.ts";
import { isCompoundFile, readMsgFile } from "./outlook/msg_file.ts";
import { addPlainText } from "./plain_text.ts";
import { toLf } from "./replace_text.ts";
import { unwrapSavedFile } from "./saved_forms.ts";
import { signedContent } from "./signed_data.ts";
import { decodeTransfer } from "./transfer_encodings.ts";
import type { Message } from "./types.ts";

/** Fields where two values let a filter and a mail client read different content. */
const STRUCTURAL_FIELDS = ["content-type", "content-transfer-encoding", "subject"];

const MEDIA_TYPE = /^[\w!#$&^.+-]{1,127}\/[\w!#$&^.+-]{1,127}/;
const PLAIN_TEXT_TYPES = new Set(["text/plain", "text/enriched", "text/richtext"]);

/** Reads a saved email, MIME or Outlook .msg. Throws `RefusedMessage` when it is none or passes a hard limit. */
export function parseMessage(file: Uint8Array, ledger: MessageLedger, { isText = false } = {}): Message {
  const { omissions } = ledger;
  const message = isCompoundFile(file) ? readMsgFile(file, ledger) : parseSaved(file, ledger, { isText });
  openSignedContent(message, ledger);
  noteInlinePgp(message, omissions);
  return message;
}

function parseSaved(file: Uint8Array, ledger: MessageLedger, source: { isText: boolean }): Message {
  const [first, ...later] = unwrapSavedFile(file, ledger.omissions), message = parseMime(first, ledger, source);
  if (later.length) message.later = later.map(stringBytes);
  return message;
}

function noteInlinePgp({ texts, htmls }: Message, omissions: Omissions): void {
  const isArmoured = (body: string) =>
    body.includes("-----BEGIN PGP MESSAGE-----") && body.includes("-----END PGP MESSAGE-----");
  if (!texts.some(isArmoured) && !htmls.some(isArmoured)) return;
  omissions.add({ what: { en: "The PGP-encrypted text in the body", fr: "Le texte chiffré par PGP dans le corps" } });
}

/** Opaque S/MIME holds the real content in one file. So does a signed .msg, as a `multipart/signed` entity. */
function openSignedContent(message: Message, ledger: MessageLedger): void {
  if (message.files.length !== 1) return;
  const [envelope] = message.files, { filename, contentType, bytes } = envelope;
  // Under another name the recipient is offered a file, which must stay listed.
  if (!/^smime\.(?:p7m|txt)$/i.test(filename ?? "smime.p7m")) return;
  const entity = contentType === "multipart/signed" ? bytes : signedContent(bytes);
  if (!entity) return;
  const text = byteString(entity);
  // A signed document is no MIME entity, and stays an attachment.
  if (!/^[\w-]{1,80}:/.test(text) || !/^content-type:/im.test(text)) return;
  const { texts, htmls, files, conflictingHeaders } = parseMime(text, ledger);
  message.texts = [...new Set([...message.texts, ...texts])];
  message.htmls = [...new Set([...message.htmls, ...htmls])];
  message.conflictingHeaders = [...new Set([...message.conflictingHeaders, ...conflictingHeaders])];
  message.files = [{ ...envelope, isOpened: true }, ...files];
}

function parseMime(text: string, ledger: MessageLedger, { isText = false } = {}): Message {
  const parts = splitParts(text, ledger);
  if (isText) parts.forEach(keepCharacters);
  const textCharset = parts.find((part) => part.charset)?.charset ?? null;
  const blocks = parts.map((part) => readHeaderBlock(part.lines, textCharset));
  const message: Message = {
    ...readEnvelope(blocks[0], ledger.omissions),
    texts: [],
    htmls: [],
    files: [],
    conflictingHeaders: STRUCTURAL_FIELDS.filter((key) => blocks.some((block) => hasConflict(block, key))),
  };
  parts.forEach((part, index) => {
    if (!part.hasChildren) addContent(message, { part, headers: blocks[index], ledger });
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

function addContent(
  message: Message,
  { part, headers, ledger }: { part: MimePart; headers: HeaderBlock; ledger: MessageLedger },
): void {
  const filename = fieldParameter(headers.first("content-disposition"), "filename") ??
    fieldParameter(headers.first("content-type"), "name");
  // An invalid type is plain text (RFC 2045 §5.2). So is a multipart whose boundary never comes.
  const declared = MEDIA_TYPE.exec(part.contentType)?.[0];
  const contentType = !declared || declared.startsWith("multipart/") ? "text/plain" : declared;
  const bytes = decodeTransfer(part.body, part.encoding);
  const isOffered = part.disposition !== null && part.disposition !== "inline";
  const isText = !isOffered && (contentType === "text/html" || PLAIN_TEXT_TYPES.has(contentType));
  // Apple Mail leaves this field on a part whose content it keeps in another file.
  const isElsewhere = headers.has("x-apple-content-length") && !part.body.trim();

  if (filename !== null || !isText || isElsewhere) {
    const isEmbedded = part.parent?.contentType === "multipart/related" || headers.has("content-id");
    const inline = part.disposition === "inline" || (part.disposition === null && isEmbedded);
    message.files.push({
      filename,
      contentType,
      charset: part.charset,
      isText: part.isText,
      inline,
      bytes: isElsewhere ? new Uint8Array() : bytes,
      contentId: headers.first("content-id"),
      isElsewhere,
    });
  }
  // A client shows a named text part as the body when nothing else takes that place.
  const isShown = filename === null || part.disposition === "inline" ||
    part.parent?.contentType === "multipart/alternative" || !(message.texts.length || message.htmls.length);
  if (!isText || !isShown) return;
  if (contentType === "text/html") message.htmls.push(toLf(decodeText(bytes, part.charset ?? metaCharset(bytes))));
  else addPlainText(message, { part, bytes, ledger });
}
