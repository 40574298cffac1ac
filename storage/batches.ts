import { withRetries } from "./deadline.ts";

/** Bulk calls may queue behind other writers, and nobody waits on them. */
export const BULK_DEADLINE_MS = 30_000;

/** KV's limit for `getMany`. */
const KEYS_PER_READ = 10;

export function* chunksOf<T>(items: readonly T[], size: number): Generator<T[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}

export async function readAll<T>(kv: Deno.Kv, keys: Deno.KvKey[], deadlineMs?: number): Promise<(T | null)[]> {
  const reads = [...chunksOf(keys, KEYS_PER_READ)].map((some) => withRetries(() => kv.getMany<T[]>(some), deadlineMs));
  return (await Promise.all(reads)).flat().map(({ value }) => value);
}

/** The entries of a range, a page at a time, each under a deadline. */
export async function* pagesOf<T>(
  kv: Deno.Kv,
  { selector, size }: { selector: Deno.KvListSelector; size: number },
): AsyncGenerator<Deno.KvEntry<T>[]> {
  let cursor: string | undefined;
  while (true) {
    const [page, next] = await withRetries(async () => {
      const entries = kv.list<T>(selector, { limit: size, batchSize: size, cursor });
      const page = [];
      let last = cursor;
      for await (const entry of entries) {
        page.push(entry);
        last = entries.cursor;
      }
      return [page, last] as const;
    }, BULK_DEADLINE_MS);
    if (page.length) yield page;
    if (page.length < size) return;
    cursor = next;
  }
}

export async function commit(build: () => Deno.AtomicOperation, deadlineMs = BULK_DEADLINE_MS): Promise<boolean> {
  return (await withRetries(() => build().commit(), deadlineMs)).ok;
}
