import { MIN_PREFIX_LENGTH } from "./tokenizer.ts";

/** A map from words that can also be asked for a prefix, without a look at every word. */
export class WordMap<V> {
  #values = new Map<string, V>();
  #wordsByStart = new Map<string, string[]>();

  get size(): number {
    return this.#values.size;
  }

  get(word: string): V | undefined {
    return this.#values.get(word);
  }

  /** The word is new. */
  add(word: string, value: V): V {
    const start = word.slice(0, MIN_PREFIX_LENGTH);
    if (!this.#wordsByStart.has(start)) this.#wordsByStart.set(start, []);
    this.#wordsByStart.get(start)!.push(word);
    this.#values.set(word, value);
    return value;
  }

  /** A prefix has at least `MIN_PREFIX_LENGTH` characters. */
  find(word: string, { isPrefix }: { isPrefix: boolean }): V[] {
    const near = this.#wordsByStart.get(word.slice(0, MIN_PREFIX_LENGTH)) ?? [];
    return near.filter((key) => isPrefix ? key.startsWith(word) : key === word).map((key) => this.#values.get(key)!);
  }

  entries(): [string, V][] {
    return [...this.#values];
  }
}
