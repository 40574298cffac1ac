/**
 * Drives mailparser's splitter without its streams. The streams visit every byte in JavaScript and yield to the event
 * loop, where no deadline can stop them. Here it is handed only header blocks and lines that could be boundaries.
 */
import { Buffer } from "node:buffer";
import { MailParser } from "mailparser";
import { HARD_LIMITS, type HardLimit, RefusedMessage } from "../refusal.ts";
import { stringBytes } from "./charsets.ts";

/** The header blocks of all parts together; each one alone has `HARD_LIMITS.header_bytes`. */
const MAX_TOTAL_HEADER_BYTES = 2 * HARD_LIMITS.header_bytes;
const MAX_PREFIX_LENGTH = 16;

const FIELD_END = /\r?\n(?![ \t])/;
const STRUCTURAL_FIELD = /^content-(?:type|disposition|transfer-encoding)/i;

/** The splitter's view of a part. mailparser does not export these types; the tests pin what is used here. */
interface SplitterNode {
  parentNode: SplitterNode | false;
  contentType: string | false;
  charset: string | false;
  disposition: string | false;
  encoding: string | false;
  multipart: string | false;
  flowed: boolean;
  delSp: boolean;
  _boundary: Buffer | false;
  _parsedContentType: { params: Record<string, string> };
  headers: SplitterHeaders | false;
  parseHeaders(): void;
}

interface SplitterHeaders {
  _decodeHeaderValue(line: string): string;
}

interface Splitter {
  node: SplitterNode;
  newNode(): void;
  checkBoundary(line: Buffer): number | false;
  processLine(line: Buffer, final: boolean, next: () => void): void;
}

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
}

// The limits are checked here, in bytes and under their public names. Attached messages stay whole.
const SPLITTER_OPTIONS = { ignoreEmbedded: true, maxHeadSize: Infinity, maxChildNodes: Infinity };

/** One for all messages: its streams cost more to build than a small message to split. `newNode()` starts afresh. */
const { splitter } = new MailParser(SPLITTER_OPTIONS) as unknown as { splitter: Splitter };

skipDecodingOfAscii();

/** The splitter sends each field through a Buffer to read it as UTF-8, which changes nothing in ASCII. */
function skipDecodingOfAscii(): void {
  splitter.node.parseHeaders();
  const headers: SplitterHeaders = Object.getPrototypeOf(splitter.node.headers);
  const decode = headers._decodeHeaderValue;
  headers._decodeHeaderValue = (line) => /[^\0-\x7f]/.test(line) ? decode(line) : line;
}

function exceed(limit: HardLimit): never {
  throw new RefusedMessage({ kind: "limit", limit });
}

/** Every part of a message in document order, the root first. `text` has one character a byte. */
export function splitParts(text: string): MimePart[] {
  splitter.newNode();
  const parts = new Map<SplitterNode, MimePart>();
  const feed = (chunk: string) => splitter.processLine(stringBytes(chunk), false, () => {});
  let headerBytes = 0;

  /** The next boundary line in `[from, to)`. `from` is the start of a line. */
  function findBoundary(from: number, to: number): { start: number; end: number } | null {
    const { prefix, stems } = openBoundaries(splitter.node);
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

  /** Reads the header block at `start`, and returns where the body starts. */
  function readHead(start: number): number {
    const window = text.slice(start, start + HARD_LIMITS.header_bytes + 2);
    const blank = /^\r?\n|\n\r?\n/.exec(window);
    const blockEnd = start + (blank ? blank.index + blank[0].length : window.length);
    const end = findBoundary(start, blockEnd)?.start ?? blockEnd;
    const tooLong = end - start > HARD_LIMITS.header_bytes;
    if (tooLong || (headerBytes += end - start) > MAX_TOTAL_HEADER_BYTES) exceed("header_bytes");
    const node = splitter.node;
    const block = text.slice(start, end);
    const lines = block.split(FIELD_END).filter((line) => line.trim());
    // It parses every field that it is given, and needs only these.
    const structure = lines.filter((line) => STRUCTURAL_FIELD.test(line));
    if (structure.length) feed(`${structure.join("\r\n")}\r\n`);
    feed("\r\n");
    // The splitter drops a boundary that is not ASCII, which would hide the parts behind it.
    const boundary = node._parsedContentType.params.boundary;
    if (boundary && !node._boundary) {
      node._boundary = Buffer.from(boundary, block.includes(boundary) ? "latin1" : "utf8");
    }
    if (!node.multipart) node._boundary = false;
    parts.set(node, toPart(node, { lines, parent: node.parentNode ? parts.get(node.parentNode)! : null }));
    if (parts.size > HARD_LIMITS.mime_parts + 1) exceed("mime_parts");
    return end;
  }

  for (let position = 0; position < text.length;) {
    const node = splitter.node;
    const opensPart = !parts.has(node);
    if (opensPart) position = readHead(position);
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

/** The boundaries in force, without trailing space, and how they all start. They spare the splitter lines of dashes. */
function openBoundaries(innermost: SplitterNode): { prefix: string; stems: Set<string> } {
  const stems = new Set<string>();
  let prefix: string | undefined;
  for (let node: SplitterNode | false = innermost; node; node = node.parentNode) {
    if (!node._boundary) continue;
    const stem = node._boundary.toString("latin1").trimEnd();
    stems.add(stem);
    prefix ??= stem.slice(0, MAX_PREFIX_LENGTH);
    while (!stem.startsWith(prefix)) prefix = prefix.slice(0, -1);
  }
  return { prefix: prefix ?? "", stems };
}

function mayBeBoundary(line: string, stems: Set<string>): boolean {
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
