/** LZMA2: chunks that are either stored or LZMA, over one dictionary. */
import type { Budget, Limit } from "../../../common/mod.ts";
import { Cursor } from "../../../bytes/mod.ts";
import { type ChunkDecoder, lzmaDecoder } from "./lzma.ts";

/** The least value of a chunk's first byte that asks for each. */
const CONTROL = { end: 0, storedAfresh: 1, stored: 2, packed: 0x80, newState: 0xa0, newProperties: 0xc0, afresh: 0xe0 };
/** Each may start a new model. Writers fill them with about 64 KiB. */
const CHUNKS: Limit = { amount: 1000, honest: 200, name: { en: "1,000 LZMA2 chunks", fr: "1 000 blocs LZMA2" } };

function chunkLength(input: Cursor): number {
  return (input.byte() << 8 | input.byte()) + 1;
}

/** Null when the budget refuses. Throws on damage. */
export function decodeLzma2(packed: Uint8Array, { size, budget }: { size: number; budget: Budget }): Uint8Array | null {
  const input = new Cursor(packed), output = new Uint8Array(size);
  let decode: ChunkDecoder | null = null, properties = NaN, dictionaryAt = 0;
  for (let at = 0; at < size;) {
    if (!budget.take(CHUNKS)) return null;
    const control = input.byte(), isPacked = control >= CONTROL.packed;
    if (control === CONTROL.end || (!isPacked && control > CONTROL.stored)) {
      throw new Error("An LZMA2 chunk is missing");
    }
    const end = at + (isPacked ? (control & 0x1f) << 16 : 0) + chunkLength(input);
    if (end > size) throw new Error("An LZMA2 chunk is longer than its stream");
    if (control === CONTROL.storedAfresh || control >= CONTROL.afresh) dictionaryAt = at;
    if (isPacked) {
      const packedLength = chunkLength(input);
      if (control >= CONTROL.newProperties) properties = input.byte();
      if (control >= CONTROL.newState || !decode) decode = lzmaDecoder(properties);
      decode(input.take(packedLength), { output: output.subarray(dictionaryAt, end), from: at - dictionaryAt });
    } else output.set(input.take(end - at), at);
    at = end;
  }
  return output;
}
