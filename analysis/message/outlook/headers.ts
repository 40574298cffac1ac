import { Buffer } from "node:buffer";
import { HARD_LIMITS, RefusedMessage } from "../../refusal.ts";
import { HeaderBlock } from "../header_block.ts";
import { readHeaderBlock } from "../header_text.ts";
import { admit, HEADER_FIELDS, type MessageLedger, PARSED_BYTES } from "../limits.ts";
import { splitParts } from "../mime_parts.ts";
import type { Properties } from "./properties.ts";
import { readReplyRecipients } from "./reply_recipients.ts";

const RECIPIENT_FIELDS = ["To", "Cc", "Bcc"];
/** Outlook takes these from the properties whatever the transport headers hold. */
const ALWAYS_USED = ["From", "Subject", "Reply-To"];
/** Twice what the format allows (MS-OXMSG §2.2.1). */
const MAX_RECIPIENTS = 4096;
/** What is kept of each field when the budget refuses them whole. */
const MAX_CUT_LENGTH = 998;

interface Field {
  name: string;
  value: string;
}

/** The headers that the message arrived with, or else those that its properties stand for. */
export function readOutlookHeaders(message: Properties, ledger: MessageLedger): HeaderBlock {
  const original = transportFields(message.text("transportHeaders") ?? "", ledger);
  const isMissing = (name: string) => ALWAYS_USED.includes(name) && !original.has(name.toLowerCase());
  const made = original.fields.length
    ? fieldsFromProperties(message, []).filter(({ name }) => isMissing(name))
    : fieldsFromProperties(message, readRecipients(message, ledger));
  if (!made.length) return original;
  const size = made.reduce((size, { value }) => size + value.length, 0);
  if (size > HARD_LIMITS.header_bytes) exceedHeaderBytes();
  const end = admit(ledger, PARSED_BYTES, size) ? undefined : MAX_CUT_LENGTH;
  const onOneLine = ({ name, value }: Field) => ({ name, value: value.slice(0, end).replace(/\p{Cc}+/gu, " ") });
  return new HeaderBlock([...original.fields, ...made.map(onOneLine)]);
}

function readRecipients(message: Properties, ledger: MessageLedger): Properties[] {
  const recipients = message.children("recip", MAX_RECIPIENTS + 1);
  if (recipients.length > MAX_RECIPIENTS) {
    ledger.omissions.add({
      what: {
        en: `Recipients past the first ${MAX_RECIPIENTS}`,
        fr: `Destinataires au-delà des ${MAX_RECIPIENTS} premiers`,
      },
      excessive: true,
    });
  }
  return admit(ledger, HEADER_FIELDS, recipients.length) ? recipients.slice(0, MAX_RECIPIENTS) : [];
}

function transportFields(text: string, ledger: MessageLedger): HeaderBlock {
  // Exchange may add the headers of the MIME parts after a blank line.
  const [block] = text.trimStart().split(/\n\r?\n/, 1);
  return readHeaderBlock(splitParts(Buffer.from(block).toString("latin1"), ledger)[0]?.lines ?? [], null);
}

function fieldsFromProperties(message: Properties, everyone: Properties[]): Field[] {
  const sender = chooseAddress([message.text("senderSmtpAddress"), message.text("senderAddress")]);
  const senderName = message.text("senderName"), authorName = message.text("authorName") ?? senderName;
  const author = chooseAddress([
    message.text("authorSmtpAddress"),
    message.text("authorAddress"),
    authorName === senderName ? sender : null,
  ]);
  const recipients = Map.groupBy(everyone, (one) => (one.integer("recipientType") ?? 1) & 3);
  const date = message.time("submitTime") ?? message.time("deliveryTime") ?? message.time("creationTime");
  const fields = [
    ["From", mailbox(authorName, author)],
    ["Sender", isInternet(sender) && sender !== author ? mailbox(senderName, sender) : null],
    ["Reply-To", readReplyRecipients(message).map(({ name, address }) => mailbox(name, address)).join(", ")],
    ...RECIPIENT_FIELDS.map((name, index) => [name, recipients.get(index + 1)?.map(recipientMailbox).join(", ")]),
    ["Subject", message.text("subject")],
    ["Date", date?.toUTCString().replace("GMT", "+0000")],
    ["Message-ID", message.text("messageId")],
    ["In-Reply-To", message.text("inReplyTo")],
    ["References", message.text("references")],
  ];
  return fields.flatMap(([name, value]) => name && value ? [{ name, value }] : []);
}

/** Exchange names its own users by X.500 paths, which say nothing of a domain. */
function isInternet(address: string | null): boolean {
  return address !== null && address.includes("@") && address[0] !== "/";
}

function chooseAddress(candidates: (string | null)[]): string | null {
  return candidates.find(isInternet) ?? candidates.find(Boolean) ?? null;
}

function recipientMailbox(recipient: Properties): string {
  const address = chooseAddress([recipient.text("smtpAddress"), recipient.text("address")]);
  return mailbox(recipient.text("displayName"), address);
}

function mailbox(name: string | null, address: string | null): string {
  if ((name?.length ?? 0) + (address?.length ?? 0) > HARD_LIMITS.header_bytes) exceedHeaderBytes();
  const phrase = name && name !== address ? `"${name.replace(/["\\]/g, "\\$&")}"` : "";
  if (!address) return phrase;
  // A path may end like an address, and must not be read as one.
  const written = isInternet(address) ? address : address.replaceAll("@", "%40");
  return `${phrase} <${written.replace(/[<>]/g, "")}>`.trimStart();
}

function exceedHeaderBytes(): never {
  throw new RefusedMessage({ kind: "limit", limit: "header_bytes" });
}
