/** Who replies go to: a FlatEntryList (MS-OXCDATA §2.3.3), with the names in a property of their own. */
import type { Buffer } from "node:buffer";
import { MAX_MAILBOXES } from "../addresses.ts";
import { asBuffer } from "../../bytes/mod.ts";
import { decodeString } from "./code_pages.ts";
import { type Properties, UTF16_CODE_PAGE } from "./properties.ts";

const ONE_OFF = "812b1fa4bea310199d6e00dd010f5402", ADDRESS_BOOK = "dca740c8c042101ab4b908002b2fe182";
const IS_UNICODE = 0x80;
/** One more than are listed, so that the reader of the header says that there were more. */
const MAX_ENTRIES = MAX_MAILBOXES + 1;

interface Recipient {
  name: string | null;
  address: string | null;
}

export function readReplyRecipients(message: Properties): Recipient[] {
  const list = asBuffer(message.binary("replyRecipients") ?? new Uint8Array());
  const names = message.text("replyRecipientNames")?.split(";", MAX_ENTRIES).map((name) => name.trim()) ?? [];
  const count = list.length < 8 ? 0 : Math.min(list.readUInt32LE(0), MAX_ENTRIES);
  const recipients: Recipient[] = [];
  for (let at = 8; recipients.length < count && at + 4 <= list.length;) {
    const size = list.readUInt32LE(at);
    const { name, address } = readEntryId(list.subarray(at + 4, at + 4 + size), message.codePage);
    recipients.push({ name: name || names[recipients.length] || null, address: address || null });
    at += 4 + Math.ceil(size / 4) * 4;
  }
  return recipients;
}

/** An entry of another provider, such as a contact, holds no address. */
function readEntryId(id: Buffer, codePage: number | null): Partial<Recipient> {
  const provider = id.subarray(4, 20).toString("hex");
  if (provider === ADDRESS_BOOK) return { address: decodeString(id.subarray(28), null) };
  if (provider !== ONE_OFF) return {};
  const strings = decodeString(id.subarray(24), id[23] & IS_UNICODE ? UTF16_CODE_PAGE : codePage);
  const [name, , address] = strings.split("\0", 3);
  return { name, address };
}
