import { Buffer } from "node:buffer";
import { HARD_LIMITS, RefusedMessage } from "../../refusal.ts";
import { HeaderBlock } from "../header_block.ts";
import { readHeaderBlock } from "../header_text.ts";
import { splitParts } from "../mime_parts.ts";
import type { Properties } from "./properties.ts";

const RECIPIENT_FIELDS = ["To", "Cc", "Bcc"];
/** Outlook shows these from the properties whatever the transport headers hold. */
const ALWAYS_SHOWN = ["From", "Subject"];

/** The headers that the message arrived with, or else those that its properties stand for. */
export function readOutlookHeaders(message: Properties): HeaderBlock {
  const original = transportFields(message.text("transportHeaders") ?? "");
  const isMissing = (name: string) => ALWAYS_SHOWN.includes(name) && !original.has(name.toLowerCase());
  if (original.fields.length && !ALWAYS_SHOWN.some(isMissing)) return original;
  const made = fieldsFromProperties(message).filter(({ name }) => !original.fields.length || isMissing(name));
  if (made.reduce((size, { value }) => size + value.length, 0) > HARD_LIMITS.header_bytes) {
    throw new RefusedMessage({ kind: "limit", limit: "header_bytes" });
  }
  return new HeaderBlock([...original.fields, ...made]);
}

function transportFields(text: string): HeaderBlock {
  // Exchange may add the headers of the MIME parts after a blank line.
  const [block] = text.trimStart().split(/\n\r?\n/, 1);
  return readHeaderBlock(splitParts(Buffer.from(block).toString("latin1"))[0]?.lines ?? [], null);
}

function fieldsFromProperties(message: Properties): { name: string; value: string }[] {
  const sender = chooseAddress([message.text("senderSmtpAddress"), message.text("senderAddress")]);
  const senderName = message.text("senderName"), authorName = message.text("authorName") ?? senderName;
  const author = chooseAddress([
    message.text("authorSmtpAddress"),
    message.text("authorAddress"),
    authorName === senderName ? sender : null,
  ]);
  const recipients = Map.groupBy(message.children("recip"), (one) => (one.integer("recipientType") ?? 1) & 3);
  const date = message.time("submitTime") ?? message.time("deliveryTime") ?? message.time("creationTime");
  const fields = [
    ["From", mailbox(authorName, author)],
    ["Sender", sender?.includes("@") && sender !== author ? mailbox(senderName, sender) : null],
    ...RECIPIENT_FIELDS.map((name, index) => [name, recipients.get(index + 1)?.map(recipientMailbox).join(", ")]),
    ["Subject", message.text("subject")],
    ["Date", date?.toUTCString().replace("GMT", "+0000")],
    ["Message-ID", message.text("messageId")],
    ["In-Reply-To", message.text("inReplyTo")],
    ["References", message.text("references")],
  ];
  return fields.flatMap(([name, value]) => name && value ? [{ name, value: value.replace(/\p{Cc}+/gu, " ") }] : []);
}

/** Exchange names its own users by X.500 paths, which say nothing of a domain. */
function chooseAddress(candidates: (string | null)[]): string | null {
  return candidates.find((address) => address?.includes("@") && address[0] !== "/") ?? candidates.find(Boolean) ?? null;
}

function recipientMailbox(recipient: Properties): string {
  const address = chooseAddress([recipient.text("smtpAddress"), recipient.text("address")]);
  return mailbox(recipient.text("displayName"), address);
}

function mailbox(name: string | null, address: string | null): string {
  const phrase = name && name !== address ? `"${name.replace(/["\\]/g, "\\$&")}"` : "";
  return address ? `${phrase} <${address.replace(/[<>]/g, "")}>`.trimStart() : phrase;
}
