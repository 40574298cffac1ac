import type { Reference } from "./types.ts";

/** Keeps the first spelling of each product. */
export function distinctProducts(products: readonly string[]): string[] {
  const byKey = new Map<string, string>();
  for (const product of products) {
    const key = product.toLowerCase().replaceAll("_", " ");
    if (!byKey.has(key)) byKey.set(key, product);
  }
  return [...byKey.values()];
}

/** Keeps the first place of each URL, and the first name given to it. */
export function distinctReferences(references: readonly Reference[]): Reference[] {
  const byUrl = new Map<string, Reference>();
  for (const reference of references) {
    if (!byUrl.get(reference.url)?.name) byUrl.set(reference.url, reference);
  }
  return [...byUrl.values()];
}
