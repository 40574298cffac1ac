/** The two containers that the product index is made of. Both only grow, so a position in them stays valid. */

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
