// @ts-check
/** Splits an mbox into its messages. It imports nothing, so that a browser can load this very file. */

/** @typedef {{ name: string, bytes: Uint8Array<ArrayBuffer> } | { name: string, error: unknown }} Mail */
/** @typedef {{ name: string, maxBytes: number }} Reading */
/** @typedef {(fraction: number | null) => void} Progress Told how much of one source has been read, from 0 to 1, or null while that is unknown. */

/** A sender, then a time. No prose comes before a file's headers, so its first line needs no more. */
const OPENING = /^From \S+ .{0,60}\d:\d\d/;
/** List archives spell the at sign out. */
const SENDER = String.raw`(?:"[^"]*"\S*|\S+(?: at \S+)?)`;
/** Of a day or a month, in any language. */
const NAME = String.raw`[^\s\d]{2,9}`;
const ZONE = String.raw`(?: *(?:[A-Z]{1,5}(?![A-Z])|\([A-Z]{1,5}\)|[+-]\d\d:?\d\d)){0,3}`;
/** As asctime (RFC 4155), RFC 5322 and ISO 8601 write it. */
const TIMESTAMPS = [
  String.raw`${NAME} +${NAME} +\d\d? +\d\d?:\d\d(?::\d\d)?${ZONE} +\d{2,4}`,
  String.raw`${NAME} +\d\d? ${NAME} \d{4} \d\d?:\d\d:\d\d`,
  String.raw`\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d+)?`,
];
/** A sender, a whole timestamp and nothing else: a sentence may start with "From " and hold a time too. */
const SEPARATOR = new RegExp(
  String.raw`^From ${SENDER} +(?:${TIMESTAMPS.join("|")})${ZONE}(?: remote from \S+)?\s*$`,
);
/** Neither a separator nor its escaped form is longer. */
const MAX_HELD_LINE = 1000;

/** One character a byte, so that a place in the text is a place in the bytes. */
const bytewise = new TextDecoder("latin1");

/** @param {Uint8Array[]} pieces */
function join(pieces) {
  const bytes = new Uint8Array(pieces.reduce((size, { length }) => size + length, 0));
  pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
  return bytes;
}

/** The bytes of one message. Past the limit they are counted and not kept. */
class Gathered {
  size = 0;
  /** @type {Uint8Array[]} */
  #pieces = [];

  /** @param {number} maxBytes */
  constructor(maxBytes) {
    this.maxBytes = maxBytes;
  }

  /** @param {Uint8Array} piece */
  add(piece) {
    this.size += piece.length;
    if (this.size > this.maxBytes) this.#pieces = [];
    else this.#pieces.push(piece);
  }

  /** @param {string} name @returns {Mail} */
  finish(name) {
    if (this.size === 0) return { name, error: new Error("The file is empty.") };
    if (this.size > this.maxBytes) return overLimit({ name, maxBytes: this.maxBytes });
    // A buffer of its own, because the pool takes it whole.
    return { name, bytes: join(this.#pieces) };
  }
}

/** @param {Reading} reading @returns {Mail} */
export function overLimit({ name, maxBytes }) {
  return { name, error: new RangeError(`The file is over the limit of ${maxBytes / 2 ** 20} MB.`) };
}

/**
 * What a store holds as one message, whatever its lines look like.
 * @param {AsyncIterable<Uint8Array> | Iterable<Uint8Array>} chunks
 * @param {Reading} reading
 */
export async function wholeMail(chunks, { name, maxBytes }) {
  const message = new Gathered(maxBytes);
  for await (const chunk of chunks) {
    message.add(message.size === 0 ? withoutEnvelope(chunk) : chunk);
    if (message.size > maxBytes) break;
  }
  return message.finish(name);
}

/**
 * Some delivery agents leave an mbox's first line in place, and the analysis would take the message for an mbox.
 * @param {Uint8Array} start
 */
function withoutEnvelope(start) {
  const text = bytewise.decode(start.subarray(0, MAX_HELD_LINE));
  return OPENING.test(text) ? start.subarray(text.indexOf("\n") + 1) : start;
}

/**
 * Streams the messages of an mbox, or the single message of any other file. One that is too large is a `RangeError`.
 * @param {AsyncIterable<Uint8Array>} chunks
 * @param {Reading} reading
 * @returns {AsyncGenerator<Mail>}
 */
export async function* splitMail(chunks, { name, maxBytes }) {
  let message = new Gathered(maxBytes), held = new Uint8Array(), count = 0, startsMidLine = false;
  const label = () => count > 0 ? `${name}#${count}` : name;
  for await (const chunk of chunks) {
    const bytes = join([held, chunk]), text = bytewise.decode(bytes);
    let copied = 0;
    for (const { 0: line, index } of text.matchAll(/(?<![^\n])>{0,100}From [^\n]{0,1000}\n/g)) {
      const isEscaped = line[0] === ">";
      const belongsToMailbox = count > 0
        ? isEscaped || SEPARATOR.test(line)
        : index === 0 && message.size === 0 && OPENING.test(line);
      if (!belongsToMailbox || (index === 0 && startsMidLine)) continue;
      message.add(bytes.subarray(copied, index));
      copied = index + (isEscaped ? 1 : line.length);
      if (isEscaped) continue;
      if (count > 0) yield message.finish(label());
      message = new Gathered(maxBytes);
      count++;
    }
    const lastLine = text.lastIndexOf("\n") + 1;
    startsMidLine = text.length - lastLine > MAX_HELD_LINE || (lastLine === 0 && startsMidLine);
    const end = startsMidLine ? text.length : lastLine;
    message.add(bytes.subarray(copied, end));
    held = bytes.subarray(end);
    if (count === 0 && message.size > maxBytes) break;
  }
  message.add(held);
  yield message.finish(label());
}
