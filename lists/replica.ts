import { withDeadline } from "../storage/mod.ts";
import { ESTABLISHED } from "./state.ts";
import { type Manifest, readManifest, readTable } from "./store.ts";

/** Past the first age a caller starts a look at the database, and past the second it waits for that look. */
const LOOK_AGE_MS = { stale: 2000, tooOld: 5000 };

/** The stored established list, or null when there is none. Throws when it is damaged. */
export async function loadEstablished(kv: Deno.Kv): Promise<ArrayBufferLike | null> {
  for (let manifest = await readManifest(kv, ESTABLISHED); manifest;) {
    const table = await readTable(kv, ESTABLISHED, manifest);
    if (table) return table;
    const tried: Manifest = manifest;
    manifest = await readManifest(kv, ESTABLISHED);
    if (editionOf(manifest) === editionOf(tried)) throw new Error("It is damaged. Run `lists sync` or `lists import`.");
  }
  return null;
}

function editionOf(manifest: Manifest | null): string | null {
  return manifest && `${manifest.date} ${manifest.digest}`;
}

export interface ReplicaOptions {
  onChange(established: ArrayBufferLike | null): void;
  /** Called once for a run of failures. The list in use stays. */
  onError(error: unknown): void;
  now?(): Date;
}

/** Follows the stored list for a server. Only analyses make it look, so an idle server reads nothing. */
export class ListReplica {
  readonly #kv: Deno.Kv;
  readonly #options: ReplicaOptions;
  #edition: string | null = null;
  #lookedAtMs = -Infinity;
  #look?: Promise<void>;
  #isFailing = false;

  constructor(kv: Deno.Kv, options: ReplicaOptions) {
    this.#kv = kv;
    this.#options = options;
  }

  /** Never rejects. Under steady traffic, or once the database has failed, it does not wait. */
  async catchUp(): Promise<void> {
    const ageMs = Math.abs(this.#nowMs() - this.#lookedAtMs);
    if (ageMs < LOOK_AGE_MS.stale) return;
    this.#look ??= this.#load().finally(() => this.#look = undefined);
    if (ageMs >= LOOK_AGE_MS.tooOld && !this.#isFailing) await withDeadline(this.#look).catch(() => {});
  }

  async #load(): Promise<void> {
    const startMs = this.#nowMs();
    try {
      const edition = editionOf(await readManifest(this.#kv, ESTABLISHED));
      if (edition !== this.#edition) this.#options.onChange(await loadEstablished(this.#kv));
      this.#edition = edition;
      this.#isFailing = false;
    } catch (error) {
      if (!this.#isFailing) this.#options.onError(error);
      this.#isFailing = true;
    }
    this.#lookedAtMs = startMs;
  }

  #nowMs(): number {
    return this.#options.now?.().getTime() ?? Date.now();
  }
}
