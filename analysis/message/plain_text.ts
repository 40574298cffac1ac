/** A plain-text body part, and the files pasted into it. */
import libmime from "libmime";
import type { Budget, Limit } from "../common/mod.ts";
import { HARD_LIMITS } from "../refusal.ts";
import { decodeText, stringBytes } from "../bytes/mod.ts";
import { strayLines } from "./header_text.ts";
import { admit, type MessageLedger, PARTS } from "./limits.ts";
import type { MimePart } from "./mime_parts.ts";
import { toLf } from "./replace_text.ts";
import { findUuencoded } from "./transfer_encodings.ts";
import type { Message } from "./types.ts";

/** libmime keeps several strings for each line. Past this, text is read with its lines as they were sent. */
const FLOWED_LINES: Limit = {
  amount: 500_000,
  honest: 250_000,
  name: { en: "500,000 lines of flowed text to rejoin", fr: "500 000 lignes de texte à recomposer" },
};

const TOO_MANY_FILES = {
  en: `Uuencoded files past the first ${HARD_LIMITS.mime_parts} attachments`,
  fr: `Fichiers uuencodés au-delà des ${HARD_LIMITS.mime_parts} premières pièces jointes`,
};

export function addPlainText(
  message: Message,
  { part, bytes, ledger }: { part: MimePart; bytes: Uint8Array; ledger: MessageLedger },
): void {
  // Without the blank line after the headers, the text sits among them.
  const stray = part.body.trim() ? "" : strayLines(part.lines).join("\n");
  let text = toLf(decodeText(stray ? stringBytes(stray) : bytes, part.charset));
  if (text.includes("begin ")) addUuencoded(message, { text, ledger });
  if (part.flowed && takeLines(text, ledger.budget)) text = libmime.decodeFlowed(text, part.flowed.delSp);
  if (text) message.texts.push(text);
}

function addUuencoded({ files }: Message, { text, ledger }: { text: string; ledger: MessageLedger }): void {
  for (const { name, bytes } of findUuencoded(text)) {
    if (files.length >= HARD_LIMITS.mime_parts) return ledger.omissions.add({ what: TOO_MANY_FILES, excessive: true });
    if (!admit(ledger, PARTS)) return;
    files.push({ filename: name, contentType: "application/octet-stream", charset: null, inline: false, bytes });
  }
}

function takeLines(text: string, budget: Budget): boolean {
  let lines = 0;
  for (let at = -1; lines <= FLOWED_LINES.amount && (at = text.indexOf("\n", at + 1)) >= 0;) lines++;
  return budget.take(FLOWED_LINES, lines);
}
