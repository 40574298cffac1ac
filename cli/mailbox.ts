import { Buffer } from "node:buffer";
import { MAX_FILE_BYTES } from "../analysis/contract.ts";

export type Mail = { name: string; bytes: Uint8Array<ArrayBuffer> } | { name: string; error: unknown };

/** A sender, then a time: prose that starts with "From " has none. */
const SEPARATOR = /^From \S+ .{0,60}\d:\d\d/;
const MAX_HELD_LINE = 1000;

/** Streams the messages of an mbox, or the single message of any other file. */
export async function* splitMail(chunks: AsyncIterable<Uint8Array>, name: string): AsyncGenerator<Mail> {
  let [text, rest, size, count, midLine] = ["", "", 0, 0, false];
  const keep = (piece: string) => {
    size += piece.length;
    text = size > MAX_FILE_BYTES ? "" : text + piece;
  };
  const take = (): Mail => {
    const label = count > 0 ? `${name}#${count}` : name;
    const fault = size === 0 ? "The file is empty." : `The file is over the limit of ${MAX_FILE_BYTES / 2 ** 20} MB.`;
    const mail = text ? { bytes: new Uint8Array(Buffer.from(text, "latin1")) } : { error: new Error(fault) };
    [text, size] = ["", 0];
    return { name: label, ...mail };
  };
  for await (const chunk of chunks) {
    const lines = (rest + Buffer.from(chunk).toString("latin1")).split("\n");
    rest = lines.pop()!;
    for (const line of lines) {
      if (!midLine && (count > 0 || size === 0) && SEPARATOR.test(line)) {
        if (count > 0) yield take();
        count++;
      } else keep(`${count > 0 && !midLine && /^>+From /.test(line) ? line.slice(1) : line}\n`);
      midLine = false;
    }
    if (rest.length > MAX_HELD_LINE) {
      keep(rest);
      [rest, midLine] = ["", true];
    }
    if (count === 0 && size > MAX_FILE_BYTES) break;
  }
  keep(rest);
  yield take();
}
