/** Finds the header lines that a mail program writes above a message that it forwards as text. */
import { anyOf, inAllLanguages, isAttributionLine, QUOTE_MARKS } from "../language/mod.ts";

/** A note and a signature come nowhere near it. */
const MAX_NOTE_LINES = 500;
/** Room for a long list of recipients, wrapped or not. */
const MAX_BLOCK_LINES = 200;
const MAX_LINE_LENGTH = 20_000;
const MAX_BANNER_LENGTH = 200;
/** A line at least this long may have been wrapped. */
const MIN_WRAPPED_LENGTH = 55;

const FIELDS = ["author", "date", "to", "cc", "replyTo", "subject", "otherHeaders"] as const;
export type QuotedField = typeof FIELDS[number];

const FIELD_BY_NAME = new Map(FIELDS.flatMap((field) => inAllLanguages(field).map((name) => [name, field] as const)));
/** Gmail writes bold as `*From:*`. */
const NAMED_LINE = /^[\s*]{0,12}([\p{L}][\p{L}() -]{0,24}?)[\s*]{0,3}:\*?\s*/u;
const BANNER_WORDS = anyOf(inAllLanguages("banner"));
const BANNER = new RegExp(`^\\s*(?:-{2,40}\\s*${BANNER_WORDS}.*--|[\\p{L} ]{0,15}${BANNER_WORDS}\\s?:)\\s*$`, "iu");

interface Line {
  /** Without its `>` marks. */
  text: string;
  start: number;
  end: number;
  isMarked: boolean;
}

export interface QuotedBlock {
  /** Its range in the text, the banner included. */
  start: number;
  end: number;
  fields: Map<QuotedField, string>;
  hasBanner: boolean;
  /** Whether `>` marks stand before its first line, and before its last. */
  opensMarked: boolean;
  endsMarked: boolean;
}

/** The first block of a text, unless a reply's history starts before it. `isWrapped` is true for plain text. */
export function findQuotedBlock(text: string, { isWrapped }: { isWrapped: boolean }): QuotedBlock | null {
  const lines = firstLines(text);
  for (const [at, line] of lines.slice(0, MAX_NOTE_LINES).entries()) {
    if (isAttributionLine(line.text)) return null;
    const hasBanner = line.text.length <= MAX_BANNER_LENGTH && BANNER.test(line.text);
    if (!hasBanner && !fieldOf(line)) continue;
    const from = hasBanner ? at + 1 : at;
    const { fields, last = line } = readFields(lines.slice(from, from + MAX_BLOCK_LINES), isWrapped);
    if (!hasBanner && fields.size < 2 && !fields.get("author")?.includes("@")) continue;
    return {
      start: line.start,
      end: last.end,
      fields,
      hasBanner,
      opensMarked: line.isMarked,
      endsMarked: last.isMarked,
    };
  }
  return null;
}

function firstLines(text: string): Line[] {
  let start = 0;
  return text.split("\n", MAX_NOTE_LINES + MAX_BLOCK_LINES).map((written) => {
    const bare = written.replace(QUOTE_MARKS, ""), end = start + written.length;
    const line = { text: bare.slice(0, MAX_LINE_LENGTH), start, end, isMarked: bare.length < written.length };
    start = end + 1;
    return line;
  });
}

function fieldOf(line: Line | undefined): { field: QuotedField; value: string } | null {
  const named = line && NAMED_LINE.exec(line.text), field = named && FIELD_BY_NAME.get(named[1].toLowerCase());
  return field ? { field, value: line.text.slice(named[0].length).trim() } : null;
}

function isBlank(line: Line | undefined): boolean {
  return !line?.text.trim();
}

function readFields(lines: Line[], isWrapped: boolean): { fields: QuotedBlock["fields"]; last?: Line } {
  const fields: QuotedBlock["fields"] = new Map();
  // A field that comes again starts the body.
  const isNewField = (line: Line | undefined) => {
    const field = fieldOf(line)?.field;
    return field !== undefined && (!fields.has(field) || field === "otherHeaders");
  };
  let current: QuotedField | undefined, last: Line | undefined, isTable = false;
  for (const [at, line] of lines.entries()) {
    if (isNewField(line)) {
      const { field, value } = fieldOf(line)!;
      isTable ||= !fields.size && !value;
      fields.set(current = field, value);
    } else if (isBlank(line)) {
      // Blank lines may follow a banner, or stand between all the lines.
      if (!isNewField(lines.slice(at + 1, at + 4).find((next) => !isBlank(next)))) break;
      continue;
    } else if (!current) break;
    else if (isTable && !fields.get(current)) fields.set(current, line.text.trim());
    else if (NAMED_LINE.test(line.text) && isNewField(lines[at + 1]) && !runsOn(last!, line)) current = "otherHeaders";
    else if (isWrapped && (runsOn(last!, line) || isNewField(lines[at + 1])) && endsSoon(lines.slice(at), isNewField)) {
      fields.set(current, `${fields.get(current) ?? ""} ${line.text.trim()}`);
    } else break;
    last = line;
  }
  return { fields, last };
}

function runsOn({ text }: Line, next: Line): boolean {
  return text.length >= MIN_WRAPPED_LENGTH || /[,;<]$/.test(text.trimEnd()) || /^<[^\s@/]+@/.test(next.text);
}

/** A wrapped value ends at the next field or at a blank line. Addresses may take many lines, and anything else few. */
function endsSoon(lines: Line[], isNewField: (line: Line) => boolean): boolean {
  const end = lines.findIndex((line) => isBlank(line) || isNewField(line));
  return end >= 0 && lines.slice(0, end).filter(({ text }) => !text.includes("@")).length <= 3;
}
