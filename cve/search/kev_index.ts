import type { KevEntry } from "../record/types.ts";
import type { ProductScope } from "./query.ts";
import { indexedWords, splitWords } from "./tokenizer.ts";
import { WordMap } from "./word_map.ts";

/** Finds the ids of KEV entries. The catalogue is small and replaced whole, so this is never saved. */
export class KevIndex {
  #entries: ReadonlyMap<number, KevEntry>;
  #idsByWord = new WordMap<number[]>();
  /** Folded, and made when first needed. */
  #products?: { id: number; vendor: string; product: string; fullName: string }[];

  constructor(entries: ReadonlyMap<number, KevEntry>) {
    this.#entries = entries;
    for (const [id, { name }] of entries) {
      for (const word of indexedWords(name ?? "")) {
        (this.#idsByWord.get(word) ?? this.#idsByWord.add(word, [])).push(id);
      }
    }
  }

  /** The entries whose name for the flaw holds the word. */
  named(word: string, options: { isPrefix: boolean }): number[] {
    return this.#idsByWord.find(word, options).flat();
  }

  /** The entries that name this vendor and product. KEV says nothing of versions. */
  about(scope: ProductScope): number[] {
    const vendor = fold(scope.vendor), product = fold(scope.product);
    if (!vendor && !product) return [];
    this.#products ??= Array.from(this.#entries, ([id, entry]) => {
      const vendor = fold(entry.vendor), product = fold(entry.product);
      return { id, vendor, product, fullName: vendor + product };
    });
    return this.#products.filter((entry) =>
      (!scope.vendor || entry.vendor === vendor) &&
      (!scope.product || entry.product === product || entry.fullName === product)
    ).map(({ id }) => id);
  }

  /** The catalogue gives days, so the whole day of `time` counts. */
  addedSince(time: number): number[] {
    const day = new Date(time).toISOString().slice(0, 10);
    return [...this.#entries].filter(([, { dateAdded }]) => dateAdded && dateAdded >= day).map(([id]) => id);
  }
}

function fold(name?: string | null): string {
  return splitWords(name ?? "").join("");
}
