/** What is remembered of each list's syncs and imports. Times are epoch milliseconds. */
import { withRetries } from "../storage/mod.ts";

export const ESTABLISHED = "established";

export const KEYS = {
  lease: ["lists", "lease"],
  state: (list: string) => ["lists", "state", list],
  manifest: (list: string) => ["lists", "manifest", list],
  buckets: (list: string) => ["lists", "bucket", list],
  bucket: (list: string, { index, side }: { index: number; side: number }) => ["lists", "bucket", list, index, side],
} as const;

/** A file that was read whole. */
export interface Reading {
  /** Packed, as in a `HashTable`. */
  entries: Uint8Array;
  /** Rows. */
  read: number;
  /** Rows that are unreadable, or that the list must not hold. */
  skipped: number;
  /** Says which rows were unreadable, if any. */
  warning: string | null;
}

export interface Tally extends Pick<Reading, "read" | "skipped"> {
  /** Buckets that were written. */
  changed: number;
}

export interface ListState {
  succeededAt?: number;
  /** Of the last file that was stored. */
  tally?: Tally;
  /** Of a sync. Cleared by a success. */
  failure?: { at: number; message: string };
  /** Where the stored list was downloaded from. The URL is hashed, since a mirror's may hold a secret. */
  origin?: { url: string; etag: string | null };
}

export async function readState(kv: Deno.Kv, list: string): Promise<ListState> {
  return (await withRetries(() => kv.get<ListState>(KEYS.state(list)))).value ?? {};
}
