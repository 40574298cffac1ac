import { createHash } from "node:crypto";
import { type Edition, editionOfEntries } from "../analysis/contract.ts";
import {
  download,
  FeedError,
  isLeased,
  Lease,
  type Patience,
  readChunks,
  REAL_TIMING,
  reasonOf,
  type Timing,
  withBackOff,
} from "../feeds/mod.ts";
import { kindOf } from "./kinds.ts";
import { ESTABLISHED, idOf, nameOf } from "./names.ts";
import { KEYS, type ListState, type Origin, type Reading, readState, type Tally } from "./state.ts";
import { checkTable, deleteTable, readManifest, readManifests, writeTable } from "./store.ts";

const NOTHING: Tally = { read: 0, changed: 0, skipped: 0 };

export interface ListSettings {
  /** No outbound traffic of any kind. */
  offline: boolean;
  /** Null when it is switched off. */
  establishedUrl: string | null;
  /** By the name of each block list. */
  blockListUrls?: ReadonlyMap<string, string>;
}

export interface ListSyncOptions {
  signal?: AbortSignal;
  onProgress?(message: string): void;
}

export interface ListResult extends Tally {
  list: string;
  /** How many the list holds now. */
  entries: number;
  error: string | null;
}

export interface ListStatus extends Omit<ListState, "origin"> {
  list: string;
  isEnabled: boolean;
  stored: Edition & { size: number } | null;
}

/** The work on one list, under its lease. */
interface Turn {
  id: string;
  lease: Lease;
  patience: Patience;
}

/** Replaces stored lists, from their sources or from files. One process of a database works on a list at a time. */
export class ListSync {
  /** By the name of each list that has a source. */
  readonly sources: ReadonlyMap<string, string>;
  readonly #kv: Deno.Kv;
  readonly #isOffline: boolean;
  readonly #timing: Timing;

  constructor(kv: Deno.Kv, { settings, ...timing }: { settings: ListSettings } & Partial<Timing>) {
    const { offline, establishedUrl, blockListUrls = [] } = settings;
    this.sources = new Map([...establishedUrl ? [[ESTABLISHED, establishedUrl] as const] : [], ...blockListUrls]);
    this.#kv = kv;
    this.#isOffline = offline;
    this.#timing = { ...REAL_TIMING, ...timing };
  }

