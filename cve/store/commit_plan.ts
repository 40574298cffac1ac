/** Decides what one commit of records holds. */
import { isDeepStrictEqual } from "node:util";
import { serialize } from "node:v8";
import type { SourceRecord, StoredCve } from "../record/types.ts";
import { KEYS } from "./keys.ts";
import { packOrigin, partCount, type RecordValue } from "./records.ts";

/** KV allows 64 KiB a value, and 800 KiB and 1,000 changes a commit. The last record taken may add 314 KB. */
const MAX_RECORD_BYTES = 64_500;
const MAX_COMMIT_BYTES = 450_000;
const MAX_COMMIT_PARTS = 700;

export interface Stored {
  value: RecordValue;
  whole: StoredCve;
}

export interface Plan {
  /** How many of the given records were dealt with; the rest need another commit. */
  taken: number;
  skipped: number;
  changed: Stored[];
  /** The parts of long ranges to write, in order. Null deletes one. */
  parts: [Deno.KvKey, Uint8Array | null][];
}

/** `stored` has an entry for each id that can be stored. */
export function planCommit(
  records: readonly SourceRecord[],
  { stored, now }: { stored: Map<string, Stored | null>; now: Date },
): Plan {
  const changed = new Map<string, Stored>();
  const parts: Plan["parts"] = [];
  let taken = 0, skipped = 0, bytes = 0;
  for (; taken < records.length && bytes < MAX_COMMIT_BYTES && parts.length < MAX_COMMIT_PARTS; taken++) {
    const record = records[taken], { id, origin } = record;
    const current = changed.get(id) ?? stored.get(id);
    const previous = current?.whole[origin];
    // Content can differ under an equal date.
    if (previous && ((record.modifiedAt ?? 0) < (previous.modifiedAt ?? 0) || isDeepStrictEqual(record, previous))) {
      continue;
    }
    const updatedAt = previous && isRefill(previous, record) ? current.whole.updatedAt : now.getTime();
    const { affected: _, ...summary } = record;
    const packed = packOrigin(record);
    const ranges = { ...current?.value.ranges, [origin]: packed?.ranges };
    const value = { ...current?.value, id, updatedAt, [origin]: summary, ranges };
    const size = storedSize(value);
    if (!packed || size > MAX_RECORD_BYTES || !stored.has(id)) {
      skipped++;
      continue;
    }
    changed.set(id, { value, whole: { ...current?.whole, id, updatedAt, [origin]: record } });
    for (let index = 0; index < Math.max(packed.parts.length, partCount(current?.value, origin)); index++) {
      parts.push([KEYS.ranges(id, origin, index), packed.parts[index] ?? null]);
    }
    bytes += packed.parts.reduce((sum, { length }) => sum + length, size);
  }
  return { taken, skipped, changed: [...changed.values()], parts };
}

/** The same revision, read again for its ranges. That is no change to whoever follows the record. */
function isRefill(previous: SourceRecord, record: SourceRecord): boolean {
  return !previous.affected && !!record.affected && previous.modifiedAt === record.modifiedAt;
}

/** At least its size in KV. `serialize` is exact, but leaves native memory that the collector is slow to notice. */
function storedSize({ ranges = {}, ...cve }: RecordValue): number {
  const packed = Object.values(ranges).map((item) => typeof item === "number" ? 0 : item?.length ?? 0);
  const atMost = 2 * packed.reduce((sum, length) => sum + length + 20, JSON.stringify(cve).length);
  return atMost <= MAX_RECORD_BYTES ? atMost : serialize({ ...cve, ranges }).length;
}
