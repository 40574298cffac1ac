import { type Chunks, FeedError, unpack } from "../feeds/mod.ts";
import { unzip } from "./zip.ts";

/** Packed or unpacked. The Majestic Million is about 80 MB. */
export const MAX_LIST_BYTES = 512 * 2 ** 20;
const MAX_LINE_LENGTH = 4096;

/** The lines of a plain, gzipped or zipped text, a few at a time. The last is empty when the text ends with a break. */
export async function* readLines(source: Chunks): AsyncGenerator<string[]> {
  const decoder = new TextDecoder();
  let rest = "";
  for await (const chunk of unpack(unzip(unpack(source, MAX_LIST_BYTES)), MAX_LIST_BYTES)) {
    const text = rest + decoder.decode(chunk, { stream: true });
    if (text.includes("\0")) throw new FeedError("The file is not UTF-8 text", { isPassing: false });
    if (/^\s*<(?:!doctype|html|\?xml)/i.test(text)) throw new FeedError("The file is an HTML or XML page");
    // A final CR waits for the LF that may follow it.
    const lines = text.split(/\r?\n|\r(?!$)/);
    rest = lines.pop()!;
    if (rest.length > MAX_LINE_LENGTH) {
      throw new FeedError(`A line is longer than ${MAX_LINE_LENGTH} characters`, { isPassing: false });
    }
    yield lines;
  }
  yield (rest + decoder.decode()).split("\r");
}
