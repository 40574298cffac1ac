/** Seeded damage to bytes. */
import { Buffer } from "node:buffer";
import { seededRandom } from "../../tests/support/random.ts";
import { TOKENS } from "./tokens.ts";

const MAX_EDITS = 8;
/** Enough for quadratic work to pass the time limit. */
const MAX_REPEATED_BYTES = 64 * 1024;
const EDGE_NUMBERS = [0, 1, 0x7f, 0x80, 0xff, 0x7fff, 0xffff, 0x7fffffff, 0x80000000, 0xfffffffe, 0xffffffff];

export type Data = string | Uint8Array;

export class Mutator {
  #random: () => number;

  constructor(seed: number) {
    this.#random = seededRandom(seed);
  }

  below(limit: number): number {
    return Math.floor(this.#random() * limit);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  /** A copy with a few edits. Splices come from `donor`. */
  mutate(data: Data, donor: Data = data): Buffer {
    let bytes: Buffer = Buffer.from(data);
    for (let edits = 1 + this.below(1 + this.below(MAX_EDITS)); edits > 0; edits--) bytes = this.#edit(bytes, donor);
    return bytes;
  }

  #edit(bytes: Buffer, donor: Data): Buffer {
    const at = this.below(bytes.length + 1);
    const replace = (length: number, piece: Data) =>
      Buffer.concat([bytes.subarray(0, at), Buffer.from(piece), bytes.subarray(at + length)]);
    const token = this.pick(TOKENS);
    return this.pick([
      () => replace(1, Buffer.of(this.below(256))),
      () => replace(1, Buffer.of(bytes[at] ^ 1 << this.below(8))),
      () => replace(4, new Uint8Array(Uint32Array.of(this.pick(EDGE_NUMBERS)).buffer)),
      () => replace(1 + this.below(this.pick([4, 40, bytes.length])), ""),
      () => replace(0, this.#slice(Buffer.from(donor))),
      () => replace(0, this.#repeat(this.#slice(bytes))),
      () => replace(0, this.#repeat(Buffer.from(token))),
      () => replace(0, token),
      () => replace(token.length, token),
    ])();
  }

  #slice(bytes: Buffer): Buffer {
    const start = this.below(bytes.length);
    return bytes.subarray(start, start + 1 + this.below(this.pick([8, 80, 800])));
  }

  #repeat(unit: Buffer): Buffer {
    const size = this.below(this.below(20) ? 400 : MAX_REPEATED_BYTES);
    return unit.length ? Buffer.alloc(Math.ceil(size / unit.length) * unit.length, unit) : unit;
  }
}
