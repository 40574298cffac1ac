import type { Localized } from "../../lang.ts";
import { commit, readAll, withDeadline } from "../../storage/mod.ts";
import type { Component } from "../match/component.ts";
import type { MatchAnswer, Matcher, ProductQuery } from "../match/matcher.ts";
import type { EpssTable } from "../record/epss_table.ts";
import { isStorableId, numberToId } from "../record/id.ts";
import { mergeOrigins } from "../record/merge.ts";
import type { CveFacts, CveRecord, CveSummaryFacts, KevEntry, Poc, SourceRecord, StoredCve } from "../record/types.ts";
import { caveatsOf } from "../search/caveats.ts";
import { planSearch } from "../search/plan.ts";
import type { CveCounts, CveQuery, Position } from "../search/query.ts";
import { RECORDS_PER_COMMIT, writeRecords } from "./journal.ts";
import { KEYS } from "./keys.ts";
import type { Overlays, Replaced } from "./overlays.ts";
import { ProductReplica } from "./product_replica.ts";
import { readWhole, scanLacking } from "./records.ts";
import { Replica } from "./replica.ts";

/** A read looks for other instances' updates when the last look is older than this, but hardly waits for them. */
const REFRESH_AFTER_MS = 2000;
const BRIEF_WAIT_MS = 25;
/** Past this age it waits, which keeps every answer within a minute of KV. */
const MAX_AGE_MS = 45_000;
const FULL_WAIT_MS = 60_000;

/** The CVE database. KV is the truth; the index is derived from it, and loaded by the first read. */
export class CveStore {
  #kv: Deno.Kv;
  #now: () => Date;
  #replica: Replica | null = null;
  #productReplica: ProductReplica;
  #turn: Promise<unknown> = Promise.resolve();
  #refreshing: Promise<void> | null = null;
  #freshAtMs = -Infinity;
  #isClosed = false;

  constructor(kv: Deno.Kv, { now = () => new Date() }: { now?: () => Date } = {}) {
    this.#kv = kv;
    this.#now = now;
    this.#productReplica = new ProductReplica(kv);
  }

