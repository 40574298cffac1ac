import { type Chunks, FeedError, inSteps, pace, peek, unpack } from "../feeds/mod.ts";
import { unzip } from "./zip.ts";

/** Packed or unpacked. The Majestic Million is about 80 MB. */
export const MAX_LIST_BYTES = 512 * 2 ** 20;
const MAX_LINE_LENGTH = 4096;
/** A few hundred lines, after which the event loop may get a turn. */
const STEP_BYTES = 16_384;
const ENCODING_BY_MARK: Record<string, string> = { fffe: "utf-16le", feff: "utf-16be" };

/** The lines of a plain, gzipped or zipped text, a few at a time. The last is empty when the text ends with a break. */
export async function* readLines(source: Chunks, maxLength: number = MAX_LINE_LENGTH): AsyncGenerator<string[]> {
  const steps = inSteps(unzip(unpack(source, MAX_LIST_BYTES)), STEP_BYTES);
  const { head, chunks } = await peek(unpack(steps, MAX_LIST_BYTES), 2);
  const decoder = new TextDecoder(ENCODING_BY_MARK[head.toString("hex")]);
  let rest = "";
  for await (const chunk of chunks) {
    const text = rest + decoder.decode(chunk, { stream: true });
    if (text.includes("\0")) {
      throw new FeedError("The file is not text in UTF-8, or in UTF-16 with a byte order mark", { isPassing: false });
    }
    if (/^\s*<(?:!doctype|html|\?xml)/i.test(text)) throw new FeedError("The file is an HTML or XML page");
    // A final CR waits for the LF that may follow it.
    const lines = text.split(/\r?\n|\r(?!$)/);
    rest = lines.pop()!;
    if (rest.length > maxLength) {
      throw new FeedError(`A line is longer than ${maxLength} characters`, { isPassing: false });
    }
    yield lines;
    await pace();
  }
  yield (rest + decoder.decode()).split("\r");
}
