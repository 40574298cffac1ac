/** The containers that the product index is made of. They only grow, so a position in them stays valid. */

export class NumberList {
  values: Uint32Array;
  length: number;

  constructor(saved: Uint32Array = new Uint32Array(0)) {
    this.values = saved;
    this.length = saved.length;
  }

  /** Returns its position. */
  push(value: number): number {
    if (this.length === this.values.length) {
      const { values } = this;
      (this.values = new Uint32Array(Math.ceil(this.length * 1.25) + 256)).set(values);
    }
    this.values[this.length] = value;
    return this.length++;
  }

  save(): Uint32Array {
    return this.values.subarray(0, this.length);
  }
}

/** Gives each distinct text a number. The empty text is 0. */
export class TextTable {
  readonly texts: string[];
  /** Filled by the first write, which an instance that only reads never makes. */
  #numbers = new Map<string, number>();

  constructor(saved: string[] = [""]) {
    this.texts = saved;
  }

  intern(text: string): number {
    const numbers = this.#numbers;
    while (numbers.size < this.texts.length) numbers.set(this.texts[numbers.size], numbers.size);
    // A copy, or a slice would keep the whole text that it was cut from alive.
    return numbers.get(text) ?? this.texts.push(structuredClone(text)) - 1;
  }
}

export type SavedChains = Record<"hashes" | "values", Uint32Array>;

/** Lists of numbers by hash. Unlike a Map, it comes back from a snapshot in milliseconds. */
export class HashChains {
  #hashes: NumberList;
  #values: NumberList;
  /** Both hold an entry plus one, or 0 at the end of a chain. */
  #previous = new NumberList();
  #last = new Uint32Array(2 ** 18);

  constructor(saved?: SavedChains) {
    this.#hashes = new NumberList(saved?.hashes);
    this.#values = new NumberList(saved?.values);
    for (const hash of this.#hashes.save()) this.#chain(hash);
  }

  add(hash: number, value: number): void {
    this.#hashes.push(hash);
    this.#values.push(value);
    this.#chain(hash);
  }

  /** In the order added. */
  find(hash: number): number[] {
    const found = [], hashes = this.#hashes.values, previous = this.#previous.values;
    for (let next = this.#last[hash % this.#last.length]; next; next = previous[next - 1]) {
      if (hashes[next - 1] === hash) found.push(this.#values.values[next - 1]);
    }
    return found.reverse();
  }

  save(): SavedChains {
    return { hashes: this.#hashes.save(), values: this.#values.save() };
  }

  #chain(hash: number): void {
    const bucket = hash % this.#last.length;
    this.#last[bucket] = this.#previous.push(this.#last[bucket]) + 1;
  }
}
