import type { CveRecord, KevEntry } from "./types.ts";

/** What stands in for the missing record of a KEV entry. It is never stored. */
export function stubOf({ id, vendor, product, name, description, cwe = [] }: KevEntry, changedAt: number): CveRecord {
  const text = description ?? name;
  const namesVendor = `${product} `.toLowerCase().startsWith(`${vendor} `.toLowerCase());
  const fullName = [namesVendor ? null : vendor, product].filter(Boolean).join(" ");
  return {
    id,
    isStub: true,
    publishedAt: null,
    modifiedAt: null,
    rejected: false,
    description: text ? { en: text } : {},
    cvss: null,
    products: fullName ? [fullName] : [],
    cwe,
    references: [],
    tags: [],
    hasExploit: false,
    mitigation: {},
    updatedAt: changedAt,
  };
}
