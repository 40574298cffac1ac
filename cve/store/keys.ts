/** Everything that the store keeps in KV. The sync has `["cve", "sync", …]`. */

export type BlobName = "index" | "products" | "kev" | "poc" | "epss";

export const KEYS = {
  /** A `RecordValue`. */
  record: (id: string) => ["cve", "record", id],
  records: ["cve", "record"],
  /** A part of the ranges that are too long for the record's own value. */
  ranges: (id: string, origin: string, index: number) => ["cve", "ranges", id, origin, index],
  /** The ids that one commit changed, under its sequence number. */
  change: (sequence: number) => ["cve", "journal", sequence],
  journal: ["cve", "journal"],
  /** The journal's `Head`. Every write of records checks it, which puts all writers in one order. */
  head: ["cve", "head"],
  pocs: (id: string) => ["cve", "pocs", id],
  manifest: (name: BlobName) => ["cve", "manifest", name],
  chunk: (name: BlobName, side: number, index: number) => ["cve", "chunk", name, side, index],
  refreshedAt: ["cve", "refreshed_at"],
} as const;
