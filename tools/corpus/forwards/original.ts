import { createHash } from "node:crypto";
import { Budget, Omissions } from "../../../analysis/common/mod.ts";
import { type Message, parseMessage } from "../../../analysis/message/mod.ts";
import type { Mailbox, Original } from "./types.ts";

const UNDATED = new Date("2026-11-10T09:14:05Z");
/** No client quotes a head, a script or the document's own frame. */
const DROPPED = /<(script|title)\b[^]*?<\/\1\s*>|<\/?(?:!doctype|html|head|body|meta|link|base)\b[^>]*>/gi;

function mailbox({ name, address }: Message["from"]): Mailbox {
  return { name: name ?? "", address: address ?? "" };
}

function mailboxes(all: Message["to"]): Mailbox[] {
  return all.map(mailbox).filter(({ address }) => address);
}

export function readOriginal(bytes: Uint8Array): Original {
  const message = parseMessage(bytes, { budget: new Budget(), omissions: new Omissions() });
  return {
    subject: message.subject,
    messageId: message.messageId && `<${message.messageId.replace(/[<>]|[^!-~]/g, "")}>`,
    files: message.files,
    from: mailbox(message.from),
    to: mailboxes(message.to),
    cc: mailboxes(message.cc),
    replyTo: mailboxes(message.replyTo),
    date: message.date ?? UNDATED,
    text: message.texts.join("\n"),
    html: message.htmls.length ? message.htmls.join("\n").replace(DROPPED, "") : null,
    isFromList: message.headers.has("list-post") || message.headers.has("mailing-list"),
    digest: createHash("sha256").update(bytes).digest(),
  };
}