  /**
   * Syncs side by side the lists that are due, or all with `force`. A fault of a source is returned, not thrown. Rejects
   * when aborted.
   */
  async run({ only, ...options }: ListSyncOptions & { force?: boolean; only?: string } = {}): Promise<ListResult[]> {
    if (this.#isOffline) throw new Error("Cannot sync while EMLSCOPE_OFFLINE is set. Use `lists import`.");
    const runs = [...this.sources].filter(([name]) => name === (only ?? name))
      .map(([name, url]) => this.#sync(idOf(name), { ...options, url }));
    // Every lease is given back before any fault is thrown.
    await Promise.allSettled(runs);
    return (await Promise.all(runs)).flat();
  }

  /** Needs no network, and takes a list however short. A fault of the file is returned, and changes nothing. */
  async importFile(path: string, { list, ...options }: ListSyncOptions & { list: string }): Promise<ListResult> {
    const id = idOf(list), patience = this.#patience(options);
    try {
      using file = await Deno.open(path);
      const reading = await kindOf(id).read(readChunks(file, options.signal), this.#kv);
      if (reading.warning) patience.report(`warning: ${reading.warning}`);
      await using lease = await Lease.waitFor(this.#kv, { ...patience, key: KEYS.lease(id) });
      return await this.#resultOf(id, await this.#store(reading, { id, lease, patience }));
    } catch (error) {
      options.signal?.throwIfAborted();
      return await this.#resultOf(id, error instanceof Deno.errors.NotFound ? "No such file" : reasonOf(error));
    }
  }

  /** Gives how many entries the list held, or null when there was none. */
  async remove(list: string, options: ListSyncOptions = {}): Promise<number | null> {
    const id = idOf(list);
    await using lease = await Lease.waitFor(this.#kv, { ...this.#patience(options), key: KEYS.lease(id) });
    const stored = await readManifest(this.#kv, id);
    await deleteTable(id, lease);
    return stored?.size ?? null;
  }

  async status(): Promise<{ isRunning: boolean; lists: ListStatus[] }> {
    const manifests = await readManifests(this.#kv), now = this.#timing.now();
    const ids = [...new Set([ESTABLISHED, ...[...manifests.keys(), ...[...this.sources.keys()].map(idOf)].sort()])];
    const leased = await Promise.all(ids.map((id) => isLeased(this.#kv, { key: KEYS.lease(id), now })));
    const lists = await Promise.all(ids.map(async (id) => {
      const { succeededAt, tally, failure } = await readState(this.#kv, id), list = nameOf(id);
      const isEnabled = !this.#isOffline && this.sources.has(list);
      return { list, isEnabled, stored: manifests.get(id) ?? null, succeededAt, tally, failure };
    }));
    return { isRunning: leased.includes(true), lists };
  }

  async #sync(id: string, options: ListSyncOptions & { url: string; force?: boolean }): Promise<ListResult[]> {
    const isWanted = async () => options.force || await this.#isDue(id);
    // Asked before the lease, which costs writes, and again after it, as its holder may have done the work.
    if (!await isWanted()) return [];
    await using lease = await Lease.waitFor(this.#kv, { ...this.#patience(options), key: KEYS.lease(id) });
    if (!await isWanted()) return [];
    const signal = AbortSignal.any([lease.lost, ...options.signal ? [options.signal] : []]);
    const patience = this.#patience({ ...options, signal }), { url } = options;
    try {
      patience.report(`Downloading the ${nameOf(id)} list from ${new URL(url).host}`);
      const tally = await withBackOff(() => this.#download(url, { id, lease, patience, signal }), patience);
      return [await this.#resultOf(id, tally)];
    } catch (error) {
      signal.throwIfAborted();
      const failure = { at: this.#timing.now().getTime(), message: reasonOf(error) };
      await lease.save([[KEYS.state(id), { ...await readState(this.#kv, id), failure } satisfies ListState]]);
      return [await this.#resultOf(id, failure.message)];
    }
  }

  async #isDue(id: string): Promise<boolean> {
    const { succeededAt = 0, failure } = await readState(this.#kv, id), { periodMs, restAfterFailureMs } = kindOf(id);
    const ageMs = (time: number) => Math.abs(this.#timing.now().getTime() - time);
    return ageMs(succeededAt) >= periodMs && ageMs(failure?.at ?? 0) >= restAfterFailureMs;
  }

  async #download(url: string, { signal, ...turn }: Turn & { signal: AbortSignal }): Promise<Tally> {
    const { id } = turn, state = await readState(this.#kv, id), stored = await readManifest(this.#kv, id);
    const urlDigest = createHash("sha256").update(url).digest("hex");
    const origin = state.origin?.url === urlDigest ? state.origin : undefined;
    // Without the ETag, the download mends a damaged list.
    const isCopy = origin?.etag && stored && await checkTable(this.#kv, { list: id, manifest: stored });
    using file = await download(url, { signal, etag: isCopy ? origin.etag : null, isSecret: true });
    if (file.isUnchanged) {
      await this.#succeed({ origin, tally: state.tally }, turn);
      return NOTHING;
    }
    const reading = await kindOf(id).read(file.body, this.#kv), { size, endsWithBreak } = reading;
    if (stored && kindOf(id).isExcerpt(reading, { size: stored.size, origin })) {
      throw new FeedError(
        `The file looks partial: its ${size} ${id === ESTABLISHED ? "domains" : "entries"} would replace ` +
          `${stored.size}. If that is meant, use \`lists import\``,
        { isPassing: false },
      );
    }
    return await this.#store(reading, { ...turn, origin: { url: urlDigest, etag: file.etag, endsWithBreak } });
  }

  async #store({ entries, size, read, skipped }: Reading, turn: Turn & { origin?: Origin }): Promise<Tally> {
    const { id, lease, patience, origin } = turn;
    await using _room = await kindOf(id).reserve?.(this.#kv, { ...patience, id, size });
    const table = { entries, size, edition: editionOfEntries(entries, this.#timing.now()) };
    const tally = { read, ...await writeTable(this.#kv, { list: id, table, lease }), skipped };
    // Frees it now: a server that is idle may not collect it for long.
    (entries.buffer as ArrayBuffer).transfer(0);
    await this.#succeed({ origin, tally }, turn);
    return tally;
  }

  #succeed(state: ListState, { id, lease }: Turn): Promise<void> {
    return lease.save([[KEYS.state(id), { ...state, succeededAt: this.#timing.now().getTime() }]]);
  }

  /** Of a tally, or of the reason of a failure. */
  async #resultOf(id: string, outcome: Tally | string): Promise<ListResult> {
    const held = { list: nameOf(id), entries: (await readManifest(this.#kv, id))?.size ?? 0 };
    return typeof outcome === "string" ? { ...held, ...NOTHING, error: outcome } : { ...held, ...outcome, error: null };
  }

  #patience({ signal, onProgress = () => {} }: ListSyncOptions): Patience {
    return { ...this.#timing, signal, report: onProgress };
  }
}
