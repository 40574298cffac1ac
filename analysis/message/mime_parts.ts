/**
 * Drives mailparser's splitter without its streams. The streams visit every byte in JavaScript and yield to the event
 * loop, where no deadline can stop them. Here it is handed only header blocks and lines that could be boundaries.
 */
import { Buffer, isUtf8 } from "node:buffer";
import { HARD_LIMITS, type HardLimit, RefusedMessage } from "../refusal.ts";
import { stringBytes } from "../bytes/mod.ts";
import { limitEncodedWords } from "./encoded_words.ts";
import { admit, HEADER_BYTES, HEADER_FIELDS, type MessageLedger, PARSED_BYTES, PARTS } from "./limits.ts";
import { splitter, type SplitterNode } from "./splitter.ts";

/** The header blocks of all parts together; each one alone has `HARD_LIMITS.header_bytes`. */
const MAX_TOTAL_HEADER_BYTES = 2 * HARD_LIMITS.header_bytes;
const MAX_PREFIX_LENGTH = 16;

const FIELD_END = /\r?\n(?![ \t])/;
const STRUCTURAL_FIELD = /^content-(?:type|disposition|transfer-encoding)/i;
const PARSED_FIELD = /^(?:from|sender|reply-to|return-path|to|cc|subject|content-(?:type|disposition))\s*:/i;
/** What names a message whose header block the budget refused. */
const NAMING_FIELDS = ["from", "to", "subject", "date", "message-id"].map((key) =>
  new RegExp(`^${key}:.{0,998}`, "im")
);

export interface MimePart {
  /** Header lines, still folded, one character a byte. */
  lines: readonly string[];
  parent: MimePart | null;
  depth: number;
  hasChildren: boolean;
  contentType: string;
  charset: string | null;
  disposition: string | null;
  encoding: string;
  flowed: { delSp: boolean } | null;
  /** Still transfer-encoded, one character a byte. For a multipart, what precedes its first child. */
  body: string;
  /** It stands unencoded in a message that came as text. */
  isText?: boolean;
}

/** The boundaries in force, without trailing space, and how they all start. They spare the splitter lines of dashes. */
interface Boundaries {
  prefix: string;
  stems: ReadonlySet<string>;
}

const NO_BOUNDARIES: Boundaries = { prefix: "", stems: new Set() };

function exceed(limit: HardLimit): never {
  throw new RefusedMessage({ kind: "limit", limit });
}

