import { Buffer } from "node:buffer";
import { type Chunks, FeedError, Gatherer } from "../../feeds/mod.ts";

const BLOCK_BYTES = 512;
const FIELDS = { name: [0, 100], size: [124, 136], magic: [257, 262] } as const;

export function isTarHeader(block: Buffer): boolean {
  return fieldOf(block, "magic") === "ustar" && /^[0-7]+$/.test(fieldOf(block, "size"));
}

/** Yields every member, of any type, under the name in its own header. Throws if the end marker is missing. */
export async function* readTar(chunks: Chunks): AsyncGenerator<{ name: string; bytes: Uint8Array | null }> {
  const header = Buffer.alloc(BLOCK_BYTES), body = new Gatherer();
  let size = 0, offset = 0, end = BLOCK_BYTES, hasEnded = false;
  // Goes on past the end marker, so that gzip's checksum is verified.
  for await (const chunk of chunks) {
    for (let at = 0; at < chunk.length && !hasEnded;) {
      const part = chunk.subarray(at, at + end - offset);
      if (offset < BLOCK_BYTES) header.set(part, offset);
      else body.add(part.subarray(0, Math.max(0, BLOCK_BYTES + size - offset)));
      at += part.length;
      offset += part.length;
      if (offset === BLOCK_BYTES) {
        hasEnded = header.every((byte) => byte === 0);
        if (hasEnded) break;
        if (!isTarHeader(header)) throw new FeedError("The file is not a tar archive, or is damaged");
        size = parseInt(fieldOf(header, "size"), 8);
        end += Math.ceil(size / BLOCK_BYTES) * BLOCK_BYTES;
      }
      if (offset < end) continue;
      yield { name: fieldOf(header, "name"), bytes: body.take() };
      offset = 0;
      end = BLOCK_BYTES;
    }
  }
  if (!hasEnded) throw new FeedError("The file is not a whole tar archive");
}

function fieldOf(block: Buffer, name: keyof typeof FIELDS): string {
  return block.toString("latin1", ...FIELDS[name]).split("\0", 1)[0].trim();
}
