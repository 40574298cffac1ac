/** LZMA, for 7z headers. The output is its own dictionary, so memory and time follow `size` alone. */
import { Cursor } from "../../../bytes/mod.ts";

const PROBABILITY_BITS = 11, ONE = 1 << PROBABILITY_BITS, ADAPTATION = 5, TOP = 2 ** 24;
const STATES = 12, FIRST_MATCH_STATE = 7, LITERAL_TABLE = 0x300, MAX_PROPERTIES = 9 * 5 * 5, MAX_CONTEXT_BITS = 4;

function model(size: number): Uint16Array {
  return new Uint16Array(size).fill(ONE / 2);
}

class RangeDecoder {
  #range = 0xffffffff;
  #code = 0;
  #input = new Cursor(new Uint8Array());

  /** The models outlive it, as LZMA2 needs. */
  start(packed: Uint8Array): void {
    this.#input = new Cursor(packed);
    this.#range = 0xffffffff;
    for (const byte of this.#input.take(5)) this.#code = (this.#code << 8 | byte) >>> 0;
  }

  #refill(): void {
    if (this.#range >= TOP) return;
    this.#range = this.#range << 8 >>> 0;
    this.#code = (this.#code << 8 | this.#input.byte()) >>> 0;
  }

  bit(odds: Uint16Array, index: number): number {
    this.#refill();
    const bound = (this.#range >>> PROBABILITY_BITS) * odds[index];
    if (this.#code < bound) {
      this.#range = bound;
      odds[index] += ONE - odds[index] >> ADAPTATION;
      return 0;
    }
    this.#range -= bound;
    this.#code -= bound;
    odds[index] -= odds[index] >> ADAPTATION;
    return 1;
  }

  plainBits(count: number): number {
    let value = 0;
    while (count--) {
      this.#refill();
      this.#range >>>= 1;
      const bit = Number(this.#code >= this.#range);
      this.#code -= bit * this.#range;
      value = value * 2 + bit;
    }
    return value;
  }

  /** A reader of `bits`-bit symbols with a model of its own. */
  tree(bits: number, { reversed = false } = {}): () => number {
    const odds = model(1 << bits);
    return () => {
      let node = 1, mirror = 0;
      for (let i = 0; i < bits; i++) {
        node = node << 1 | this.bit(odds, node);
        mirror |= (node & 1) << i;
      }
      return reversed ? mirror : node - odds.length;
    };
  }
}

function lengthReader(coder: RangeDecoder): (phase: number) => number {
  const choice = model(2), short = Array.from({ length: 32 }, () => coder.tree(3)), long = coder.tree(8);
  return (phase) =>
    !coder.bit(choice, 0) ? 2 + short[phase]() : !coder.bit(choice, 1) ? 10 + short[16 + phase]() : 18 + long();
}

function distanceReader(coder: RangeDecoder): (length: number) => number {
  const slots = Array.from({ length: 4 }, () => coder.tree(6)), aligned = coder.tree(4, { reversed: true });
  const near = Array.from({ length: 10 }, (_, index) => coder.tree((index >> 1) + 1, { reversed: true }));
  return (length) => {
    const slot = slots[Math.min(length - 2, 3)](), bits = (slot >> 1) - 1;
    if (slot < 4) return slot;
    return (2 | slot & 1) * 2 ** bits + (slot < 14 ? near[slot - 4]() : coder.plainBits(bits - 4) * 16 + aligned());
  };
}

/** After a match, the byte that would have continued it guides the bits until they differ. */
function readLiteral(coder: RangeDecoder, { odds, guide }: { odds: Uint16Array; guide: number | null }): number {
  let node = 1;
  for (let shift = 7; shift >= 0; shift--) {
    const expected = guide === null ? -1 : guide >> shift & 1;
    node = node << 1 | coder.bit(odds, (expected + 1 << 8) + node);
    if ((node & 1) !== expected) guide = null;
  }
  return node & 0xff;
}

/** Fills `output` from an offset on. What lies before it is the dictionary. Throws on damage. */
export type ChunkDecoder = (packed: Uint8Array, into: { output: Uint8Array; from: number }) => void;

/** True when `properties` ask for more literal tables than LZMA2 allows, and than any writer of lists uses. */
export function isOversizedModel(properties: number): boolean {
  return properties % 9 + Math.floor(properties / 9) % 5 > MAX_CONTEXT_BITS;
}

/** `properties` is the byte that packs lc, lp and pb. */
export function lzmaDecoder(properties: number): ChunkDecoder {
  if (!(properties < MAX_PROPERTIES) || isOversizedModel(properties)) {
    throw new Error("The LZMA properties are invalid");
  }
  const contextBits = properties % 9, literalMask = (1 << Math.floor(properties / 9) % 5) - 1;
  const phaseMask = (1 << Math.floor(properties / 45)) - 1;
  const coder = new RangeDecoder();
  const literals: Uint16Array[] = [],
    isMatch = model(STATES * 16),
    isLong = model(STATES * 16),
    repeat = model(STATES * 4);
  const newLength = lengthReader(coder), repeatLength = lengthReader(coder), newDistance = distanceReader(coder);
  const recent = [0, 0, 0, 0];
  let state = 0;
  return (packed, { output, from }) => {
    coder.start(packed);
    for (let at = from, size = output.length; at < size;) {
      const phase = at & phaseMask, afterMatch = state >= FIRST_MATCH_STATE;
      if (!coder.bit(isMatch, state * 16 + phase)) {
        const context = (at & literalMask) << contextBits | (at && output[at - 1]) >> 8 - contextBits;
        const odds = literals[context] ??= model(LITERAL_TABLE);
        output[at] = readLiteral(coder, { odds, guide: afterMatch ? output[at - recent[0] - 1] : null });
        at++;
        state = state < 4 ? 0 : state < 10 ? state - 3 : state - 6;
        continue;
      }
      let length;
      if (coder.bit(repeat, state * 4)) {
        let rank = 0;
        while (rank < 3 && coder.bit(repeat, state * 4 + rank + 1)) rank++;
        if (rank > 0) recent.unshift(recent.splice(rank, 1)[0]);
        length = rank === 0 && !coder.bit(isLong, state * 16 + phase) ? 1 : repeatLength(phase);
        state = afterMatch ? 11 : length === 1 ? 9 : 8;
      } else {
        length = newLength(phase);
        recent.pop();
        recent.unshift(newDistance(length));
        state = afterMatch ? 10 : 7;
      }
      if (recent[0] >= at) throw new Error("The LZMA stream points before its start");
      for (const end = Math.min(size, at + length); at < end; at++) output[at] = output[at - recent[0] - 1];
    }
  };
}

export function decodeLzma(packed: Uint8Array, { properties, size }: { properties: number; size: number }): Uint8Array {
  const output = new Uint8Array(size);
  lzmaDecoder(properties)(packed, { output, from: 0 });
  return output;
}
