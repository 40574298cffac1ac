import { Buffer } from "node:buffer";
import { findTextLinks } from "../../links/mod.ts";
import { decodeText } from "../../message/charsets.ts";
import { decodeBase64, decodeTransfer } from "../../message/transfer_encodings.ts";
import type { Inspector } from "../inspection.ts";
import { ENTRIES } from "../limits.ts";

const PROPERTY = /^(SUMMARY|DESCRIPTION|LOCATION|COMMENT|URL|X-ALT-DESC|ATTACH)([;:][^\r\n]*)/gim;
const FILE_NAME = /;(?:X-(?:[A-Z]{1,16}-)?)?FILENAME=(?:"([^"]*)|([^;]*))/i;
const BACKSLASH = 0x5c;
const ESCAPES = new Map(["n\n", "N\n", ",,", ";;", "\\\\"].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));

export const inspectCalendar: Inspector = (bytes, inspection) => {
  const calendar = decodeText(bytes, null).replace(/\r?\n[ \t]/g, "");
  // Each occurrence of a repeating event says the same again.
  const seen = new Set<string>();
  for (const [line, property, rest] of calendar.matchAll(PROPERTY)) {
    if (seen.has(line)) continue;
    seen.add(line);
    if (!inspection.budget.take(ENTRIES)) return;
    const name = property.toUpperCase();
    const { parameters, value } = splitProperty(rest);
    if (name === "ATTACH" && /ENCODING="?B/i.test(parameters)) {
      const [, quoted, bare] = FILE_NAME.exec(parameters) ?? [];
      const content = decodeBase64(value);
      if (!inspection.member({ name: quoted ?? bare ?? null, size: content.length, read: () => content })) return;
    } else if (name === "ATTACH" || name === "URL") {
      if (/^(?!cid:)(?:[a-z][a-z\d+.-]+:|\\\\)/i.test(value)) {
        inspection.link({ raw: value.replace(/\\([,;])/g, "$1"), source: "href" });
      }
    } else if (name === "X-ALT-DESC") inspection.part(Buffer.from(`<html>${unescapeText(value)}`));
    else {
      const text = unescapeText(
        /QUOTED-PRINTABLE/i.test(parameters) ? decodeText(decodeTransfer(value, "quoted-printable"), null) : value,
      );
      inspection.text(text);
      for (const link of findTextLinks(text)) inspection.link(link);
    }
  }
};

/** At the first colon outside quotes. */
function splitProperty(rest: string): { parameters: string; value: string } {
  let at = 0;
  for (let isQuoted = false; at < rest.length && (isQuoted || rest[at] !== ":"); at++) {
    if (rest[at] === '"') isQuoted = !isQuoted;
  }
  return { parameters: rest.slice(0, at), value: rest.slice(at + 1).trim() };
}

/** In place: a replacement would hold every match at once, and there may be millions. */
function unescapeText(value: string): string {
  const bytes = Buffer.from(value);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const escaped = bytes[at] === BACKSLASH ? ESCAPES.get(bytes[at + 1]) : undefined;
    bytes[length++] = escaped ?? bytes[at];
    if (escaped) at++;
  }
  return bytes.toString("utf8", 0, length);
}
