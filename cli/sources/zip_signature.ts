import { Buffer } from "node:buffer";

/** A first member, or the end record of an empty archive. */
const SIGNATURES = ["PK\x03\x04", "PK\x05\x06"];
const SIGNATURE_BYTES = 4;

/** Looks at the first bytes, and gives the whole stream back. */
export async function peekForZip(
  stream: AsyncIterable<Uint8Array>,
): Promise<{ isZip: boolean; chunks: AsyncIterable<Uint8Array> }> {
  const iterator = stream[Symbol.asyncIterator]();
  let start = Buffer.alloc(0);
  while (start.length < SIGNATURE_BYTES) {
    const { done, value } = await iterator.next();
    if (done) break;
    start = Buffer.concat([start, value]);
  }
  async function* chunks(): AsyncGenerator<Uint8Array> {
    try {
      yield start;
      yield* { [Symbol.asyncIterator]: () => iterator };
    } finally {
      await iterator.return?.();
    }
  }
  return { isZip: SIGNATURES.includes(start.toString("latin1", 0, SIGNATURE_BYTES)), chunks: chunks() };
}