/** The parts of a message in document order, the root first, as far as the budget goes. `text` has one character a byte. */
export function splitParts(text: string, ledger: MessageLedger): MimePart[] {
  splitter.newNode();
  const parts = new Map<SplitterNode, MimePart>();
  const feed = (chunk: string) => splitter.processLine(stringBytes(chunk), false, () => {});
  const boundariesIn = new Map<SplitterNode | false, Boundaries>([[false, NO_BOUNDARIES]]);
  let headerBytes = 0;

  /** The next boundary line in `[from, to)`. `from` is the start of a line. */
  function findBoundary(from: number, to: number): { start: number; end: number } | null {
    const { node } = splitter;
    const { prefix, stems } = boundariesIn.get(node) ?? boundariesIn.get(node.parentNode)!;
    if (!stems.size) return null;
    const range = text.slice(from - 1, to), needle = `\n--${prefix}`;
    for (let at = range.indexOf(needle); at >= 0; at = range.indexOf(needle, at + 1)) {
      const start = from + at;
      const end = text.indexOf("\n", start) + 1 || text.length;
      const line = text.slice(start, end);
      if (mayBeBoundary(line, stems) && splitter.checkBoundary(stringBytes(line))) return { start, end };
    }
    return null;
  }

  /** Reads the header block at `start`, and returns where the body starts. Null when the budget ends here. */
  function readHead(start: number): number | null {
    const window = text.slice(start, start + HARD_LIMITS.header_bytes + 2);
    const blank = /^\r?\n|\n\r?\n/.exec(window);
    const blockEnd = start + (blank ? blank.index + blank[0].length : window.length);
    const end = findBoundary(start, blockEnd)?.start ?? blockEnd;
    const tooLong = end - start > HARD_LIMITS.header_bytes;
    if (tooLong || (headerBytes += end - start) > MAX_TOTAL_HEADER_BYTES) exceed("header_bytes");
    const node = splitter.node;
    const block = text.slice(start, end);
    const lines = admitLines(block, ledger);
    if (!lines) {
      if (parts.size) return null;
      parts.set(node, toPart(node, { lines: NAMING_FIELDS.flatMap((field) => field.exec(block) ?? []), parent: null }));
      return null;
    }
    // It parses every field that it is given, and needs only these.
    const structure = lines.filter((line) => STRUCTURAL_FIELD.test(line));
    if (structure.length) feed(`${structure.join("\r\n")}\r\n`);
    feed("\r\n");
    // The splitter drops a boundary that is not ASCII, which would hide the parts behind it.
    const boundary = node._parsedContentType.params.boundary;
    if (boundary && !node._boundary) {
      // It reads a field as UTF-8 when it can, and else as one character a byte.
      const field = structure.find((line) => /^content-type\s*:/i.test(line)) ?? "";
      node._boundary = Buffer.from(boundary, isUtf8(stringBytes(field)) ? "utf8" : "latin1");
    }
    if (!node.multipart) node._boundary = false;
    boundariesIn.set(node, withBoundary(boundariesIn.get(node.parentNode)!, node._boundary));
    parts.set(node, toPart(node, { lines, parent: node.parentNode ? parts.get(node.parentNode)! : null }));
    if (parts.size > HARD_LIMITS.mime_parts + 1) exceed("mime_parts");
    return end;
  }

  for (let position = 0; position < text.length;) {
    const node = splitter.node;
    const opensPart = !parts.has(node);
    const start: number | null = opensPart ? readHead(position) : position;
    if (start === null) break;
    position = start;
    const boundary = findBoundary(position, text.length);
    if (opensPart) {
      // The line break before a boundary belongs to the boundary (RFC 2046 §5.1.1).
      const end = boundary ? boundary.start - (text[boundary.start - 2] === "\r" ? 2 : 1) : text.length;
      parts.get(node)!.body = text.slice(position, Math.max(position, end));
    }
    if (!boundary) break;
    feed(text.slice(boundary.start, boundary.end));
    position = boundary.end;
  }
  // So that no part of this message outlives its analysis.
  splitter.newNode();
  return [...parts.values()];
}

function admitLines(block: string, ledger: MessageLedger): string[] | null {
  if (!admit(ledger, PARTS) || !admit(ledger, HEADER_BYTES, block.length)) return null;
  const lines = limitEncodedWords(block, ledger.budget).split(FIELD_END).filter((line) => line.trim());
  if (!admit(ledger, HEADER_FIELDS, lines.length)) return null;
  const parsed = lines.reduce((size, line) => PARSED_FIELD.test(line) ? size + line.length : size, 0);
  return admit(ledger, PARSED_BYTES, parsed) ? lines : null;
}

function withBoundary(outer: Boundaries, boundary: Buffer | false): Boundaries {
  if (!boundary) return outer;
  const stem = boundary.toString("latin1").trimEnd();
  let prefix = outer.stems.size ? outer.prefix : stem.slice(0, MAX_PREFIX_LENGTH);
  while (!stem.startsWith(prefix)) prefix = prefix.slice(0, -1);
  return { prefix, stems: new Set(outer.stems).add(stem) };
}

function mayBeBoundary(line: string, stems: Boundaries["stems"]): boolean {
  const stem = line.slice(2).trimEnd();
  return stems.has(stem) || (stem.endsWith("--") && stems.has(stem.slice(0, -2).trimEnd()));
}

function toPart(node: SplitterNode, { lines, parent }: Pick<MimePart, "lines" | "parent">): MimePart {
  const depth = parent ? parent.depth + 1 : 0;
  if (depth > HARD_LIMITS.mime_depth) exceed("mime_depth");
  if (parent) parent.hasChildren = true;
  const isDigestEntry = parent?.contentType === "multipart/digest" &&
    !lines.some((line) => /^content-type/i.test(line));
  return {
    lines,
    parent,
    depth,
    hasChildren: false,
    contentType: isDigestEntry ? "message/rfc822" : node.contentType || "text/plain",
    charset: node.charset || null,
    disposition: node.disposition || null,
    encoding: node.encoding || "",
    flowed: node.flowed ? { delSp: node.delSp } : null,
    body: "",
  };
}
