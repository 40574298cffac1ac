import { isLeased, Lease } from "../../feeds/mod.ts";
import type { CveSettings } from "../settings.ts";
import { isUnloaded } from "./api_walk.ts";
import { feedYears } from "./feeds.ts";
import { importFile, type ImportResult } from "./import_file.ts";
import { ImportReader } from "./import_reader.ts";
import type { Run } from "./run.ts";
import { Snapshots } from "./snapshots.ts";
import { SOURCES, syncSources } from "./sources.ts";
import {
  type KevOrigin,
  LEASE_KEY,
  readState,
  SOURCE_NAMES,
  type SourceName,
  type SourceState,
  STATE_KEY,
  type Tally,
} from "./state.ts";

type Services = Pick<Run, "store" | "settings" | "nvdLimiter" | "now" | "wait">;

export interface SyncOptions {
  signal?: AbortSignal;
  onProgress?(message: string): void;
  /** Asks every source, due or not. */
  force?: boolean;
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
  /** The sources have no first load left to give. */
  isLoaded: boolean;
  /** It is loading records that the database never had, so searches may miss some. */
  isFirstSync: boolean;
  /** The yearly feeds that were never read whole. */
  missingYears: number[];
  cursor: number | null;
  kevOrigin: KevOrigin | null;
  /** When NVD built the `modified` feed that was read last. */
  feedBuiltAt: number | null;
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

  /** Goes on until every source that is due has succeeded or failed. Rejects when aborted. */
  async run(options: SyncOptions = {}): Promise<SourceResult[]> {
    if (this.#services.settings.offline) {
      throw new Error("Cannot sync while EMLSCOPE_OFFLINE is set. Use `cve import`.");
    }
    return await this.#underLease(async (run) => {
      await syncSources(run);
      return SOURCE_NAMES.flatMap((source) => {
        const outcome = run.outcomes.get(source);
        return outcome ? { source, ...outcome.tally, error: outcome.error } : [];
      });
    }, options);
  }

  /** Needs no network. A bad file does not stop the others. */
  importFiles(paths: readonly string[], options: SyncOptions = {}): Promise<ImportResult[]> {
    return this.#underLease(async (run) => {
      using reader = new ImportReader();
      const results = [];
      for (const path of paths) {
        run.report(`Reading ${path}`);
        results.push(await importFile(run, { path, reader }));
      }
      return results;
    }, options);
  }

  /** Costs two KV reads. */
  async status(): Promise<SyncStatus> {
    const { settings, now } = this.#services;
    const [state, isRunning] = await Promise.all([
      readState(this.#kv),
      isLeased(this.#kv, { key: LEASE_KEY, now: now() }),
    ]);
    const usesFeeds = isEnabled("nvd_years", settings) && !state.isLoadedFromApi;
    const usesNvd = isEnabled("nvd_years", settings) || isEnabled("nvd_api", settings);
    const missingYears = usesFeeds ? feedYears(settings.sinceYear, now()).filter((year) => !state.feeds[year]) : [];
    return {
      isRunning,
      isFirstSync: isRunning && !state.refill?.wasLoaded && (missingYears.length > 0 || isUnloaded(state)),
      isLoaded: !usesNvd || (missingYears.length === 0 && !isUnloaded(state)),
      missingYears,
      cursor: state.cursor ?? null,
      kevOrigin: state.kev?.origin ?? null,
      feedBuiltAt: state.feeds.modified?.builtAt ?? null,
      sources: SOURCE_NAMES.map((name) => {
        const { succeededAt, tally, failure } = state.sources[name] ?? {};
        return { name, isEnabled: isEnabled(name, settings), succeededAt, tally, failure };
      }),
    };
  }

  /** The lease renews itself, so a download takes as long as it needs. */
  async #underLease<T>(work: (run: Run) => Promise<T>, options: SyncOptions): Promise<T> {
    const { signal, idleMs, force: isForced = false, onProgress: report = () => {} } = options;
    await using lease = await Lease.waitFor(this.#kv, { ...this.#services, key: LEASE_KEY, report, signal });
    const state = await readState(this.#kv), snapshots = new Snapshots(this.#services);
    // Makes up for a holder that was killed.
    await snapshots.save();
    try {
      const result = await work({
        ...this.#services,
        isForced,
        outcomes: new Map(),
        nvdCopies: new Map(),
        snapshots,
        state,
        idleMs,
        report,
        save: () => lease.save([[STATE_KEY, state]]),
        signal: signal ? AbortSignal.any([signal, lease.lost]) : lease.lost,
      });
      await snapshots.save();
      return result;
    } catch (error) {
      // The first error is the one to tell, and the next holder saves what this one cannot.
      if (!lease.lost.aborted) await snapshots.save().catch(() => {});
      throw error;
    }
  }
}

function isEnabled(name: SourceName, { offline, urls }: CveSettings): boolean {
  const source = SOURCES.find((source) => source.name === name);
  return !source || (!offline && source.urls.some((url) => urls[url]));
}
