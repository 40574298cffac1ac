/** Writes the reports that staff send to an abuse mailbox, as their mail clients would. */
import { Buffer } from "node:buffer";
import { apple } from "./apple.ts";
import { gmail } from "./gmail.ts";
import { attachedMessage, deliver, filePart, multipart, textPart } from "./mime.ts";
import { readOriginal } from "./original.ts";
import { outlook, outlookClassic } from "./outlook.ts";
import { noteFor, reporterFor } from "./reporter.ts";
import { thunderbird } from "./thunderbird.ts";
import type { Language, MailClient } from "./types.ts";

export { type Language, LANGUAGES } from "./types.ts";

/** `outlook` is the new and the web client. */
const WRITERS = {
  outlook,
  "outlook-classic": outlookClassic,
  gmail,
  apple,
  thunderbird,
} satisfies Record<string, MailClient>;

export type Client = keyof typeof WRITERS;
export const CLIENTS = Object.keys(WRITERS) as Client[];
export const FORMATS = ["plain", "html"] as const;

export interface ForwardOptions {
  client: Client;
  lang: Language;
  format: typeof FORMATS[number];
  /** An address. By default the original's recipient, or an invented employee when that is nobody's colleague. */
  reporter?: string;
  /** What the reporter writes. By default it varies with the original, and is sometimes signed. */
  note?: string;
}

function prepare(bytes: Uint8Array, { client, lang, reporter: address, note }: Omit<ForwardOptions, "format">) {
  const original = readOriginal(bytes), reporter = reporterFor(original, address);
  const subject = `${WRITERS[client].prefix(lang)} ${original.subject}`;
  return { original, reporter, subject, lang, note: note ?? noteFor(original, { reporter, lang }) };
}

/** The same arguments give the same bytes. */
export function forward(original: Uint8Array, options: ForwardOptions): Uint8Array {
  const draft = prepare(original, options), client = WRITERS[options.client];
  const text = textPart("plain", client.text(draft), client.isFlowed);
  const body = options.format === "plain"
    ? text
    : multipart("alternative", [text, textPart("html", client.html(draft))]);
  const files = draft.original.files.map(filePart);
  const entity = files.length ? multipart("mixed", [body, ...files]) : body;
  return Buffer.from(deliver(entity, { ...draft, headers: client.headers(draft.original.messageId) }), "latin1");
}

/** A report that holds the original, untouched, as an attachment. */
export function attach(original: Uint8Array, options: Partial<ForwardOptions> = {}): Uint8Array {
  const { client = "outlook", lang = "en" } = options, draft = prepare(original, { ...options, client, lang });
  const entity = multipart("mixed", [textPart("plain", draft.note), attachedMessage(original)]);
  return Buffer.from(deliver(entity, { ...draft, headers: WRITERS[client].headers(null) }), "latin1");
}
