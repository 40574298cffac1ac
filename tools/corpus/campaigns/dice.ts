/** Choices that one seed repeats. */
export class Dice {
  #state: number;

  constructor(seed: number) {
    this.#state = seed;
  }

  below(bound: number): number {
    this.#state = Math.imul(this.#state, 1664525) + 1013904223 >>> 0;
    return Math.floor(this.#state / 2 ** 32 * bound);
  }

  pick<T>(choices: readonly T[]): T {
    return choices[this.below(choices.length)];
  }

  letters(length: number, alphabet = "abcdefghijklmnopqrstuvwxyz"): string {
    return Array.from({ length }, () => alphabet[this.below(alphabet.length)]).join("");
  }
}
