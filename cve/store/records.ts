/** How a record lies in KV: short ranges are in its value, and long ones under further keys that a search never reads. */
import { Buffer } from "node:buffer";
import { BULK_DEADLINE_MS, pagesOf, readAll } from "../../storage/mod.ts";
import { mergeOrigins } from "../record/merge.ts";
import { MAX_PACKED_BYTES, type PackedRanges, packRanges, unpackRanges } from "../record/packed_ranges.ts";
import type { Origin, StoredCve } from "../record/types.ts";
import { KEYS } from "./keys.ts";

const ORIGINS: readonly Origin[] = ["nvd", "program"];
const MAX_INLINE_BYTES = 2800;
const PART_BYTES = 63_000;
const MAX_PARTS = Math.ceil(MAX_PACKED_BYTES / PART_BYTES);
const RECORDS_PER_PAGE = 200;

/** A record's own value. Its origins have no `affected`. */
export interface RecordValue extends StoredCve {
  /** Each origin's ranges, or the number of parts that hold them. An origin of format 1 has neither. */
  ranges?: Partial<Record<Origin, PackedRanges | number>>;
}

/** What replaces one origin of a record. */
export interface PackedOrigin {
  ranges: PackedRanges | number | undefined;
  parts: Uint8Array[];
}

/** The stored records among these ids, with their ranges. */
export async function readWhole(kv: Deno.Kv, ids: readonly string[], deadlineMs?: number): Promise<StoredCve[]> {
  const values = await readAll<RecordValue>(kv, ids.map(KEYS.record), deadlineMs);
  return await withRanges(kv, values.filter((value) => value !== null), deadlineMs);
}

/** Every stored record with its ranges, a page at a time. */
export async function* scanWhole(kv: Deno.Kv): AsyncGenerator<StoredCve[]> {
  for await (const page of pagesOf<RecordValue>(kv, { selector: { prefix: KEYS.records }, size: RECORDS_PER_PAGE })) {
    yield await withRanges(kv, page.map(({ value }) => value), BULK_DEADLINE_MS);
  }
}

/** The records that lack their ranges, in the order of their keys. It reads every record after `afterId`. */
export async function* scanLacking(kv: Deno.Kv, afterId?: string): AsyncGenerator<StoredCve> {
  const selector = { prefix: KEYS.records, ...afterId && { start: [...KEYS.record(afterId), 0] } };
  for await (const page of pagesOf<RecordValue>(kv, { selector, size: RECORDS_PER_PAGE })) {
    const values = page.map(({ value }) => value)
      .filter((value) => ORIGINS.some((origin) => value[origin] && value.ranges?.[origin] === undefined));
    for (const stored of await withRanges(kv, values, BULK_DEADLINE_MS)) {
      const { affected, rejected } = mergeOrigins(stored);
      if (!affected && !rejected) yield stored;
    }
  }
}

export async function withRanges(
  kv: Deno.Kv,
  values: readonly RecordValue[],
  deadlineMs?: number,
): Promise<StoredCve[]> {
  const records = [];
  for (const value of values) {
    const isSplit = partCount(value, "nvd") + partCount(value, "program") > 0;
    records.push(isSplit ? await readSplit(kv, value.id, deadlineMs) : unpack(value, []));
  }
  return records;
}

export function partCount(value: RecordValue | null | undefined, origin: Origin): number {
  const ranges = value?.ranges?.[origin];
  return typeof ranges === "number" ? ranges : 0;
}

/** Null when the ranges are too long for one read. */
export function packOrigin({ affected }: NonNullable<StoredCve[Origin]>): PackedOrigin | null {
  const packed = affected && packRanges(affected);
  if (!(packed instanceof Uint8Array) || packed.length <= MAX_INLINE_BYTES) return { ranges: packed, parts: [] };
  if (packed.length > MAX_PACKED_BYTES) return null;
  const length = Math.ceil(packed.length / PART_BYTES);
  return {
    ranges: length,
    parts: Array.from({ length }, (_, i) => packed.slice(i * PART_BYTES, (i + 1) * PART_BYTES)),
  };
}

/** One read takes the value again with every part that it may have, so that no write can come between them. */
async function readSplit(kv: Deno.Kv, id: string, deadlineMs?: number): Promise<StoredCve> {
  const keys = ORIGINS.flatMap((origin) => Array.from({ length: MAX_PARTS }, (_, i) => KEYS.ranges(id, origin, i)));
  const [value, ...parts] = await readAll<unknown>(kv, [KEYS.record(id), ...keys], deadlineMs);
  return unpack(value as RecordValue, parts as (Uint8Array | null)[]);
}

function unpack({ ranges, ...cve }: RecordValue, parts: readonly (Uint8Array | null)[]): StoredCve {
  ORIGINS.forEach((origin, index) => {
    const packed = ranges?.[origin];
    if (packed === undefined) return;
    const own = typeof packed === "number" ? parts.slice(index * MAX_PARTS, index * MAX_PARTS + packed) : [];
    // With a part lost, the record lacks its ranges, and says so.
    if (!own.every((part) => part !== null)) return;
    cve[origin] = { ...cve[origin]!, affected: unpackRanges(typeof packed === "number" ? Buffer.concat(own) : packed) };
  });
  return cve;
}
