import { Buffer } from "node:buffer";
import { crc32 } from "node:zlib";
import { Unzip, UnzipInflate } from "fflate";
import { type Chunks, FeedError, inSteps, PACKED_STEP_BYTES, peek, reasonOf } from "../feeds/mod.ts";

const FIRST_HEADER = Buffer.from("PK\x03\x04");
const LAST_HEADER = Buffer.from("PK\x05\x06");
/** Holds the directory of a few files. */
const TAIL_BYTES = 4096;
/** Folders, and the hidden files that macOS adds. */
const NOT_CONTENT = /\/$|(?:^|\/)\.[^/]*$/;

/** The one file of a zip archive, as it arrives. Anything else passes through. */
export async function* unzip(source: Chunks): Chunks {
  const { head, chunks } = await peek(source, FIRST_HEADER.length);
  if (!head.equals(FIRST_HEADER)) return yield* chunks;
  const ready: Uint8Array[] = [];
  let files = 0, checksum = 0, tail = Buffer.alloc(0);
  const archive = new Unzip((file) => {
    if (NOT_CONTENT.test(file.name)) return;
    files++;
    file.ondata = (error, data) => {
      if (error) throw error;
      checksum = crc32(data, checksum);
      ready.push(data);
    };
    if (files === 1) file.start();
  });
  archive.register(UnzipInflate);
  for await (const chunk of inSteps(chunks, PACKED_STEP_BYTES)) {
    try {
      archive.push(chunk);
    } catch (error) {
      throw new FeedError(`The zip archive is damaged, encrypted or not deflated: ${reasonOf(error)}`);
    }
    if (files > 1) throw new FeedError("The zip archive holds several files. Expected one", { isPassing: false });
    tail = Buffer.concat([tail.subarray(-TAIL_BYTES), chunk]);
    yield* ready.splice(0);
  }
  // fflate reads neither the directory nor the checksum that it holds.
  const expected = Buffer.alloc(4);
  expected.writeUInt32LE(checksum);
  if (!tail.includes(LAST_HEADER) || !tail.includes(expected)) throw new FeedError("The zip archive is cut or damaged");
}
