/** Writes records, and notes which ones changed so that every instance's index can follow. */
import { isDeepStrictEqual } from "node:util";
import { serialize } from "node:v8";
import { BULK_DEADLINE_MS, commit, pagesOf, pauseForLock, readAll, withRetries } from "../../storage/mod.ts";
import { isStorableId } from "../record/id.ts";
import type { SourceRecord, StoredCve } from "../record/types.ts";
import { KEYS } from "./keys.ts";

/** Small commits, because the calls of the API wait behind them. */
export const RECORDS_PER_COMMIT = 200;
/** KV allows 64 KiB a value and 800 KiB a commit. */
const MAX_RECORD_BYTES = 64_000;
const MAX_COMMIT_BYTES = 600_000;
/** A writer loses only when another one wins, so this is reached only under a storm of them. */
const MAX_ATTEMPTS = 200;

export interface Head {
  sequence: number;
  /** Records written since the beginning. */
  changes: number;
}

export const EMPTY_HEAD: Head = { sequence: 0, changes: 0 };

export interface Written {
  /** How many of the given records were dealt with; the rest need another commit. */
  taken: number;
  skipped: number;
  changed: StoredCve[];
  head: Head;
}

/** Makes at most one commit. */
export async function writeRecords(kv: Deno.Kv, records: readonly SourceRecord[], now: Date): Promise<Written> {
  const ids = [...new Set(records.map(({ id }) => id).filter(isStorableId))];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const entry = await withRetries(() => kv.get<Head>(KEYS.head), BULK_DEADLINE_MS);
    const values = await readAll<StoredCve>(kv, ids.map(KEYS.record), BULK_DEADLINE_MS);
    const plan = planCommit(records, { stored: new Map(ids.map((id, i) => [id, values[i]])), now });
    const before = entry.value ?? EMPTY_HEAD;
    if (!plan.changed.length) return { ...plan, head: before };
    const head = { sequence: before.sequence + 1, changes: before.changes + plan.changed.length };
    const isDone = await commit(() => {
      const operation = kv.atomic().check(entry).set(KEYS.head, head);
      for (const cve of plan.changed) operation.set(KEYS.record(cve.id), cve);
      return operation.set(KEYS.change(head.sequence), plan.changed.map(({ id }) => id));
    });
    if (isDone) return { ...plan, head };
    await pauseForLock();
  }
  throw new Error(`Cannot store CVE records: other writers won ${MAX_ATTEMPTS} times in a row`);
}

function planCommit(
  records: readonly SourceRecord[],
  { stored, now }: { stored: Map<string, StoredCve | null>; now: Date },
): Omit<Written, "head"> {
  const changed = new Map<string, StoredCve>();
  let taken = 0, skipped = 0, bytes = 0;
  for (; taken < records.length && bytes < MAX_COMMIT_BYTES; taken++) {
    const record = records[taken];
    const current = changed.get(record.id) ?? stored.get(record.id);
    const previous = current?.[record.origin];
    // Content can differ under an equal date.
    if (previous && ((record.modifiedAt ?? 0) < (previous.modifiedAt ?? 0) || isDeepStrictEqual(record, previous))) {
      continue;
    }
    const next = { ...current, id: record.id, updatedAt: now.getTime(), [record.origin]: record };
    const size = storedSize(next);
    if (size > MAX_RECORD_BYTES || !stored.has(record.id)) skipped++;
    else {
      changed.set(record.id, next);
      bytes += size;
    }
  }
  return { taken, skipped, changed: [...changed.values()] };
}

/** At least its size in KV. `serialize` is exact, but leaves native memory that the collector is slow to notice. */
function storedSize(cve: StoredCve): number {
  const atMost = 2 * JSON.stringify(cve).length;
  return atMost <= MAX_RECORD_BYTES ? atMost : serialize(cve).length;
}

/** The journal after `sequence`, in order. Entries that a snapshot made needless are gone, so it may start later. */
export async function* changesAfter(
  kv: Deno.Kv,
  sequence: number,
): AsyncGenerator<{ sequence: number; ids: string[] }> {
  const selector = { prefix: KEYS.journal, start: KEYS.change(sequence + 1) };
  for await (const page of pagesOf<string[]>(kv, { selector, size: 100 })) {
    for (const { key, value } of page) yield { sequence: key.at(-1) as number, ids: value };
  }
}

export async function pruneJournal(kv: Deno.Kv, throughSequence: number): Promise<void> {
  const selector = { prefix: KEYS.journal, end: KEYS.change(throughSequence + 1) };
  for await (const page of pagesOf(kv, { selector, size: 200 })) {
    await commit(() => page.reduce((operation, { key }) => operation.delete(key), kv.atomic()));
  }
}
