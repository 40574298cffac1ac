import { Buffer } from "node:buffer";
import { serialize } from "node:v8";
import { distinctProducts, distinctReferences } from "../record/distinct.ts";
import type { SourceRecord } from "../record/types.ts";
import { asText } from "./loose_json.ts";

/** Two origins must fit in one KV value of 64 KiB. */
const MAX_RECORD_BYTES = 29_000;
const MAX_REFERENCES = 100;
const MAX_CWES = 20;
const MAX_TAGS = 10;
/** What each text, and the references together, keep in a record that is too large. */
const SHARE_BYTES = 4500;

/** Removes repeats and bounds the record. References give way before products, on which search runs. */
export function fitRecord(record: SourceRecord): SourceRecord {
  record.products = distinctProducts(record.products);
  record.references = distinctReferences(record.references).slice(0, MAX_REFERENCES);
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
