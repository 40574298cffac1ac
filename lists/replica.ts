import type { Lists } from "../analysis/contract.ts";
import { withDeadline } from "../storage/mod.ts";
import { ESTABLISHED, isBlockList, nameOf } from "./names.ts";
import { editionOf, loadTable, type Manifest, readManifests } from "./store.ts";

/** Past the first age a caller starts a look at the database, and past the second it waits for that look. */
const LOOK_AGE_MS = { stale: 2000, tooOld: 5000 };

export interface ReplicaOptions {
  onChange(lists: Lists): void;
  /** Called once for a run of failures, with the list's name if only one fails. What is in use stays. */
  onError(error: unknown, list?: string): void;
  now?(): Date;
}

/** Follows the stored lists for a server. Only analyses make it look, so an idle server reads nothing. */
export class ListReplica {
  readonly #kv: Deno.Kv;
  readonly #options: ReplicaOptions;
  readonly #held = new Map<string, { edition: string | null; table: ArrayBufferLike }>();
  /** The ids of the lists that failed in the last look, or undefined for the look itself. */
  #failing = new Set<string | undefined>();
  #lookedAtMs = -Infinity;
  #look?: Promise<void>;

  constructor(kv: Deno.Kv, options: ReplicaOptions) {
    this.#kv = kv;
    this.#options = options;
  }

  /** Never rejects. Under steady traffic, or once the database has failed, it does not wait. */
  async catchUp(): Promise<void> {
    const ageMs = Math.abs(this.#nowMs() - this.#lookedAtMs);
    if (ageMs < LOOK_AGE_MS.stale) return;
    this.#look ??= this.load().finally(() => this.#look = undefined);
    if (ageMs >= LOOK_AGE_MS.tooOld && this.#failing.size === 0) await withDeadline(this.#look).catch(() => {});
  }

  /** One look, however long it takes. While nothing changes, that is one read for all lists. Never rejects. */
  async load(): Promise<void> {
    const startMs = this.#nowMs(), failing = new Set<string | undefined>();
    const fail = (error: unknown, id?: string) => {
      if (!this.#failing.has(id)) this.#options.onError(error, id && nameOf(id));
      failing.add(id);
      return false;
    };
    try {
      const manifests = await readManifests(this.#kv);
      let hasChanged = false;
      for (const id of new Set([...this.#held.keys(), ...manifests.keys()])) {
        if (await this.#follow(id, manifests.get(id)).catch((error) => fail(error, id))) hasChanged = true;
      }
      if (hasChanged) this.#options.onChange(this.#lists());
    } catch (error) {
      fail(error);
    }
    this.#failing = failing;
    this.#lookedAtMs = startMs;
  }

  /** Gives whether the list has changed. */
  async #follow(id: string, manifest: Manifest | null = null): Promise<boolean> {
    const edition = editionOf(manifest);
    if (edition === this.#held.get(id)?.edition) return false;
    const table = manifest && await loadTable(this.#kv, id, manifest);
    if (table) this.#held.set(id, { edition, table });
    else this.#held.delete(id);
    return true;
  }

  #lists(): Lists {
    return {
      established: this.#held.get(ESTABLISHED)?.table ?? null,
      blocked: [...this.#held.keys()].filter(isBlockList).sort()
        .map((id) => ({ name: nameOf(id), table: this.#held.get(id)!.table })),
    };
  }

  #nowMs(): number {
    return this.#options.now?.().getTime() ?? Date.now();
  }
}
