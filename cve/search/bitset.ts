/** A set of small integers that grows as needed. At 400,000 records it takes 50 KB, and combines in microseconds. */
export class Bitset {
  constructor(public words: Uint32Array = new Uint32Array(0)) {}

  /** An empty set that need not grow for the slots below `slotCount`. */
  static withRoom(slotCount: number): Bitset {
    return new Bitset(new Uint32Array(Math.ceil(slotCount / 32)));
  }

  has(slot: number): boolean {
    return ((this.words[slot >>> 5] ?? 0) >>> slot & 1) === 1;
  }

  set(slot: number, isMember = true): void {
    const index = slot >>> 5;
    if (isMember) {
      if (index >= this.words.length) this.#grow(Math.ceil((index + 64) * 1.1));
      this.words[index] |= 1 << slot;
    } else if (index < this.words.length) this.words[index] &= ~(1 << slot);
  }

  clone(): Bitset {
    return new Bitset(this.words.slice());
  }

  and({ words: other }: Bitset): this {
    const words = this.words = this.words.subarray(0, other.length);
    for (let i = 0; i < words.length; i++) words[i] &= other[i];
    return this;
  }

  andNot({ words: other }: Bitset): this {
    const { words } = this;
    for (let i = Math.min(words.length, other.length) - 1; i >= 0; i--) words[i] &= ~other[i];
    return this;
  }

  or({ words: other }: Bitset): this {
    if (other.length > this.words.length) this.#grow(other.length);
    const { words } = this;
    for (let i = 0; i < other.length; i++) words[i] |= other[i];
    return this;
  }

  /** Drops the members that fail the test. */
  keep(test: (slot: number) => boolean): this {
    const { words } = this;
    for (let i = 0; i < words.length; i++) {
      for (let word = words[i]; word !== 0; word &= word - 1) {
        const bit = word & -word;
        if (!test(i * 32 + 31 - Math.clz32(bit))) words[i] ^= bit;
      }
    }
    return this;
  }

  get isEmpty(): boolean {
    for (let i = 0; i < this.words.length; i++) if (this.words[i] !== 0) return false;
    return true;
  }

  get size(): number {
    let size = 0;
    for (let i = 0; i < this.words.length; i++) {
      // The usual parallel bit count.
      let word = this.words[i];
      word -= word >>> 1 & 0x55555555;
      word = (word & 0x33333333) + (word >>> 2 & 0x33333333);
      size += Math.imul(word + (word >>> 4) & 0x0f0f0f0f, 0x01010101) >>> 24;
    }
    return size;
  }

  #grow(length: number): void {
    const words = new Uint32Array(length);
    words.set(this.words);
    this.words = words;
  }
}
