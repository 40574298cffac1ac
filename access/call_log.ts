import type { FailureLog } from "../logging/mod.ts";
import { withRetries } from "../storage/mod.ts";
import { DAY_MS } from "../time.ts";
import { TABLES } from "./records.ts";
import type { Call, Clock } from "./types.ts";

const RETENTION_MS = 90 * DAY_MS;
const FLUSH_INTERVAL_MS = 1000;
/** With the route length, keeps a page under KV's 64 KiB for a value. */
const MAX_PAGE_ROWS = 250;
const MAX_ROUTE_LENGTH = 100;
/** Keeps a commit under KV's 800 KiB. */
const MAX_PAGES_PER_COMMIT = 10;
/** While the database is away, calls beyond this many pages are dropped. */
const MAX_WAITING_PAGES = 400;
const DEFAULT_LIST_LIMIT = 100;
const LIST_BATCH_PAGES = 50;

type Row = [atMs: number, route: string, status: number, durationMs: number];

interface Page {
  /** Holds the time of the newest row. Fixed before the first attempt, so that a repeated write adds nothing. */
  key: Deno.KvKey;
  rows: Row[];
}

/** Keeps the route, status and duration of calls for 90 days. Calls are buffered and written in pages. */
export class CallLog {
  readonly #kv: Deno.Kv;
  readonly #now: Clock;
  readonly #failures: FailureLog;
  readonly #pages: Page[] = [];
  #rows: Row[] = [];
  #timer: ReturnType<typeof setTimeout> | undefined;
  #writing: Promise<void> = Promise.resolve();

  constructor(kv: Deno.Kv, { now, failures }: { now: Clock; failures: FailureLog }) {
    this.#kv = kv;
    this.#now = now;
    this.#failures = failures;
  }

  record({ route, status, durationMs }: Omit<Call, "at">): void {
    this.#rows.push([this.#now().getTime(), route.slice(0, MAX_ROUTE_LENGTH), status, durationMs]);
    if (this.#rows.length === MAX_PAGE_ROWS) this.#closePage();
    if (this.#timer !== undefined) return;
    this.#timer = setTimeout(() => {
      this.flush().catch((error) => this.#failures.taskFailed("Writing the call log", error));
    }, FLUSH_INTERVAL_MS);
    Deno.unrefTimer(Number(this.#timer));
  }

  /** Writes every call recorded so far. On failure it throws, and the calls wait for the next flush. */
  flush(): Promise<void> {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    this.#closePage();
    const write = () => this.#writePages();
    return this.#writing = this.#writing.then(write, write);
  }

  /** The newest written calls of every instance, newest first. */
  async list({ limit = DEFAULT_LIST_LIMIT, since }: { limit?: number; since?: Date } = {}): Promise<Call[]> {
    // KV deletes expired values late, and a page lives as long as its newest row.
    let oldestMs = Math.max(this.#now().getTime() - RETENTION_MS, since?.getTime() ?? 0);
    const rows: Row[] = [];
    let cursor: string | undefined;
    while (true) {
      const batch = await withRetries(() => this.#readPages(cursor));
      for (const { value } of batch.pages) {
        for (const row of value.toReversed()) if (row[0] >= oldestMs) rows.push(row);
      }
      // Pages of different instances overlap in time, so read on until no page can hold a newer row.
      if (rows.length >= limit) {
        rows.sort(newestFirst).length = limit;
        oldestMs = rows[limit - 1][0];
      }
      if (batch.pages.length < LIST_BATCH_PAGES || Number(batch.pages.at(-1)?.key[1]) < oldestMs) break;
      cursor = batch.cursor;
    }
    return rows.sort(newestFirst)
      .map(([atMs, route, status, durationMs]) => ({ at: new Date(atMs), route, status, durationMs }));
  }

  async #readPages(cursor: string | undefined): Promise<{ pages: Deno.KvEntry<Row[]>[]; cursor: string }> {
    const entries = this.#kv.list<Row[]>({ prefix: [TABLES.calls] }, {
      reverse: true,
      cursor,
      batchSize: LIST_BATCH_PAGES,
    });
    const pages = [];
    for await (const page of entries) if (pages.push(page) === LIST_BATCH_PAGES) break;
    return { pages, cursor: entries.cursor };
  }

  #closePage(): void {
    const newest = this.#rows.at(-1);
    if (newest && this.#pages.length < MAX_WAITING_PAGES) {
      this.#pages.push({ key: [TABLES.calls, newest[0], crypto.randomUUID()], rows: this.#rows });
    }
    this.#rows = [];
  }

  async #writePages(): Promise<void> {
    while (this.#pages.length > 0) {
      const pages = this.#pages.slice(0, MAX_PAGES_PER_COMMIT);
      const operation = this.#kv.atomic();
      for (const { key, rows } of pages) operation.set(key, rows, { expireIn: RETENTION_MS });
      await withRetries(() => operation.commit());
      this.#pages.splice(0, pages.length);
    }
  }
}

function newestFirst(a: Row, b: Row): number {
  return b[0] - a[0];
}
