/** The stored form of CVE data. Changing it means a new format version and a migration. */
import type { Lang } from "../../lang.ts";
import type { AffectedProduct } from "./affected.ts";

export const CVE_SEVERITIES = ["unknown", "low", "medium", "high", "critical"] as const;
export type CveSeverity = typeof CVE_SEVERITIES[number];

export interface Cvss {
  version: "2.0" | "3.0" | "3.1" | "4.0";
  score: number;
  vector: string | null;
}

export interface Reference {
  url: string;
  name?: string;
}

/** Who described the record: NVD, or the CVE Program (CVE Services and cvelistV5). */
export type Origin = "nvd" | "program";

/** One origin's account of a CVE, reduced and bounded. */
export interface SourceRecord {
  id: string;
  origin: Origin;
  /** Epoch milliseconds. */
  publishedAt: number | null;
  modifiedAt: number | null;
  rejected: boolean;
  description: Partial<Record<Lang, string>>;
  cvss: Cvss | null;
  products: string[];
  /** Absent while the record lacks its ranges, as one of format 1 does, and on a page of search results. */
  affected?: AffectedProduct[];
  cwe: string[];
  references: Reference[];
  /** How many the source has, when `references` was cut. */
  referencesTotal?: number;
  /** The source's own, such as `disputed`. */
  tags: string[];
  /** A reference is tagged as an exploit, or SSVC says `poc`. */
  hasExploit: boolean;
  mitigation: Partial<Record<Lang, string>>;
}

/** Each origin is kept apart, so that the order in which they arrive makes no difference. */
export interface StoredCve {
  id: string;
  /** When it was last written, in epoch milliseconds. */
  updatedAt: number;
  nvd?: SourceRecord;
  program?: SourceRecord;
}

/** The origins merged. */
export type CveRecord = Omit<SourceRecord, "origin"> & {
  updatedAt: number;
  /** Made from a KEV entry, for want of a record. */
  isStub?: true;
};

/** A format 1 table has none of the optional fields until the next sync. */
export interface KevEntry {
  id: string;
  ransomware: boolean;
  requiredAction: string | null;
  /** CISA's name for the flaw. */
  name?: string | null;
  /** Days, as in `2021-12-10`. */
  dateAdded?: string | null;
  dueDate?: string | null;
  vendor?: string | null;
  product?: string | null;
  description?: string | null;
  cwe?: string[];
}

export interface Poc {
  name: string;
  url: string;
  stars: number | null;
  description: string | null;
}

export interface Epss {
  score: number;
  percentile: number;
}

/** A record with what the other sources say of it. */
export interface CveSummaryFacts extends CveRecord {
  kev: KevEntry | null;
  /** When a change of the record or of its KEV entry was last stored. 0 when unknown. */
  changedAt: number;
  /** The PoC index has an entry. */
  dedicatedPoc: boolean;
  epss: Epss | null;
}

export interface CveFacts extends CveSummaryFacts {
  pocs: Poc[];
}
