/** mailparser's MIME splitter, taken out of its streams. */
import type { Buffer } from "node:buffer";
import { MailParser } from "mailparser";

/** The splitter's view of a part. mailparser does not export these types; the tests pin what is used here. */
export interface SplitterNode {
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
}

interface Splitter {
  node: SplitterNode;
  newNode(): void;
  checkBoundary(line: Buffer): number | false;
  processLine(line: Buffer, final: boolean, next: () => void): void;
}

// The limits are checked by the caller, in bytes and under their public names. Attached messages stay whole.
const SPLITTER_OPTIONS = { ignoreEmbedded: true, maxHeadSize: Infinity, maxChildNodes: Infinity };

/** One for all messages: its streams cost more to build than a small message to split. `newNode()` starts afresh. */
export const { splitter } = new MailParser(SPLITTER_OPTIONS) as unknown as { splitter: Splitter };
