import { Buffer } from "node:buffer";
import { type Limit, mapKey } from "../../common/mod.ts";
import { findTextLinks } from "../../links/mod.ts";
import { decodeText } from "../../bytes/mod.ts";
import { decodeBase64, decodeTransfer } from "../../message/mod.ts";
import type { Inspection, Inspector } from "../inspection.ts";

/** Distinct ones that are read. An invitation has a handful, and years of a diary some thousands. */
const PROPERTIES: Limit = {
  amount: 40_000,
  honest: 20_000,
  name: { en: "40,000 calendar properties", fr: "40 000 propriétés de calendrier" },
};

const PROPERTY = /^([A-Z][A-Z\d-]{0,80})([;:][^\r\n]*)/gim;
const PROSE = /^(?:SUMMARY|DESCRIPTION|LOCATION|COMMENT)$/;
/** Ids, and where a time zone is defined: a client shows none of them. */
const UNSHOWN = /^(?:UID|PRODID|TZID|TZURL|RELATED-TO)$/;
const FILE_NAME = /;(?:X-(?:[A-Z]{1,16}-)?)?FILENAME=(?:"([^"]*)|([^;]*))/i;
const [TAB, LF, CR, SPACE, BACKSLASH] = [0x09, 0x0a, 0x0d, 0x20, 0x5c];
const ESCAPES = new Map(["n\n", "N\n", ",,", ";;", "\\\\"].map((pair) => [pair.charCodeAt(0), pair.charCodeAt(1)]));

export const inspectCalendar: Inspector = (bytes, inspection) => {
  const calendar = unfold(decodeText(bytes, null));
  // Each occurrence of a repeating event says the same again.
  const seen = new Set<string>();
  for (const [line, property, rest] of calendar.matchAll(PROPERTY)) {
    const name = property.toUpperCase();
    const read = readerOf(name, rest);
    if (!read) continue;
    const key = mapKey(line);
    if (seen.has(key)) continue;
    seen.add(key);
    if (!inspection.budget.take(PROPERTIES)) return;
    read(splitProperty(rest), inspection);
  }
};

interface Property {
  parameters: string;
  value: string;
}

type Reader = (property: Property, inspection: Inspection) => void;

function readerOf(name: string, rest: string): Reader | null {
  if (PROSE.test(name)) return readProse;
  if (name === "ATTACH") return readAttachment;
  if (name === "URL" || name === "CONFERENCE") return readUri;
  if (name === "X-ALT-DESC" || name === "STYLED-DESCRIPTION") return readHtml;
  // Each vendor has its own properties for the link that joins a meeting.
  return rest.includes("://") && !UNSHOWN.test(name) ? readLinks : null;
}

function readProse({ parameters, value }: Property, inspection: Inspection): void {
  const text = unescapeText(
    /QUOTED-PRINTABLE/i.test(parameters) ? decodeText(decodeTransfer(value, "quoted-printable"), null) : value,
  );
  inspection.text(text);
  for (const link of findTextLinks(text)) inspection.link(link);
  // Another form of the same text, which a client offers as a link (RFC 5545 §3.2.1).
  readUri({ parameters: "", value: /;ALTREP="(?!data:)([^"]*)/i.exec(parameters)?.[1] ?? "" }, inspection);
}

function readAttachment(property: Property, inspection: Inspection): void {
  if (!/ENCODING="?B/i.test(property.parameters)) return readUri(property, inspection);
  const [, quoted, bare] = FILE_NAME.exec(property.parameters) ?? [];
  const content = decodeBase64(property.value);
  inspection.member({ name: quoted ?? bare ?? null, size: content.length, read: () => content });
}

function readUri({ value }: Property, inspection: Inspection): void {
  // A network path keeps its backslashes.
  if (value.startsWith("\\\\")) inspection.link({ raw: value, source: "href" });
  else if (/^(?!cid:)[a-z][a-z\d+.-]+:/i.test(value)) inspection.link({ raw: unescapeText(value), source: "href" });
}

function readHtml({ value }: Property, inspection: Inspection): void {
  inspection.part(Buffer.from(`<html>${unescapeText(value)}`));
}

function readLinks({ value }: Property, inspection: Inspection): void {
  for (const link of findTextLinks(unescapeText(value))) inspection.link(link);
}

/** In place, like `unescapeText`. */
function unfold(calendar: string): string {
  const bytes = Buffer.from(calendar);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    if (bytes[at] !== LF || (bytes[at + 1] !== SPACE && bytes[at + 1] !== TAB)) bytes[length++] = bytes[at];
    else if (bytes[at++ - 1] === CR) length--;
  }
  return bytes.toString("utf8", 0, length);
}

/** At the first colon outside quotes. */
function splitProperty(rest: string): Property {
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
