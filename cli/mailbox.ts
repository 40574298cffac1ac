import { Buffer } from "node:buffer";
import { MAX_FILE_BYTES } from "../analysis/contract.ts";

export type Mail = { name: string; bytes: Uint8Array<ArrayBuffer> } | { name: string; error: unknown };

/** A sender, then a time: prose that starts with "From " has none. */
const SEPARATOR = /^From \S+ .{0,60}\d:\d\d/;
/** Neither a separator nor its escaped form is longer. */
const MAX_HELD_LINE = 1000;

/** The bytes of one message. Past the limit they are counted and not kept. */
class Gathered {
  size = 0;
  #pieces: Uint8Array[] = [];

  add(piece: Uint8Array): void {
    this.size += piece.length;
    if (this.size > MAX_FILE_BYTES) this.#pieces = [];
    else this.#pieces.push(piece);
  }

  finish(name: string): Mail {
    if (this.size === 0) return { name, error: new Error("The file is empty.") };
    if (this.size > MAX_FILE_BYTES) {
      return { name, error: new Error(`The file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`) };
    }
    // A buffer of its own, because the pool takes it whole.
    const bytes = new Uint8Array(this.size);
    this.#pieces.reduce((at, piece) => (bytes.set(piece, at), at + piece.length), 0);
    return { name, bytes };
  }
}

/** Streams the messages of an mbox, or the single message of any other file. */
export async function* splitMail(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Mail> {
  let message = new Gathered(), held: Uint8Array = new Uint8Array(), count = 0, startsMidLine = false;
  const label = () => count > 0 ? `${name}#${count}` : name;
  for await (const chunk of chunks) {
    const bytes = Buffer.concat([held, chunk]), text = bytes.toString("latin1");
    let copied = 0;
    for (const { 0: line, index } of text.matchAll(/(?<![^\n])>{0,100}From [^\n]{0,1000}\n/g)) {
      const isMailbox = count > 0 || (index === 0 && message.size === 0 && SEPARATOR.test(line));
      const isEscaped = line[0] === ">";
      if (!isMailbox || (index === 0 && startsMidLine) || !(isEscaped || SEPARATOR.test(line))) continue;
      message.add(bytes.subarray(copied, index));
      copied = index + (isEscaped ? 1 : line.length);
      if (isEscaped) continue;
      if (count > 0) yield message.finish(label());
      message = new Gathered();
      count++;
    }
    const lastLine = text.lastIndexOf("\n") + 1;
    startsMidLine = text.length - lastLine > MAX_HELD_LINE || (lastLine === 0 && startsMidLine);
    const end = startsMidLine ? text.length : lastLine;
    message.add(bytes.subarray(copied, end));
    held = bytes.subarray(end);
    if (count === 0 && message.size > MAX_FILE_BYTES) break;
  }
  message.add(held);
  yield message.finish(label());
}
