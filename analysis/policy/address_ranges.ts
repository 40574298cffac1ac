import { bitsOf } from "./block_keys.ts";

/** IP addresses and CIDR ranges, as `readEntry` gives them. A look-up costs one step for each prefix length in use. */
export class AddressRanges {
  /** Each entry by its prefix, in bits. */
  readonly #entries = new Map<string, string>();
  readonly #lengths = new Set<number>();

  constructor(entries: readonly string[]) {
    for (const entry of entries) {
      const [ip, length] = entry.split("/"), prefix = bitsOf(ip).slice(0, length ? Number(length) + 1 : undefined);
      this.#entries.set(prefix, entry);
      this.#lengths.add(prefix.length);
    }
  }

  /** The entry that covers a normalised address. */
  find(ip: string): string | null {
    if (!this.#entries.size) return null;
    const bits = bitsOf(ip);
    return this.#lengths.values().map((length) => this.#entries.get(bits.slice(0, length))).find(Boolean) ?? null;
  }
}
