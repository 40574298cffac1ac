import { packEntries } from "../analysis/contract.ts";
import { pace } from "../feeds/mod.ts";

const PART_BITS = 6;
const FIRST_PART_LENGTH = 64;

/** Gathers entries by their first bits, so that a million can be sorted in short turns of the event loop. */
export class EntryPile {
  readonly #parts = Array.from(
    { length: 2 ** PART_BITS },
    () => ({ entries: new BigUint64Array(FIRST_PART_LENGTH), length: 0 }),
  );

  add(entry: bigint): void {
    const part = this.#parts[Number(entry >> BigInt(64 - PART_BITS))];
    if (part.length === part.entries.length) {
      // Unlike a copy, a transfer frees the old memory at once.
      part.entries = new BigUint64Array(part.entries.buffer.transfer(part.entries.byteLength * 2));
    }
    part.entries[part.length++] = entry;
  }

  /** Uses the pile up. */
  async pack(): Promise<Uint8Array> {
    const packed = [];
    for (const { entries, length } of this.#parts) {
      packed.push(packEntries(entries.subarray(0, length)));
      await pace();
    }
    const all = new Uint8Array(packed.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const part of packed) {
      all.set(part, at);
      at += part.length;
    }
    for (const { entries } of this.#parts) entries.buffer.transfer(0);
    return all;
  }
}
