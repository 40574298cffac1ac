/** Cuts a JSON stream into records without parsing it, whatever its layout. */
import { type Chunks, FeedError, Gatherer, textOf } from "../../feeds/mod.ts";

const QUOTE = 0x22, BACKSLASH = 0x5c, COMMA = 0x2c;
const OPEN_LIST = 0x5b, CLOSE_LIST = 0x5d, OPEN_OBJECT = 0x7b, CLOSE_OBJECT = 0x7d;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const LIST_KEY = /"vulnerabilities"\s*:\s*\[$/;
const KEY_BYTES = 128;
/** How many arrays of one object have their key looked at. */
const MAX_LISTS = 100;

/**
 * An `item` is an element of a top-level array or of a top-level object's `vulnerabilities`, or a top-level object
 * without that key. An `envelope` is what is left of an object with it, and comes after its items.
 */
export interface Piece {
  kind: "item" | "envelope";
  bytes: Uint8Array;
}

/** Yields a chunk's worth of pieces at a time. Throws when the text is not JSON, or ends early. */
export async function* splitJson(chunks: Chunks): AsyncGenerator<Piece[]> {
  const splitter = new Splitter();
  for await (const chunk of chunks) yield splitter.push(chunk);
  if (splitter.depth > 0) throw new FeedError("The JSON is cut short");
}

/** Undefined when the bytes are not JSON. */
export function parseJson(bytes: Uint8Array | null): unknown {
  try {
    return JSON.parse(textOf(bytes));
  } catch {
    return undefined;
  }
}

class Splitter {
  depth = 0;
  /** The depth of the items of the open list, or 0. */
  #listDepth = 0;
  #hadList = false;
  #lists = 0;
  #inString = false;
  /** 1 when the last chunk ended on a backslash. */
  #carry = 0;
  #outer = new Gatherer();
  #item = new Gatherer();

  push(chunk: Uint8Array): Piece[] {
    const pieces: Piece[] = [];
    let start = 0;
    for (let at = this.#seek(chunk, this.#carry); at < chunk.length; at = this.#seek(chunk, at + 1)) {
      const byte = chunk[at];
      if (this.#listDepth) {
        this.#item.add(chunk.subarray(start, at));
        const bytes = this.#item.take();
        if (bytes) pieces.push({ kind: "item", bytes });
        start = at + 1;
        if (byte === COMMA) continue;
        if (byte !== CLOSE_LIST) throw new FeedError("The JSON is malformed");
        start = at;
        this.#listDepth = 0;
        this.depth--;
      } else if (this.depth === 0) {
        this.depth = 1;
        this.#hadList = false;
        this.#lists = 0;
        if (byte === OPEN_LIST) this.#listDepth = 1;
        start = at + this.#listDepth;
      } else if (byte !== COMMA) {
        this.#outer.add(chunk.subarray(start, start = at + 1));
        this.depth += byte === OPEN_LIST ? 1 : -1;
        if (this.depth === 0) pieces.push({ kind: this.#hadList ? "envelope" : "item", bytes: this.#outer.take()! });
        else if (this.depth === 2 && ++this.#lists <= MAX_LISTS && LIST_KEY.test(textOf(this.#outer.tail(KEY_BYTES)))) {
          this.#listDepth = 2;
          this.#hadList = true;
        }
      }
    }
    if (this.depth) (this.#listDepth ? this.#item : this.#outer).add(chunk.subarray(start));
    return pieces;
  }

  /** The hot loop: skips strings and nested values, up to the next byte that `push` must see. */
  #seek(chunk: Uint8Array, from: number): number {
    const end = chunk.length, floor = this.#listDepth || 1, stopsAtList = !this.#listDepth;
    let at = from, depth = this.depth, inString = this.#inString;
    this.#carry = 0;
    if (depth === 0) return seekDocument(chunk, from);
    while (at < end) {
      if (inString) {
        while (at < end) {
          const byte = chunk[at++];
          if (byte === BACKSLASH) at++;
          else if (byte === QUOTE) {
            inString = false;
            break;
          }
        }
        continue;
      }
      const byte = chunk[at];
      if (byte === QUOTE) inString = true;
      else if (byte < COMMA) { /* White space, most of an indented feed. */ }
      else if (byte === OPEN_OBJECT) depth++;
      else if (byte === OPEN_LIST) {
        if (stopsAtList && depth === 1) break;
        depth++;
      } else if (byte === CLOSE_OBJECT || byte === CLOSE_LIST) {
        if (depth === floor) break;
        depth--;
      } else if (byte === COMMA && depth === floor) break;
      at++;
    }
    this.#carry = Math.max(0, at - end);
    this.#inString = inString;
    this.depth = depth;
    return at;
  }
}

function seekDocument(chunk: Uint8Array, from: number): number {
  for (let at = from; at < chunk.length; at++) {
    const byte = chunk[at];
    if (byte === OPEN_OBJECT || byte === OPEN_LIST) return at;
    if (byte <= 0x20 || BYTE_ORDER_MARK.includes(byte)) continue;
    throw new FeedError(byte === 0x3c ? "Expected JSON and found an HTML page" : "Expected JSON and found other text");
  }
  return chunk.length;
}
