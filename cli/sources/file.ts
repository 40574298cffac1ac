/** A file or a pipe, which its first bytes tell to be a ZIP, an mbox or one message. */
import { Buffer } from "node:buffer";
import { chunksOf } from "./chunks.ts";
import { type Mail, type Progress, type Reading, splitMail } from "../../mailbox/mod.js";
import { peekForZip } from "./zip_signature.ts";

/** A ZIP lists its members at its end, so one that comes down a pipe is held in memory. */
const MAX_PIPED_ZIP_MB = 64;

type Options = Reading & { onProgress: Progress };

export async function* readMailFile(path: string, options: Options): AsyncGenerator<Mail> {
  using file = await Deno.open(path);
  const { isFile, size } = file.statSync();
  if (!isFile) return yield* readMailStream(chunksOf(file), options);
  const { isZip, chunks } = await peekForZip(chunksOf(file, (bytes) => options.onProgress(Math.min(bytes / size, 1))));
  if (!isZip) return yield* splitMail(chunks, options);
  const { readZip } = await import("./zip.ts");
  yield* readZip({ size, read: (offset, length) => readAt(file, { offset, length }) }, options);
}

export async function* readMailStream(stream: AsyncIterable<Uint8Array>, options: Options): AsyncGenerator<Mail> {
  options.onProgress(null);
  const { isZip, chunks } = await peekForZip(stream);
  if (!isZip) return yield* splitMail(chunks, options);
  const pieces = [];
  let size = 0;
  for await (const chunk of chunks) {
    size += chunk.length;
    if (size > MAX_PIPED_ZIP_MB * 2 ** 20) {
      throw new Error(`A piped ZIP is limited to ${MAX_PIPED_ZIP_MB} MB. Name its file instead.`);
    }
    pieces.push(chunk);
  }
  const bytes = Buffer.concat(pieces.splice(0));
  const { readZip } = await import("./zip.ts");
  yield* readZip({ size, read: (offset, length) => new Uint8Array(bytes.subarray(offset, offset + length)) }, options);
}

/** Synchronous, so that no other read comes between the seek and this one. */
function readAt(file: Deno.FsFile, { offset, length }: { offset: number; length: number }): Uint8Array {
  const bytes = new Uint8Array(length);
  file.seekSync(offset, Deno.SeekMode.Start);
  let filled = 0;
  for (let count; filled < length && (count = file.readSync(bytes.subarray(filled)));) filled += count;
  return bytes.subarray(0, filled);
}