  /** Stores what is new or changed. `skipped` counts records that KV cannot hold. */
  async upsert(records: readonly SourceRecord[]): Promise<{ written: number; unchanged: number; skipped: number }> {
    let written = 0, skipped = 0;
    for (let start = 0; start < records.length;) {
      const result = await this.#inTurn(async (replica) => {
        const result = await writeRecords(this.#kv, records.slice(start, start + RECORDS_PER_COMMIT), this.#now());
        this.#productReplica.follow(result);
        await replica.follow(result);
        return result;
      });
      start += result.taken;
      written += result.changed.length;
      skipped += result.skipped;
    }
    return { written, skipped, unchanged: records.length - written - skipped };
  }

  replaceKev(entries: readonly KevEntry[]): Promise<Replaced> {
    return this.#replace((overlays) => overlays.replaceKev(entries, this.#now()));
  }

  addKev(entries: readonly KevEntry[]): Promise<Replaced> {
    return this.#replace((overlays) => overlays.addKev(entries, this.#now()));
  }

  replacePocs(index: ReadonlyMap<string, Poc[]>): Promise<Replaced> {
    return this.#replace((overlays) => overlays.replacePocs(index));
  }

  replaceEpss(table: EpssTable): Promise<Replaced> {
    return this.#replace((overlays) => overlays.replaceEpss(table));
  }

  /** Saves the indexes to KV if enough has changed. For the holder of the sync lease. */
  async checkpoint(): Promise<void> {
    await this.#inTurn((replica) => replica.saveIfDue());
    await this.#productReplica.saveIfDue();
  }

  async markRefreshed(at: Date): Promise<void> {
    await commit(() => this.#kv.atomic().set(KEYS.refreshedAt, at));
    await this.#inTurn((replica) => replica.catchUp());
  }

  async refreshedAt(): Promise<Date | null> {
    return (await this.#current()).refreshedAt;
  }

  /** Rejected records too, and the stub of a KEV entry that has no record. */
  async get(id: string): Promise<CveFacts | null> {
    const [stored] = await readWhole(this.#kv, [id]);
    const record = stored ? mergeOrigins(stored) : (await this.#current()).overlays.stubFor(id);
    return record && await this.withOverlays(record);
  }

  async withOverlays(record: CveRecord): Promise<CveFacts> {
    const facts = (await this.#current()).overlays.join(record);
    const [pocs] = await readAll<Poc[]>(this.#kv, facts.dedicatedPoc ? [KEYS.pocs(record.id)] : []);
    return { ...facts, pocs: pocs ?? [] };
  }

  async search(query: CveQuery): Promise<{ records: CveSummaryFacts[]; next: Position | null; caveats: Localized[] }> {
    const plan = await planSearch(query, this);
    const replica = await this.#current();
    const needsChangeTimes = query.sort === "changed" || query.changedSince !== undefined;
    if (needsChangeTimes && replica.index.lacksChangeTimes) await this.#inTurn(() => replica.addChangeTimes());
    const { index, overlays } = replica;
    const found = index.search({ ...query, limit: query.limit + 1 }, plan), page = found.slice(0, query.limit);
    const shown = await replica.summaries.read(page.map(([, , id]) => numberToId(id)));
    return {
      // Another instance may have rejected one since the index last looked.
      records: shown.filter(({ rejected }) => !rejected),
      next: found.length > page.length ? page.at(-1)! : null,
      caveats: caveatsOf(query, { plan, kev: overlays.kevEntries }),
    };
  }

  /** Those that are stored, in the order given. Rejected records and stubs too. */
  async summaries(ids: readonly string[]): Promise<CveSummaryFacts[]> {
    return (await this.#current()).summaries.read(ids.filter(isStorableId));
  }

  /** One result for each component, in their order. It reads no record. */
  async match(components: readonly Component[]): Promise<MatchAnswer> {
    return (await this.#matcher()).match(components);
  }

  /** The records that affect or may affect a vendor's products, a product or one version of it, as numbers. */
  async idsAffecting(query: ProductQuery): Promise<number[]> {
    return (await this.#matcher()).idsAffecting(query);
  }

  async listsProduct(product: string): Promise<(id: number) => boolean> {
    return (await this.#matcher()).listsProduct(product);
  }

  async knowsProduct(words: string): Promise<boolean> {
    return (await this.#matcher()).knowsProduct(words);
  }

  async hasAllRanges(): Promise<boolean> {
    return (await this.match([])).hasAllRanges;
  }

  async counts(): Promise<CveCounts> {
    return (await this.#current()).index.counts(this.#now());
  }

  /** For the refill: it scans the records. */
  lackingRanges(afterId?: string): AsyncGenerator<StoredCve> {
    return scanLacking(this.#kv, afterId);
  }

  /** Brings the index up to date with KV. */
  refresh(): Promise<void> {
    return this.#inTurn(async (replica) => {
      const startedMs = this.#now().getTime();
      await replica.catchUp();
      this.#freshAtMs = startedMs;
    });
  }

  close(): void {
    if (!this.#isClosed) this.#replica?.index.close();
    this.#isClosed = true;
  }

  [Symbol.dispose](): void {
    this.close();
  }

  async #current(): Promise<Replica> {
    const ageMs = Math.abs(this.#now().getTime() - this.#freshAtMs);
    const isStarter = !this.#refreshing;
    if (ageMs > REFRESH_AFTER_MS) this.#refreshing ??= this.refresh().finally(() => this.#refreshing = null);
    if (ageMs > MAX_AGE_MS) await withDeadline(this.#refreshing!, FULL_WAIT_MS);
    else if (isStarter && this.#refreshing) await withDeadline(this.#refreshing, BRIEF_WAIT_MS).catch(() => {});
    return this.#replica!;
  }

  async #matcher(): Promise<Matcher> {
    const { head, overlays } = await this.#current();
    return this.#productReplica.matcherAt(head, overlays);
  }

  #replace(write: (overlays: Overlays) => Promise<Replaced>): Promise<Replaced> {
    return this.#inTurn(async (replica) => {
      await replica.catchUp();
      const replaced = await write(replica.overlays);
      await replica.catchUp();
      return replaced;
    });
  }

  /** Changes to the replica run one at a time. Searches do not wait for them. */
  #inTurn<T>(work: (replica: Replica) => Promise<T>): Promise<T> {
    const result = this.#turn.then(() => {
      if (this.#isClosed) throw new Error("Cannot use the CVE store: it is closed");
      return work(this.#replica ??= new Replica(this.#kv));
    });
    this.#turn = result.catch(() => {});
    return result;
  }
}
