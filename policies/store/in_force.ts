import type { PolicyRef } from "../../access/mod.ts";
import { type PackedPolicy, packPolicy } from "../../analysis/contract.ts";
import { readPolicy } from "../text/read_policy.ts";
import type { PolicyStore } from "./store.ts";

/** Thousands of ordinary policies, or about fifteen of the largest. */
const MAX_CACHE_BYTES = 32 * 1024 * 1024;

interface Loaded {
  version: string;
  packed: PackedPolicy;
}

/** Tells which policy an analysis gets. Admission brings the account's current version, so nothing polls. */
export class PoliciesInForce {
  readonly store: PolicyStore;
  /** The server's own, for accounts with none. */
  readonly fallback: PackedPolicy | undefined;
  readonly #maxBytes: number;
  /** By account, the least recently used first. */
  readonly #cache = new Map<string, Loaded>();
  /** By version. */
  readonly #loading = new Map<string, Promise<PackedPolicy | undefined>>();
  #bytes = 0;
  #tried?: { text: string; packed: Promise<PackedPolicy> };

  constructor(
    store: PolicyStore,
    { fallback, maxBytes = MAX_CACHE_BYTES }: { fallback?: PackedPolicy; maxBytes?: number } = {},
  ) {
    this.store = store;
    this.fallback = fallback;
    this.#maxBytes = maxBytes;
  }

  /** Rejects when the account's policy cannot be loaded: a verdict without it would miss what the team has blocked. */
  async of(account: string, ref: PolicyRef | undefined): Promise<PackedPolicy | undefined> {
    if (!ref) {
      this.#forget(account);
      return this.fallback;
    }
    const cached = this.#cache.get(account);
    if (cached?.version === ref.version) return this.#keep(account, cached);
    let loading = this.#loading.get(ref.version);
    if (!loading) {
      loading = this.#load(account, ref).finally(() => this.#loading.delete(ref.version));
      this.#loading.set(ref.version, loading);
    }
    return await loading;
  }

  /** A text that is not stored. It is tried on many messages in a row, so the last is remembered. */
  trying(text: string): Promise<PackedPolicy> {
    if (this.#tried?.text !== text) {
      this.#tried = {
        text,
        packed: readPolicy(new TextEncoder().encode(text)).then(({ policy }) => packPolicy(policy)),
      };
    }
    return this.#tried.packed;
  }

  async #load(account: string, ref: PolicyRef): Promise<PackedPolicy | undefined> {
    const stored = await this.store.read(account, ref);
    return stored ? this.#keep(account, { version: stored.version, packed: packPolicy(stored.policy) }) : this.fallback;
  }

  #keep(account: string, loaded: Loaded): PackedPolicy {
    this.#forget(account);
    this.#cache.set(account, loaded);
    this.#bytes += bytesOf(loaded);
    while (this.#bytes > this.#maxBytes) this.#forget(this.#cache.keys().next().value!);
    return loaded.packed;
  }

  #forget(account: string): void {
    const loaded = this.#cache.get(account);
    if (!loaded) return;
    this.#cache.delete(account);
    this.#bytes -= bytesOf(loaded);
  }
}

/** One character beyond Latin-1 makes a string take two bytes for each. */
function bytesOf({ packed }: Loaded): number {
  return 2 * packed.json.length;
}
