/** This process's copy of the search index: a snapshot from KV, then the journal since. */
import { BULK_DEADLINE_MS, withRetries } from "../../storage/mod.ts";
import { mergeOrigins } from "../record/merge.ts";
import type { StoredCve } from "../record/types.ts";
import { INDEX_VERSION, type SavedIndex, SearchIndex } from "../search/search_index.ts";
import { type Manifest, readBlob, writeBlob } from "./blobs.ts";
import { changesAfter, EMPTY_HEAD, type Head, pruneJournal, type Written } from "./journal.ts";
import { KEYS } from "./keys.ts";
import { OVERLAY_NAMES, Overlays } from "./overlays.ts";
import { readWhole, scanWhole } from "./records.ts";
import { Summaries } from "./summaries.ts";

/** A new instance replays up to this many changes, in about 0.2 s. */
export const SNAPSHOT_AFTER_CHANGES = 5000;
/** Past this share of dead slots, the index is rebuilt before it is saved. */
const MAX_WASTE = 0.4;

export interface SnapshotMeta {
  version: number;
  head: Head;
}

/** Its methods must not overlap: the store runs them one at a time. */
export class Replica {
  readonly overlays: Overlays;
  readonly summaries: Summaries;
  index: SearchIndex;
  refreshedAt: Date | null = null;
  #kv: Deno.Kv;
  /** The last commit that the index reflects, and KV's own when last seen. */
  #sequence = 0;
  #head = EMPTY_HEAD;
  #snapshot: Manifest<SnapshotMeta> | null = null;
  #isSnapshotUseless = false;

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
    this.overlays = new Overlays(kv);
    this.summaries = new Summaries(kv, this.overlays);
    this.index = new SearchIndex(this.overlays);
  }

  /** KV's last commit, when last seen. */
  get head(): Head {
    return this.#head;
  }

  /** One read when nothing has changed. */
  async catchUp(): Promise<void> {
    const keys = [KEYS.head, KEYS.refreshedAt, KEYS.manifest("index"), ...OVERLAY_NAMES.map(KEYS.manifest)] as const;
    const [head, refreshedAt, snapshot, ...manifests] = await withRetries(() =>
      this.#kv.getMany<[Head, Date, Manifest<SnapshotMeta>, ...Manifest[]]>(keys)
    );
    const snapshotLead = (snapshot.value?.meta.head.changes ?? 0) - this.#head.changes;
    this.#snapshot = snapshot.value;
    if (await this.overlays.follow(manifests)) {
      this.index.rejoinOverlay();
      this.summaries.forget();
    }
    const latest = head.value ?? EMPTY_HEAD;
    if (this.#sequence < latest.sequence) {
      // A warm index replays a few changes more cheaply than it loads a snapshot.
      const isFarBehind = snapshotLead > (this.#sequence ? 2 * SNAPSHOT_AFTER_CHANGES : 0);
      const isReplayed = !isFarBehind && await this.#replay(latest);
      if (!isReplayed && !(await this.#loadSnapshot() && await this.#replay(latest))) await this.#rebuild(latest);
    }
    this.#head = latest;
    this.refreshedAt = refreshedAt.value;
  }

  /** Indexes this process's own commit without reading it back. */
  async follow({ changed, head }: Written): Promise<void> {
    if (head.sequence <= this.#sequence) return;
    if (head.sequence !== this.#sequence + 1 || !changed.length) return await this.catchUp();
    this.#apply(changed, head.sequence);
    this.#head = head;
  }

  /** Completes an index from a format 1 snapshot. It reads every record, but indexes none again. */
  async addChangeTimes(): Promise<void> {
    if (!this.index.lacksChangeTimes) return;
    for await (const page of scanWhole(this.#kv)) this.index.addChangeTimes(page.map(mergeOrigins));
    this.index.lacksChangeTimes = false;
    this.#isSnapshotUseless = true;
  }

  async saveIfDue(): Promise<void> {
    await this.catchUp();
    await this.addChangeTimes();
    const previous = this.#snapshot?.meta.head ?? EMPTY_HEAD;
    if (!this.#isSnapshotUseless && this.#head.changes - previous.changes < SNAPSHOT_AFTER_CHANGES) return;
    if (this.index.waste > MAX_WASTE) await this.#rebuild(this.#head);
    await this.index.compact();
    const meta: SnapshotMeta = { version: INDEX_VERSION, head: this.#head };
    await writeBlob(this.#kv, { name: "index", value: this.index.save(), meta });
    this.#isSnapshotUseless = false;
    // What follows the previous snapshot stays, for instances that are a little behind, and so does what follows
    // that of the product index.
    const products = await withRetries(() => this.#kv.get<Manifest<SnapshotMeta>>(KEYS.manifest("products")));
    await pruneJournal(this.#kv, Math.min(previous.sequence, products.value?.meta.head.sequence ?? 0));
  }

  /** False when the journal no longer goes back far enough. */
  async #replay(latest: Head): Promise<boolean> {
    for await (const { sequence, ids } of changesAfter(this.#kv, this.#sequence)) {
      if (sequence !== this.#sequence + 1 || sequence > latest.sequence) break;
      this.#apply(await readWhole(this.#kv, ids, BULK_DEADLINE_MS), sequence);
    }
    return this.#sequence >= latest.sequence;
  }

  async #loadSnapshot(): Promise<boolean> {
    const snapshot = this.#snapshot;
    if (snapshot?.meta.version !== INDEX_VERSION) return false;
    const saved = await readBlob<SavedIndex>(this.#kv, "index", snapshot);
    if (saved) this.#adopt(new SearchIndex(this.overlays, saved), snapshot.meta.head);
    return saved !== null;
  }

  /** The only scan of the records: for a snapshot that is lost, of another version, or mostly dead slots. */
  async #rebuild(latest: Head): Promise<void> {
    const index = new SearchIndex(this.overlays);
    try {
      for await (const page of scanWhole(this.#kv)) index.put(page.map(mergeOrigins));
    } catch (error) {
      index.close();
      throw error;
    }
    this.#adopt(index, latest);
    this.#isSnapshotUseless = true;
  }

  #apply(changed: StoredCve[], sequence: number): void {
    this.summaries.forget(changed.map(({ id }) => id));
    this.index.put(changed.map(mergeOrigins));
    this.#sequence = sequence;
  }

  #adopt(index: SearchIndex, { sequence }: Head): void {
    this.summaries.forget();
    this.index.close();
    this.index = index;
    this.#sequence = sequence;
  }
}
