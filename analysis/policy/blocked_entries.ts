import { findParent } from "../common/mod.ts";
import { AddressRanges } from "./address_ranges.ts";
import { type EntryKind, pageOf } from "./entries.ts";
import type { Policy } from "./policy.ts";

/** A policy's `block`. Each look-up gives the entry that matches. */
export class BlockedEntries {
  readonly isEmpty: boolean;
  /** Whether any hash is an MD5 or a SHA-1. */
  readonly hasShortHashes: boolean;
  readonly #domains: Set<string>;
  readonly #exact: Set<string>;
  readonly #ips: AddressRanges;
  readonly #urls = new Map<string, string>();

  constructor(block: Policy["block"]) {
    this.isEmpty = Object.values(block).every(({ length }) => length === 0);
    this.hasShortHashes = block.hashes.some(({ length }) => length < 64);
    this.#domains = new Set(block.domains);
    this.#exact = new Set([...block.emails, ...block.hashes]);
    this.#ips = new AddressRanges(block.ips);
    for (const url of block.urls) {
      const { page, query } = pageOf(new URL(url));
      this.#urls.set(page + query, url);
    }
  }

  find(kind: Exclude<EntryKind, "url">, value: string): string | null {
    if (kind === "domain") return findParent(value, this.#domains);
    if (kind === "ip") return this.#ips.find(value);
    return this.#exact.has(value) ? value : null;
  }

  /** An entry with no query covers its page with any. */
  findUrl(url: URL): string | null {
    if (!this.#urls.size) return null;
    const { page, query } = pageOf(url);
    return this.#urls.get(page) ?? this.#urls.get(page + query) ?? null;
  }
}
