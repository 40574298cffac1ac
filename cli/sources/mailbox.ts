import { Buffer } from "node:buffer";

export type Mail = { name: string; bytes: Uint8Array<ArrayBuffer> } | { name: string; error: unknown };

export interface Reading {
  name: string;
  maxBytes: number;
}

/** Told how much of one source has been read, from 0 to 1, or null while that is unknown. */
export type Progress = (fraction: number | null) => void;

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

/** The bytes of one message. Past the limit they are counted and not kept. */
class Gathered {
  size = 0;
  #pieces: Uint8Array[] = [];

  constructor(readonly maxBytes: number) {}

  add(piece: Uint8Array): void {
    this.size += piece.length;
    if (this.size > this.maxBytes) this.#pieces = [];
    else this.#pieces.push(piece);
  }

  finish(name: string): Mail {
    if (this.size === 0) return { name, error: new Error("The file is empty.") };
    if (this.size > this.maxBytes) return overLimit({ name, maxBytes: this.maxBytes });
    // A buffer of its own, because the pool takes it whole.
    const bytes = new Uint8Array(this.size);
    this.#pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    return { name, bytes };
  }
}

export function overLimit({ name, maxBytes }: Reading): Mail {
  return { name, error: new Error(`The file is over the limit of ${maxBytes / 2 ** 20} MB.`) };
}

/** What a store holds as one message, whatever its lines look like. */
export async function wholeMail(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  { name, maxBytes }: Reading,
): Promise<Mail> {
  const message = new Gathered(maxBytes);
  for await (const chunk of chunks) {
    message.add(message.size === 0 ? withoutEnvelope(chunk) : chunk);
    if (message.size > maxBytes) break;
  }
  return message.finish(name);
}

/** Some delivery agents leave an mbox's first line in place, and the analysis would take the message for an mbox. */
function withoutEnvelope(start: Uint8Array): Uint8Array {
  const text = Buffer.from(start.subarray(0, MAX_HELD_LINE)).toString("latin1");
  return OPENING.test(text) ? start.subarray(text.indexOf("\n") + 1) : start;
}

/** Streams the messages of an mbox, or the single message of any other file. */
export async function* splitMail(
  chunks: AsyncIterable<Uint8Array>,
  { name, maxBytes }: Reading,
): AsyncGenerator<Mail> {
  let message = new Gathered(maxBytes), held: Uint8Array = new Uint8Array(), count = 0, startsMidLine = false;
  const label = () => count > 0 ? `${name}#${count}` : name;
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]), text = bytes.toString("latin1");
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
