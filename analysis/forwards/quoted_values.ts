/** Turns quoted header lines, written for people, into header fields. */
import { anyOf, foldText, inAllLanguages, inEachLanguage } from "../language/mod.ts";
import type { QuotedBlock } from "./quoted_block.ts";

const MAX_AUTHOR_LENGTH = 1000;
const MAX_DATE_LENGTH = 200;

const ADDRESS = String.raw`[^\s<>\[\]()",;:@]{1,64}@[^\s<>\[\]()",;:@]{1,253}`;
/** What is left of a linked address in plain text: `a@b.example<mailto:a@b.example>`. */
const LINK_RESIDUE = new RegExp(String.raw`(@[^\s<>]{1,253}) ?<mailto:[^<>]{1,400}>`, "g");
const OUTLOOK_BRACKETS = /\[mailto:([^\]\s]{1,320})\]/gi;
const LAST_ADDRESS = new RegExp(String.raw`(?:<\s*(${ADDRESS})\s*>?|(?<!\S)(${ADDRESS}))[\s*]*$`);
const ON_BEHALF = new RegExp(
  String.raw`(?<=@\S{1,253})\s[\s*]{0,3}${anyOf(inAllLanguages("onBehalf"))}[\s*]{1,3}`,
  "i",
);

const MONTHS = inEachLanguage("months");
const TIME = /(\d\d?)[:h](\d\d)(?::(\d\d))?(?:\s?([ap])\.?\s?m\b\.?)?/;
const ZONE = /(?:(?:utc|gmt)\s?)?[+-]\d[\d:]{0,4}|\b[a-z]{1,3}[tz]\b|\butc\b/;

interface Field {
  name: string;
  value: string;
}

/** `zone` is that of the forward's own date, since a mail program writes the original's in its user's zone. */
export function toHeaderFields(fields: QuotedBlock["fields"], { zone }: { zone: string }): Field[] {
  const listed = (name: string, value: string | undefined) => value ? [{ name, value }] : [];
  const mailboxes = (text: string | undefined) => text && withoutResidue(text).replaceAll(";", ",");
  return [
    ...authorFields(fields.get("author") ?? ""),
    ...listed("Reply-To", mailboxes(fields.get("replyTo"))),
    ...listed("To", mailboxes(fields.get("to"))),
    ...listed("Cc", mailboxes(fields.get("cc"))),
    ...listed("Subject", fields.get("subject")?.replace(/^\*(.*)\*$/, "$1")),
    ...listed("Date", readDate(fields.get("date") ?? "", zone)),
  ];
}

function withoutResidue(text: string): string {
  return text.replace(LINK_RESIDUE, "$1").replace(OUTLOOK_BRACKETS, "<$1>").replace(/<\s+/g, "<");
}

function authorFields(line: string): Field[] {
  if (!line) return [];
  const [first, second] = withoutResidue(line.slice(0, MAX_AUTHOR_LENGTH)).split(ON_BEHALF, 2).map(readMailbox);
  if (!second) return [{ name: "From", value: writeMailbox(first) }];
  return [
    { name: "From", value: writeMailbox({ name: second.name, address: second.address || first.address }) },
    { name: "Sender", value: writeMailbox(first) },
  ];
}

/** The name is not quoted here, and may itself look like an address: the last one is the real one. */
function readMailbox(text: string): { name: string; address: string } {
  const found = LAST_ADDRESS.exec(text);
  const name = text.slice(0, found?.index).trim().replace(/^["'*](.*)["'*]$/, "$1");
  return { name, address: found?.[1] ?? found?.[2] ?? "" };
}

function writeMailbox({ name, address }: { name: string; address: string }): string {
  return `"${name.replace(/["\\]/g, "\\$&")}"${address && ` <${address}>`}`;
}

/** A date with its month in letters. In figures alone, the order of day and month is unknown. */
function readDate(written: string, zone: string): string | undefined {
  const text = foldText(written.slice(0, MAX_DATE_LENGTH)), time = TIME.exec(text);
  if (!time) return undefined;
  const before = text.slice(0, time.index), after = text.slice(time.index + time[0].length);
  // The last, since the French for Tuesday is also "mar".
  const month = (before.match(/[a-z]{3,}/g) ?? []).map(monthOf).findLast((number) => number > 0);
  const year = /\d{4}/.exec(before)?.[0], day = /(?<!\d)\d\d?(?!\d)/.exec(before)?.[0];
  if (!month || !year || !day) return undefined;
  const [, hour, minute, second = "00", half] = time;
  return `${year}-${month}-${day} ${hour}:${minute}:${second}${half ? ` ${half}m` : ""} ${
    ZONE.exec(after)?.[0] ?? zone
  }`;
}

/** From 1, or 0 for any other word. */
function monthOf(word: string): number {
  return MONTHS.map((starts) => starts.findIndex((start) => word.startsWith(start)) + 1).find(Boolean) ?? 0;
}
