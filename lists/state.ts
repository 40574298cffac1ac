/** What is remembered of each list's syncs and imports. Times are epoch milliseconds. */
import { withRetries } from "../storage/mod.ts";
import { ESTABLISHED } from "./names.ts";

export const KEYS = {
  lease: (list: string) => list === ESTABLISHED ? ["lists", "lease"] : ["lists", "lease", list],
  /** The lease on the limits that all block lists share. */
  room: ["lists", "room"],
  manifests: ["lists", "manifest"],
  state: (list: string) => ["lists", "state", list],
  manifest: (list: string) => ["lists", "manifest", list],
  buckets: (list: string) => ["lists", "bucket", list],
  bucket: (list: string, { index, side }: { index: number; side: number }) => ["lists", "bucket", list, index, side],
} as const;

/** A file that was read whole. */
export interface Reading {
  /** Packed, as in a `HashTable`. */
  entries: Uint8Array;
  /** How many values they stand for. */
  size: number;
  /** Rows. */
  read: number;
  /** Rows that are unreadable, or that the list must not hold. */
  skipped: number;
  /** Says which rows were unreadable, if any. */
  warning: string | null;
  endsWithBreak?: boolean;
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
  origin?: Origin;
}

/** Where the stored list was downloaded from. The URL is hashed, since it may hold a secret. */
export interface Origin extends Pick<Reading, "endsWithBreak"> {
  url: string;
  etag: string | null;
}

export async function readState(kv: Deno.Kv, list: string): Promise<ListState> {
  return (await withRetries(() => kv.get<ListState>(KEYS.state(list)))).value ?? {};
}
