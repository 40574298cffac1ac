import type { CveSeverity } from "../record/types.ts";

export const CVE_SORTS = ["recent", "severity", "epss"] as const;
export type CveSort = typeof CVE_SORTS[number];

/** A place in a sort order: the sort's own key, the publication time and the id as a number. All three descend. */
export type Position = readonly [key: number, publishedAt: number, id: number];

export interface CveQuery {
  /** An id prefix, or words. Plain text: no character is an operator. */
  q?: string;
  severities?: readonly CveSeverity[];
  /** Only true filters. */
  kev?: boolean;
  ransomware?: boolean;
  /** False keeps the records without one. */
  poc?: boolean;
  /** Epoch milliseconds, inclusive. */
  publishedSince?: number;
  /** Such as `CWE-79`; any of them. */
  cwes?: readonly string[];
  sort: CveSort;
  limit: number;
  /** Start after this place. */
  after?: Position;
}

export interface CveCounts {
  total: number;
  kev: number;
  ransomware: number;
  critical: number;
  publishedLast7Days: number;
}
