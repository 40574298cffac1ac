/** Unpacks and parses the files of an import, while the main thread stores and indexes their records. */
import { readChunks, reasonOf, unpack } from "../../feeds/mod.ts";
import { detectFormat, type FileFormat } from "../sources/file_format.ts";
import { type Batch, RecordFile } from "../sources/record_file.ts";

/** A file gives its format, then its batches of records, or else its unpacked bytes. */
export type Item = FileFormat | Batch | Uint8Array;
/** A path starts a file, and null asks for more of it. Each gets one reply. */
export type Request = string | null;
export type Reply = IteratorResult<Item> | { fault: string };

async function* read(path: string): AsyncGenerator<Item> {
  using file = await Deno.open(path);
  const { format, chunks } = await detectFormat(unpack(readChunks(file)));
  yield format;
  if (format === "json" || format === "lines") yield* new RecordFile(chunks, format).batches();
  // A view would take its whole buffer along.
  else for await (const chunk of chunks) yield new Uint8Array(chunk);
}

const scope = self as unknown as { onmessage(event: MessageEvent<Request>): void; postMessage(reply: Reply): void };
let items: AsyncGenerator<Item> | undefined;
let turn: Promise<void> = Promise.resolve();

async function answer(path: Request): Promise<Reply> {
  try {
    if (path !== null) {
      await items?.return(undefined).catch(() => {});
      items = read(path);
    }
    return await items!.next();
  } catch (error) {
    return { fault: error instanceof Deno.errors.NotFound ? "No such file" : reasonOf(error) };
  }
}

scope.onmessage = ({ data }) => {
  turn = turn.then(async () => scope.postMessage(await answer(data)));
};
