import { parseAddressHeader } from "mailparser";
import { normalizeHost } from "../common/domains.ts";
import type { Omissions } from "../common/omissions.ts";
import type { Address } from "../schema.ts";
import type { HeaderBlock } from "./header_block.ts";
import { displayText } from "./header_text.ts";

/** Mailboxes listed for one header name. */
export const MAX_MAILBOXES = 500;
/** Text parsed for one header name: room for `MAX_MAILBOXES` with their names. */
const MAX_ADDRESS_TEXT = 64 * 1024;
const MAX_NAME_LENGTH = 256;
/** RFC 5321 §4.5.3.1: 64 + 1 + 255. */
const MAX_ADDRESS_LENGTH = 320;

/** One mailbox with nothing to decode or repair, as most are. It spares them the general parser. */
const PLAIN_MAILBOX = /^(?:(?:"([\w .-]*)"|([\w .-]*?)) ?<([\w.+=-]+@[\w.-]+)>|([\w.+-]+@[\w.-]+))$/;

export const NO_ADDRESS: Address = { name: null, address: null };

/** The mailboxes of every field named `key`, with groups opened. */
export function readMailboxes(headers: HeaderBlock, key: string, omissions: Omissions): Address[] {
  if (!headers.has(key)) return [];
  let room = MAX_ADDRESS_TEXT;
  const mailboxes = headers.all(key).flatMap(({ value }) => {
    const text = value.slice(0, Math.max(0, room));
    room -= value.length + 1;
    return text ? parseMailboxes(text) : [];
  });
  if (room < 0 || mailboxes.length > MAX_MAILBOXES) {
    omissions.add({
      what: {
        en: `Header "${key}": addresses past the first ${MAX_MAILBOXES} or past 64 KiB`,
        fr: `En-tête « ${key} » : adresses au-delà des ${MAX_MAILBOXES} premières ou de 64 Kio`,
      },
      excessive: key !== "to" && key !== "cc",
    });
  }
  return mailboxes.slice(0, MAX_MAILBOXES);
}

function parseMailboxes(text: string): Address[] {
  const plain = text.length < MAX_NAME_LENGTH && PLAIN_MAILBOX.exec(text);
  if (plain) return [toAddress(plain[1] ?? plain[2] ?? "", plain[3] ?? plain[4])];
  const mailboxes: Address[] = [];
  // An unquoted comma ("Joe Foo, PhD <…>") splits a name: its pieces wait for the address.
  let pieces: string[] = [];
  for (const { name, address } of parseAddressHeader(text, { flatten: true, decodePunycode: false }).value) {
    if (name) pieces.push(name);
    if (!address) continue;
    mailboxes.push(toAddress(pieces.join(", "), address));
    pieces = [];
  }
  if (pieces.length && !mailboxes.length) mailboxes.push(toAddress(pieces.join(", "), ""));
  return mailboxes;
}

/** The wire form of a mailbox: bounded, on one line, with its domain in lower case and `xn--` form. */
export function toAddress(name: string, address: string): Address {
  const at = address.lastIndexOf("@");
  const normalized = at < 0 ? address : address.slice(0, at + 1) + normalizeHost(address.slice(at + 1));
  // A long local part must not push the domain out of sight.
  const bounded = normalized.length > MAX_ADDRESS_LENGTH && at > 64
    ? `${normalized.slice(0, 63)}…${normalized.slice(at)}`
    : normalized;
  return {
    name: displayText(name.replace(/ {2,}/g, " "), MAX_NAME_LENGTH) || null,
    address: displayText(bounded, MAX_ADDRESS_LENGTH) || null,
  };
}
