import type { Message } from "../../../analysis/message/mod.ts";

export const LANGUAGES = ["en", "fr", "de", "es", "it", "pt", "nl"] as const;
export type Language = typeof LANGUAGES[number];

export interface Mailbox {
  name: string;
  address: string;
}

export interface Original extends Pick<Message, "subject" | "messageId" | "files"> {
  from: Mailbox;
  to: Mailbox[];
  cc: Mailbox[];
  replyTo: Mailbox[];
  date: Date;
  text: string;
  /** What a client keeps of the HTML body. */
  html: string | null;
  isFromList: boolean;
  /** Of the bytes: whatever varies between reports is drawn from it. */
  digest: Uint8Array;
}

export interface Draft {
  original: Original;
  lang: Language;
  note: string;
}

export interface MailClient {
  prefix(lang: Language): string;
  /** What it adds to the outer message, given the original's Message-ID. */
  headers(id: string | null): string[];
  text(draft: Draft): string;
  html(draft: Draft): string;
  isFlowed?: boolean;
}
