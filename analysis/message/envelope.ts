import { type Omissions, parseMailDate, truncate } from "../common/mod.ts";
import { NO_ADDRESS, readMailboxes } from "./addresses.ts";
import type { HeaderBlock } from "./header_block.ts";
import { decodeWords, displayText } from "./header_text.ts";
import type { Envelope } from "./types.ts";

/** A quarter of the header block, which keeps a response small. A cut ends in an ellipsis. */
const MAX_SUBJECT_LENGTH = 256 * 1024;
/** The length of a line (RFC 5322 §2.1.1). */
const MAX_VALUE_LENGTH = 998;

/** Reads the fields that describe a message. One that is missing or unreadable is null. */
export function readEnvelope(headers: HeaderBlock, omissions: Omissions): Envelope {
  const mailboxes = (key: string) => readMailboxes(headers, key, omissions);
  const authors = mailboxes("from");
  const shown = (key: string, maxLength: number) => {
    const value = headers.first(key) ?? "";
    if (value.length > maxLength) {
      omissions.add({
        what: {
          en: `Header "${key}": what is past ${maxLength} characters`,
          fr: `En-tête « ${key} » : ce qui dépasse ${maxLength} caractères`,
        },
        excessive: true,
      });
    }
    return displayText(decodeWords(truncate(value, maxLength)), maxLength);
  };
  return {
    headers,
    subject: shown("subject", MAX_SUBJECT_LENGTH),
    date: parseMailDate(headers.first("date") ?? ""),
    messageId: readMessageId(shown("message-id", MAX_VALUE_LENGTH)),
    mailer: shown(headers.has("x-mailer") ? "x-mailer" : "user-agent", MAX_VALUE_LENGTH) || null,
    from: authors[0] ?? NO_ADDRESS,
    authors,
    sender: mailboxes("sender")[0] ?? NO_ADDRESS,
    replyTo: mailboxes("reply-to"),
    // The top field is the receiver's: an empty one there is not replaced by a lower one.
    returnPath: /^<\s*>$/.test(headers.first("return-path") ?? "")
      ? null
      : mailboxes("return-path")[0]?.address ?? null,
    to: mailboxes("to"),
    cc: mailboxes("cc"),
  };
}

function readMessageId(text: string): string | null {
  const start = text.indexOf("<"), end = text.indexOf(">", start);
  return start >= 0 && end > start ? text.slice(start, end + 1) : text || null;
}
