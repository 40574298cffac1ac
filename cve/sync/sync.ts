import { isLeased, Lease } from "../../feeds/mod.ts";
import type { CveSettings } from "../settings.ts";
import { isUnloaded } from "./api_walk.ts";
import { feedYears } from "./feeds.ts";
import { importFile, type ImportResult } from "./import_file.ts";
import type { Run, Slice } from "./slice.ts";
import { runSlice, SOURCES } from "./sources.ts";
import {
  LEASE_KEY,
  readState,
  SOURCE_NAMES,
  type SourceName,
  type SourceState,
  STATE_KEY,
  type Tally,
} from "./state.ts";

/** Each slice ends with a snapshot of the index, so shorter ones cost more writes. */
const SLICE_MS = 120_000;

type Services = Pick<Run, "store" | "settings" | "nvdLimiter" | "now" | "wait">;

export interface SyncOptions {
  signal?: AbortSignal;
  onProgress?(message: string): void;
  /** Asks every source, due or not. */
  force?: boolean;
  sliceMs?: number;
  /** How long a source may stay silent. */
  idleMs?: number;
}

export interface SourceResult extends Tally {
  source: SourceName;
  error: string | null;
}

export interface SyncStatus {
  /** Some process holds the lease. */
  isRunning: boolean;
  /** It is loading records that the database never had, so searches may miss some. */
  isFirstSync: boolean;
  /** The yearly feeds that were never read whole. */
  missingYears: number[];
  cursor: number | null;
  sources: (Omit<SourceState, "etag"> & { name: SourceName; isEnabled: boolean })[];
}

/** Brings the store up to date, from the sources or from files. One process of a database does so at a time. */
export class CveSync {
  #kv: Deno.Kv;
  #services: Services;

  constructor(kv: Deno.Kv, services: Services) {
    this.#kv = kv;
    this.#services = services;
  }

  /** Goes on slice after slice until every source that is due has succeeded or failed. Rejects when aborted. */
  async run(options: SyncOptions = {}): Promise<SourceResult[]> {
    if (this.#services.settings.offline) {
      throw new Error("Cannot sync while EMLSCOPE_OFFLINE is set. Use `cve import`.");
    }
    const run = this.#start(options);
    while (!await this.#underLease(runSlice, { run, ...options }));
    return [...run.outcomes].map(([source, { tally, error }]) => ({ source, ...tally, error }));
  }

  /** Needs no network. A bad file does not stop the others. */
  importFiles(paths: readonly string[], options: SyncOptions = {}): Promise<ImportResult[]> {
    return this.#underLease(async (slice) => {
      const results = [];
      for (const path of paths) {
        slice.report(`Reading ${path}`);
        results.push(await importFile(slice, path));
      }
      return results;
    }, { run: this.#start(options), ...options });
  }

  /** Costs two KV reads. */
  async status(): Promise<SyncStatus> {
    const { settings, now } = this.#services;
    const [state, isRunning] = await Promise.all([
      readState(this.#kv),
      isLeased(this.#kv, { key: LEASE_KEY, now: now() }),
    ]);
    const usesFeeds = isEnabled("nvd_years", settings) && !state.isLoadedFromApi;
    const missingYears = usesFeeds ? feedYears(settings.sinceYear, now()).filter((year) => !state.feeds[year]) : [];
    return {
      isRunning,
      isFirstSync: isRunning && (missingYears.length > 0 || isUnloaded(state)),
      missingYears,
      cursor: state.cursor ?? null,
      sources: SOURCE_NAMES.map((name) => {
        const { succeededAt, tally, failure } = state.sources[name] ?? {};
        return { name, isEnabled: isEnabled(name, settings), succeededAt, tally, failure };
      }),
    };
  }

  #start({ force = false, onProgress = () => {} }: SyncOptions): Run {
    return { ...this.#services, isForced: force, outcomes: new Map(), years: new Map(), report: onProgress };
  }

  async #underLease<T>(work: (slice: Slice) => Promise<T>, options: SyncOptions & { run: Run }): Promise<T> {
    const { run, signal, idleMs, sliceMs = SLICE_MS } = options;
    await using lease = await Lease.waitFor(this.#kv, { ...run, key: LEASE_KEY, signal });
    const state = await readState(this.#kv);
    const result = await work({
      ...run,
      state,
      idleMs,
      save: () => lease.save([[STATE_KEY, state]]),
      signal: signal ? AbortSignal.any([signal, lease.lost]) : lease.lost,
      endsAtMs: run.now().getTime() + sliceMs,
    });
    await run.store.checkpoint();
    return result;
  }
}

function isEnabled(name: SourceName, { offline, urls }: CveSettings): boolean {
  const source = SOURCES.find((source) => source.name === name);
  return !source || (!offline && urls[source.url] !== null);
}
