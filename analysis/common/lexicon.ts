/** The id of a word that a lexicon does not hold. */
export const UNKNOWN = 0;

function lowerCode(text: string, at: number): number {
  const code = text.charCodeAt(at);
  return code >= 65 && code <= 90 ? code | 32 : code;
}

/**
 * Numbers a fixed set of lower-case words from 1, and finds them inside a text, in any ASCII case. A `Map` would need
 * each word cut out, lower-cased and hashed as a string of its own, which takes several times as long.
 */
export class Lexicon {
  /** By id. */
  readonly words: readonly string[];
  /** Ids by hash, at most half full. A taken slot passes to the next. */
  readonly #slots: Uint32Array;

  constructor(words: Iterable<string>) {
    this.words = ["", ...new Set(words)];
    this.#slots = new Uint32Array(2 ** Math.ceil(Math.log2(2 * this.words.length)));
    for (let id = 1; id < this.words.length; id++) {
      this.#slots[this.#slotOf(this.words[id], 0, this.words[id].length)] = id;
    }
  }

  idOf(text: string, start = 0, end: number = text.length): number {
    return this.#slots[this.#slotOf(text, start, end)];
  }

  /** The word in lower case, or "" when it is not held. */
  find(text: string, start = 0, end: number = text.length): string {
    return this.words[this.idOf(text, start, end)];
  }

  /** The word's slot, or else the free one where it would go. */
  #slotOf(text: string, start: number, end: number): number {
    let hash = 0;
    for (let at = start; at < end; at++) hash = Math.imul(hash ^ lowerCode(text, at), 0x01000193);
    const mask = this.#slots.length - 1;
    for (let slot = (hash ^ hash >>> 15) & mask;; slot = (slot + 1) & mask) {
      const id = this.#slots[slot];
      if (id === UNKNOWN) return slot;
      const word = this.words[id];
      if (word.length !== end - start) continue;
      let same = 0;
      while (same < word.length && word.charCodeAt(same) === lowerCode(text, start + same)) same++;
      if (same === word.length) return slot;
    }
  }
}
