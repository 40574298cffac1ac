import type { Address } from "../schema.ts";
import type { HeaderBlock } from "./header_block.ts";

/** What the headers say about a message. Domains are in lower case and `xn--` form. */
export interface Envelope {
  headers: HeaderBlock;
  subject: string;
  date: Date | null;
  messageId: string | null;
  mailer: string | null;
  /** The first mailbox of the first From header. */
  from: Address;
  /** Every mailbox of every From header. */
  authors: Address[];
  sender: Address;
  replyTo: Address[];
  /** Null when absent or empty (`<>`). */
  returnPath: string | null;
  to: Address[];
  cc: Address[];
}

/** A part that is not body text, with its transfer encoding removed. */
export interface MessageFile {
  filename: string | null;
  contentType: string;
  charset: string | null;
  /** It stood unencoded in a message that came as text. */
  isText?: boolean;
  inline: boolean;
  bytes: Uint8Array;
  /** As written, usually between angle brackets. The HTML shows the part by this name (RFC 2392). */
  contentId?: string | null;
  /** A signed envelope, whose content has joined the message. */
  isOpened?: boolean;
  /** Only named here, as a cloud file or one that the mail client had not downloaded: `bytes` is empty. */
  isElsewhere?: boolean;
}

export interface Message extends Envelope {
  /** The plain-text body parts, decoded. */
  texts: string[];
  /** The HTML body parts, decoded. */
  htmls: string[];
  files: MessageFile[];
  /** The structural headers that some part states twice with different values. */
  conflictingHeaders: string[];
  /** The messages that follow it, when the file is an mbox. */
  later?: Uint8Array[];
  /** Rebuilt from a forward's text, so a header that it lacks is unknown rather than absent. */
  isRebuilt?: boolean;
}
