import { idToNumber } from "../record/id.ts";
import type { KevEntry } from "../record/types.ts";
import type { ProductScope } from "./query.ts";
import { indexedWords, splitWords } from "./tokenizer.ts";

/** Finds the ids of KEV entries. The catalogue is small and replaced whole, so this is never saved. */
export class KevIndex {
  #entries: ReadonlyMap<number, KevEntry>;
  #idsByWord = new Map<string, number[]>();

  constructor(entries: ReadonlyMap<number, KevEntry>) {
    this.#entries = entries;
    for (const [id, { name }] of entries) {
      for (const word of indexedWords(name ?? "")) {
        const ids = this.#idsByWord.get(word);
        if (ids) ids.push(id);
        else this.#idsByWord.set(word, [id]);
      }
    }
  }

  /** The entries whose name for the flaw holds the word. */
  named(word: string, { isPrefix }: { isPrefix: boolean }): number[] {
    if (!isPrefix) return this.#idsByWord.get(word) ?? [];
    return [...this.#idsByWord.keys()].filter((key) => key.startsWith(word)).flatMap((key) =>
      this.#idsByWord.get(key)!
    );
  }

  /** The catalogue gives days, so the whole day of `time` counts. */
  addedSince(time: number): number[] {
    const day = new Date(time).toISOString().slice(0, 10);
    return [...this.#entries].filter(([, { dateAdded }]) => dateAdded && dateAdded >= day).map(([id]) => id);
  }
}

const foldedNames = new WeakMap<KevEntry, [vendor: string, product: string]>();

function fold(name?: string | null): string {
  return splitWords(name ?? "").join("");
}

/** The ids of the entries that name this vendor and product. KEV says nothing of versions. */
export function entriesAbout(entries: readonly KevEntry[], { vendor, product }: ProductScope): number[] {
  const wanted = { vendor: fold(vendor), product: fold(product) };
  if (!wanted.vendor && !wanted.product) return [];
  return entries.filter((entry) => {
    if (!foldedNames.has(entry)) foldedNames.set(entry, [fold(entry.vendor), fold(entry.product)]);
    const [maker, name] = foldedNames.get(entry)!;
    return (!vendor || maker === wanted.vendor) && (!product || [name, maker + name].includes(wanted.product));
  }).map(({ id }) => idToNumber(id));
}
