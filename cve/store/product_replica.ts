/** This process's copy of the product index. It has a snapshot and a queue of its own, so no search waits for it. */
import { BULK_DEADLINE_MS, withRetries } from "../../storage/mod.ts";
import { Matcher } from "../match/matcher.ts";
import { PRODUCT_INDEX_VERSION, ProductIndex, type SavedProducts } from "../match/product_index.ts";
import type { Threats } from "../match/urgency.ts";
import { mergeOrigins } from "../record/merge.ts";
import { type Manifest, readBlob, writeBlob } from "./blobs.ts";
import { changesAfter, EMPTY_HEAD, type Head, type Written } from "./journal.ts";
import { KEYS } from "./keys.ts";
import { readWhole, scanWhole } from "./records.ts";
import { SNAPSHOT_AFTER_CHANGES, type SnapshotMeta } from "./replica.ts";

/** It reads from KV only when it is asked something and is behind. */
export class ProductReplica {
  #kv: Deno.Kv;
  #index = new ProductIndex();
  #matcher: Matcher | null = null;
  /** The last commit that the index reflects. */
  #head = EMPTY_HEAD;
  #isSnapshotUseless = false;
  #turn: Promise<unknown> = Promise.resolve();
  #waiting = 0;

  constructor(kv: Deno.Kv) {
    this.#kv = kv;
  }

  /** One that knows every commit up to `head`. */
  async matcherAt(head: Head, threats: Threats): Promise<Matcher> {
    if (this.#head.sequence < head.sequence) await this.#inTurn(() => this.#catchUp(head));
    return this.#matcher ??= new Matcher(this.#index, threats);
  }

  /** Indexes this process's own commit without reading it back, if it is the next one. Otherwise the journal has it. */
  follow({ changed, head }: Written): void {
    if (this.#waiting || !changed.length || head.sequence !== this.#head.sequence + 1) return;
    this.#index.put(changed.map(mergeOrigins));
    this.#head = head;
  }

  saveIfDue(): Promise<void> {
    return this.#inTurn(async () => {
      const latest = (await withRetries(() => this.#kv.get<Head>(KEYS.head))).value ?? EMPTY_HEAD;
      const saved = (await this.#snapshot())?.meta.head ?? EMPTY_HEAD;
      if (!this.#isSnapshotUseless && latest.changes - saved.changes < SNAPSHOT_AFTER_CHANGES) return;
      await this.#catchUp(latest);
      const meta: SnapshotMeta = { version: PRODUCT_INDEX_VERSION, head: this.#head };
      await writeBlob(this.#kv, { name: "products", value: this.#index.save(), meta });
      this.#isSnapshotUseless = false;
    });
  }

  async #catchUp(latest: Head): Promise<void> {
    if (this.#head.sequence >= latest.sequence) return;
    const snapshot = await this.#snapshot();
    const snapshotLead = (snapshot?.meta.head.changes ?? 0) - this.#head.changes;
    // A warm index replays a few changes more cheaply than it loads a snapshot.
    const isFarBehind = snapshotLead > (this.#head.sequence ? 2 * SNAPSHOT_AFTER_CHANGES : 0);
    if (!isFarBehind && await this.#replay(latest)) return;
    if (!(snapshot && await this.#load(snapshot) && await this.#replay(latest))) await this.#rebuild(latest);
  }

  /** Null when there is none of this version. */
  async #snapshot(): Promise<Manifest<SnapshotMeta> | null> {
    const { value } = await withRetries(() => this.#kv.get<Manifest<SnapshotMeta>>(KEYS.manifest("products")));
    return value?.meta.version === PRODUCT_INDEX_VERSION ? value : null;
  }

  /** False when the journal no longer goes back far enough. */
  async #replay(latest: Head): Promise<boolean> {
    for await (const { sequence, ids } of changesAfter(this.#kv, this.#head.sequence)) {
      if (sequence !== this.#head.sequence + 1 || sequence > latest.sequence) break;
      this.#index.put((await readWhole(this.#kv, ids, BULK_DEADLINE_MS)).map(mergeOrigins));
      this.#head = { sequence, changes: this.#head.changes + ids.length };
    }
    return this.#head.sequence >= latest.sequence;
  }

  async #load(snapshot: Manifest<SnapshotMeta>): Promise<boolean> {
    const saved = await readBlob<SavedProducts>(this.#kv, "products", snapshot);
    if (saved) this.#adopt(new ProductIndex(saved), snapshot.meta.head);
    return saved !== null;
  }

  async #rebuild(latest: Head): Promise<void> {
    const index = new ProductIndex();
    for await (const page of scanWhole(this.#kv)) index.put(page.map(mergeOrigins));
    this.#adopt(index, latest);
    this.#isSnapshotUseless = true;
  }

  #adopt(index: ProductIndex, head: Head): void {
    this.#index = index;
    this.#matcher = null;
    this.#head = head;
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#waiting++;
    const result = this.#turn.then(work).finally(() => this.#waiting--);
    this.#turn = result.catch(() => {});
    return result;
  }
}
