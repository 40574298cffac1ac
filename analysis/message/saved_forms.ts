// deno-lint-ignore-file no-control-regex -- file signatures hold control bytes
/** Undoes what editors, mail clients and exports add around a message. */
import { Buffer } from "node:buffer";
import type { Omissions } from "../common/mod.ts";
import { RefusedMessage } from "../refusal.ts";
import { byteString, utf16Mark } from "../bytes/mod.ts";
import { replaceText } from "./replace_text.ts";

/** Room for a title, a banner or an mbox line. Further down, header-like lines are more likely prose. */
const MAX_PREAMBLE_LINES = 12;
/** Enough to see the line ends of any header block. */
const SAMPLE_LENGTH = 4096;
const CR = 0x0d, LF = 0x0a;

const FIELD_START = /[!-9;-~]{1,200}[ \t]{0,8}:/y;
const STANDARD_FIELD = new RegExp(
  "^(?:from|sender|reply-to|to|cc|bcc|subject|date|message-id|in-reply-to|references|comments|keywords|received|" +
    "return-path|resent-(?:date|from|sender|to|cc|bcc|message-id)|content-type|mime-version)[ \\t]{0,8}:",
  "im",
);
/** With a header field after it: prose that only looks like a separator stays in its message. */
const MBOX_SEPARATOR =
  /\n\r?\nFrom \S{1,254} {1,4}[A-Z][a-z]{2} [A-Z][a-z]{2} [ \d]\d \d\d:[^\n]{0,80}\n(?=[\w-]{1,80}: )/g;
const MAX_MAILBOX_MESSAGES = 50;
const LONG_MAILBOX = {
  en: `The mailbox's messages past the first ${MAX_MAILBOX_MESSAGES} were not analysed apart: use the triage command`,
  fr:
    `Les messages de la boîte au-delà des ${MAX_MAILBOX_MESSAGES} premiers n'ont pas été analysés à part : utilisez la commande triage`,
};

const OTHER_FORMATS: readonly [name: string, start: RegExp][] = [
  ["PDF", /^%PDF-/],
  ["ZIP", /^PK[\x03\x05][\x04\x06]/],
  ["gzip", /^\x1f\x8b/],
  ["RAR", /^Rar!/],
  ["7z", /^7z\xbc\xaf/],
  ["PNG", /^\x89PNG/],
  ["JPEG", /^\xff\xd8\xff/],
  ["GIF", /^GIF8[79]a/],
  ["Outlook PST", /^!BDN/],
  ["RTF", /^\{\\rtf/],
  ["HTML", /^\s*<(?:!doctype html|html|head|body)[\s>]/i],
  ["XML", /^\s*<\?xml/],
  ["JSON", /^\s*(?:\[\s*)?\{\s*"/],
];

/** The messages inside a saved file, one character a byte: one, unless it is an mbox. Refuses a file that holds none. */
export function unwrapSavedFile(file: Uint8Array, omissions: Omissions): [string, ...string[]] {
  let text = byteString(fromUtf16(file) ?? file);
  while (text.startsWith("\xef\xbb\xbf")) text = text.slice(3);
  const sample = text.slice(0, SAMPLE_LENGTH);
  const otherFormat = OTHER_FORMATS.find(([, start]) => start.test(sample));
  if (otherFormat) throw new RefusedMessage({ kind: "not_mail", looksLike: otherFormat[0] });

  text = restoreLineEnds(withoutEmlxWrapper(text));
  const start = findHeaders(text);
  if (start < 0) throw new RefusedMessage({ kind: "not_mail", looksLike: null });
  if (!/^From /m.test(text.slice(0, start))) return [text.slice(start)];
  const [first, ...later] = splitMailbox(text.slice(start), omissions).map((each) =>
    replaceText(each, "\n>From ", "\nFrom ")
  );
  return [first, ...later];
}

function splitMailbox(text: string, omissions: Omissions): string[] {
  const messages: string[] = [];
  let start = 0;
  for (const { 0: separator, index } of text.matchAll(MBOX_SEPARATOR)) {
    if (messages.length + 1 === MAX_MAILBOX_MESSAGES) {
      omissions.add({ what: LONG_MAILBOX });
      break;
    }
    messages.push(text.slice(start, index + 1));
    start = index + separator.length;
  }
  return [...messages, text.slice(start)];
}

function fromUtf16(file: Uint8Array): Uint8Array | null {
  // Without a mark, ASCII in UTF-16 shows as every other byte being zero.
  const zeroAt = (offset: number) => file.length >= 8 && [0, 2, 4, 6].every((i) => file[i + offset] === 0);
  const flavour = utf16Mark(file) ?? (zeroAt(0) === zeroAt(1) ? null : zeroAt(1) ? "utf-16le" : "utf-16be");
  return flavour && Buffer.from(new TextDecoder(flavour).decode(file));
}

/** Apple Mail writes a byte count, the message, then a property list. */
function withoutEmlxWrapper(text: string): string {
  const count = /^\d{1,10} {0,16}(?:\r\n?|\n)/.exec(text);
  if (!count) return text;
  // The count is not used: it goes wrong as soon as line ends are converted.
  const plist = text.lastIndexOf("<?xml");
  const hasPlist = plist > 0 && text.includes("<plist", plist) && text.trimEnd().endsWith("</plist>");
  return text.slice(count[0].length, hasPlist ? plist : undefined);
}

/** CRLF and LF are both read as they are. CR alone, and CRLF converted twice, are not. */
function restoreLineEnds(text: string): string {
  const sample = text.slice(0, SAMPLE_LENGTH);
  const firstLf = sample.indexOf("\n");
  if (firstLf > 1 && sample.startsWith("\r\r", firstLf - 2)) return replaceText(text, "\r\r\n", "\r\n");
  const bareCrs = sample.match(/\r(?!\n)/g)?.length ?? 0;
  if (bareCrs === 0 || bareCrs < (sample.match(/\n/g)?.length ?? 0)) return text;
  return fromBareCr(text);
}

function fromBareCr(text: string): string {
  const out = new Uint8Array(2 * text.length);
  let size = 0;
  for (let at = 0; at < text.length; at++) {
    const code = out[size++] = text.charCodeAt(at);
    if (code === CR && text.charCodeAt(at + 1) !== LF) out[size++] = LF;
  }
  return byteString(out.subarray(0, size));
}

/** The offset of the first block of fields that holds a standard one, or -1. */
function findHeaders(text: string): number {
  const nonBlank = /\S/g;
  const blankLine = /\n\r?\n/g;
  for (let skipped = 0; skipped <= MAX_PREAMBLE_LINES; skipped++) {
    const start = nonBlank.exec(text)?.index;
    if (start === undefined) break;
    FIELD_START.lastIndex = blankLine.lastIndex = start;
    let end = text.indexOf("\n", start);
    if (FIELD_START.test(text)) {
      end = blankLine.exec(text)?.index ?? text.length;
      if (STANDARD_FIELD.test(text.slice(start, end))) return start;
    }
    if (end < 0) break;
    nonBlank.lastIndex = end;
  }
  return -1;
}
