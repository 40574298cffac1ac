import { Buffer } from "node:buffer";
import { serialize } from "node:v8";
import { distinctProducts, distinctReferences } from "../record/distinct.ts";
import { distinctAffected } from "../record/distinct_affected.ts";
import type { SourceRecord } from "../record/types.ts";
import { fitRanges } from "./fit_ranges.ts";
import { asText } from "./loose_json.ts";

/** Two origins, with the ranges that stay beside them, must fit in one KV value of 64 KiB. */
const MAX_RECORD_BYTES = 29_000;
const MAX_REFERENCES = 100;
const MAX_CWES = 20;
const MAX_TAGS = 10;
/** What each text, and the references together, keep in a record that is too large. */
const SHARE_BYTES = 4500;

/** Removes repeats and bounds the record. `keyUrls` names the references to keep first, if some must go. */
export function fitRecord({ affected, ...record }: SourceRecord, keyUrls: () => string[] = () => []): SourceRecord {
  const all = record.references = distinctReferences(record.references);
  const fitted: SourceRecord = fitSummary({ ...record });
  if (fitted.references.length < all.length) {
    const byUrl = new Map(all.map((reference) => [reference.url, reference]));
    const references = [...new Set([...keyUrls(), ...byUrl.keys()])].map((url) => byUrl.get(url)!);
    Object.assign(fitted, fitSummary({ ...record, references, referencesTotal: all.length }));
  }
  // Ranges are stored apart, and take no room from the rest.
  const ranges = affected && fitRanges(distinctAffected(affected));
  if (ranges) fitted.affected = ranges;
  return fitted;
}

/** References give way before products, on which search runs. */
function fitSummary(record: SourceRecord): SourceRecord {
  record.products = distinctProducts(record.products);
  record.references = record.references.slice(0, MAX_REFERENCES);
  record.cwe = [...new Set(record.cwe)].slice(0, MAX_CWES);
  record.tags = [...new Set(record.tags)].slice(0, MAX_TAGS);
  // No character takes more than three bytes, which spares most records the exact measure.
  if (JSON.stringify(record).length * 3 <= MAX_RECORD_BYTES || sizeOf(record) <= MAX_RECORD_BYTES) return record;

  for (const texts of [record.description, record.mitigation]) {
    if (texts.en) texts.en = fitText(texts.en);
    if (texts.fr) texts.fr = fitText(texts.fr);
  }
  const { products, references } = record;
  record.products = [];
  record.references = takeWithin(references, SHARE_BYTES);
  record.products = takeWithin(products, MAX_RECORD_BYTES - sizeOf(record));
  record.references = takeWithin(references, MAX_RECORD_BYTES - sizeOf({ ...record, references: [] }) + 1);
  return record;
}

function fitText(text: string): string {
  while (sizeOf(text) > SHARE_BYTES) text = asText(text, Math.floor(text.length * 0.9));
  return text;
}

/** The first items, as many as fit with a comma each. */
function takeWithin<T>(items: T[], bytes: number): T[] {
  const end = items.findIndex((item) => (bytes -= sizeOf(item) + 1) < 0);
  return end < 0 ? items : items.slice(0, end);
}

/** As JSON or as KV stores it, whichever is larger. */
function sizeOf(value: unknown): number {
  return Math.max(Buffer.byteLength(JSON.stringify(value)), serialize(value).length);
}
