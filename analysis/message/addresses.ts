import { parseAddressHeader } from "mailparser";
import { normalizeHost, type Omissions } from "../common/mod.ts";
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

/** Exchange's X.500 name for one of its users. Its spaces and parentheses would be read as address syntax. */
const DIRECTORY_PATH = /<\/o=[^<>]*>|^\/o=[^<>,]*$/gi;
/** What is routed by its domain is an address, however its local part looks. */
const ROUTABLE = /^[^\s()]+@[^\s()/]+$/;
/** Holds the place of a path for the parser, so that its name does not join the next mailbox. */
const PATH_STAND_IN = "directory-path@invalid";

interface Mailbox {
  name: string;
  address: string;
}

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
  const isOfSender = key !== "to" && key !== "cc";
  if (room < 0 || mailboxes.length > MAX_MAILBOXES) {
    omissions.add({
      what: {
        en: `Header "${key}": addresses past the first ${MAX_MAILBOXES} or past 64 KiB`,
        fr: `En-tête « ${key} » : adresses au-delà des ${MAX_MAILBOXES} premières ou de 64 Kio`,
      },
      excessive: isOfSender,
    });
  }
  if (mailboxes.some(({ name, address }) => name.length > MAX_NAME_LENGTH || address.length > MAX_ADDRESS_LENGTH)) {
    omissions.add({
      what: {
        en: `Header "${key}": a name past ${MAX_NAME_LENGTH} characters, or an address past ${MAX_ADDRESS_LENGTH}`,
        fr:
          `En-tête « ${key} » : un nom au-delà de ${MAX_NAME_LENGTH} caractères, ou une adresse au-delà de ${MAX_ADDRESS_LENGTH}`,
      },
      excessive: isOfSender,
    });
  }
  return mailboxes.slice(0, MAX_MAILBOXES).map(({ name, address }) => toAddress(name, address));
}

function parseMailboxes(text: string): Mailbox[] {
  const plain = text.length < MAX_NAME_LENGTH && PLAIN_MAILBOX.exec(text);
  if (plain) return [{ name: plain[1] ?? plain[2] ?? "", address: plain[3] ?? plain[4] }];
  const withoutPaths = text.replace(DIRECTORY_PATH, (path) => ROUTABLE.test(path) ? path : `<${PATH_STAND_IN}>`);
  const mailboxes: Mailbox[] = [];
  // An unquoted comma ("Joe Foo, PhD <…>") splits a name: its pieces wait for the address.
  let pieces: string[] = [];
  for (const { name, address } of parseAddressHeader(withoutPaths, { flatten: true, decodePunycode: false }).value) {
    if (name) pieces.push(name);
    if (!address) continue;
    mailboxes.push({ name: pieces.join(", "), address: address === PATH_STAND_IN ? "" : address });
    pieces = [];
  }
  if (pieces.length && !mailboxes.length) mailboxes.push({ name: pieces.join(", "), address: "" });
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
