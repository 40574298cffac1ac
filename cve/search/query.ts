import type { Component } from "../match/component.ts";
import type { CveSeverity } from "../record/types.ts";
import type { Term } from "./tokenizer.ts";

export const CVE_SORTS = ["recent", "severity", "epss", "changed"] as const;
export type CveSort = typeof CVE_SORTS[number];

/** A place in a sort order: the sort's own key, the publication time and the id as a number. All three descend. */
export type Position = readonly [key: number, publishedAt: number, id: number];

export interface ProductScope {
  vendor?: string;
  product?: string;
  /** Needs a product. */
  version?: string;
  /** A CPE names its product exactly. */
  form?: Component["form"];
}

export interface CveQuery extends Omit<ProductScope, "form"> {
  /** One that `readCpe` can read. */
  cpe?: string;
  /** An id prefix, or words, versions and CPE names. Plain text: no character is an operator. */
  q?: string;
  severities?: readonly CveSeverity[];
  /** Only true filters. */
  kev?: boolean;
  ransomware?: boolean;
  /** False keeps the records without one. */
  poc?: boolean;
  /** Epoch milliseconds, inclusive. */
  publishedSince?: number;
  changedSince?: number;
  kevAddedSince?: number;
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

/** A known product with a version beside it. */
export interface Release {
  product: string;
  terms: Term[];
  /** The records of the product that cover the version. */
  covering: Iterable<number>;
  isOfProduct(id: number): boolean;
}

/** What a search needs besides its query. */
export interface Plan {
  idPrefix?: string;
  /** Those that are part of no release. */
  terms: Term[];
  releases: Release[];
  scopes: { scope: ProductScope; ids: Iterable<number> }[];
  /** The vendors and products asked for that no record lists. */
  unknownNames: string[];
  /** It asks about a product or a version while some records have no ranges yet. */
  lacksRanges: boolean;
}
