/** Writes records, and notes which ones changed so that every instance's index can follow. */
import { BULK_DEADLINE_MS, commit, pagesOf, pauseForLock, readAll, withRetries } from "../../storage/mod.ts";
import { isStorableId } from "../record/id.ts";
import type { SourceRecord, StoredCve } from "../record/types.ts";
import { planCommit, type Stored } from "./commit_plan.ts";
import { KEYS } from "./keys.ts";
import { type RecordValue, withRanges } from "./records.ts";

/** Small commits, because the calls of the API wait behind them. */
export const RECORDS_PER_COMMIT = 200;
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
  /** With their ranges. */
  changed: StoredCve[];
  head: Head;
}

/** Makes at most one commit. */
export async function writeRecords(kv: Deno.Kv, records: readonly SourceRecord[], now: Date): Promise<Written> {
  const ids = [...new Set(records.map(({ id }) => id).filter(isStorableId))];
  for (let attempt = 0; attempt < MAX_ATTEMPTS; attempt++) {
    const entry = await withRetries(() => kv.get<Head>(KEYS.head), BULK_DEADLINE_MS);
    const { taken, skipped, ...plan } = planCommit(records, { stored: await readStored(kv, ids), now });
    const changed = plan.changed.map(({ whole }) => whole);
    const before = entry.value ?? EMPTY_HEAD;
    if (!changed.length) return { taken, skipped, changed, head: before };
    const head = { sequence: before.sequence + 1, changes: before.changes + changed.length };
    const isDone = await commit(() => {
      const operation = kv.atomic().check(entry).set(KEYS.head, head);
      for (const { value } of plan.changed) operation.set(KEYS.record(value.id), value);
      for (const [key, part] of plan.parts) part ? operation.set(key, part) : operation.delete(key);
      return operation.set(KEYS.change(head.sequence), changed.map(({ id }) => id));
    });
    if (isDone) return { taken, skipped, changed, head };
    await pauseForLock();
  }
  throw new Error(`Cannot store CVE records: other writers won ${MAX_ATTEMPTS} times in a row`);
}

async function readStored(kv: Deno.Kv, ids: readonly string[]): Promise<Map<string, Stored | null>> {
  const values = (await readAll<RecordValue>(kv, ids.map(KEYS.record), BULK_DEADLINE_MS)).filter((v) => v !== null);
  const stored = new Map<string, Stored | null>(ids.map((id) => [id, null]));
  (await withRanges(kv, values, BULK_DEADLINE_MS)).forEach((whole, i) =>
    stored.set(whole.id, { value: values[i], whole })
  );
  return stored;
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
