import { createHash } from "node:crypto";
import { type Edition, ENTRY_BYTES, HashTable, joinTable } from "../analysis/contract.ts";
import {
  download,
  FeedError,
  isLeased,
  Lease,
  type Patience,
  REAL_TIMING,
  reasonOf,
  type Timing,
  withBackOff,
} from "../feeds/mod.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import { readEstablished, readEstablishedAt } from "./files.ts";
import { ESTABLISHED, KEYS, type ListState, type Reading, readState, type Tally } from "./state.ts";
import { readManifest, readTable, writeTable } from "./store.ts";

const PERIOD_MS = 7 * DAY_MS;
/** Each try may download 80 MB. */
const REST_AFTER_FAILURE_MS = 6 * HOUR_MS;
/** A ranking announces no count and hardly changes in size, so a shorter one is an excerpt. */
const MIN_SHARE_OF_STORED = 0.9;
const NOTHING: Tally = { read: 0, changed: 0, skipped: 0 };

export interface ListSettings {
  /** No outbound traffic of any kind. */
  offline: boolean;
  /** Null when it is switched off. */
  establishedUrl: string | null;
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

/** Replaces the stored list, from its source or from a file. One process of a database does so at a time. */
export class ListSync {
  readonly #kv: Deno.Kv;
  readonly #settings: ListSettings;
  readonly #timing: Timing;

  constructor(kv: Deno.Kv, { settings, ...timing }: { settings: ListSettings } & Partial<Timing>) {
    this.#kv = kv;
    this.#settings = settings;
    this.#timing = { ...REAL_TIMING, ...timing };
  }

  /** Syncs if it is due, or with `force`. A fault of the source is returned, not thrown. Rejects when aborted. */
  async run({ force, ...options }: ListSyncOptions & { force?: boolean } = {}): Promise<ListResult[]> {
    const { offline, establishedUrl: url } = this.#settings;
    if (offline) throw new Error("Cannot sync while EMLSCOPE_OFFLINE is set. Use `lists import`.");
    const isWanted = async () => force || this.#isDue(await readState(this.#kv, ESTABLISHED));
    // Asked before the lease, which costs writes, and again after it, as its holder may have done the work.
    if (url === null || !await isWanted()) return [];
    const patience = this.#patience(options);
    await using lease = await Lease.waitFor(this.#kv, { ...patience, key: KEYS.lease });
    if (!await isWanted()) return [];
    const signal = AbortSignal.any([lease.lost, ...options.signal ? [options.signal] : []]);
    try {
      patience.report(`Downloading the ${ESTABLISHED} list from ${new URL(url).host}`);
      const tally = await withBackOff(() => this.#download(url, { lease, signal }), { ...patience, signal });
      return [await this.#resultOf(tally, null)];
    } catch (error) {
      signal.throwIfAborted();
      const failure = { at: this.#timing.now().getTime(), message: reasonOf(error) };
      await this.#save(lease, { ...await readState(this.#kv, ESTABLISHED), failure });
      return [await this.#resultOf(NOTHING, failure.message)];
    }
  }

  /** Needs no network, and takes a list of any length. A fault of the file is returned, and changes nothing. */
  async importFile(path: string, options: ListSyncOptions = {}): Promise<ListResult> {
    let reading: Reading;
    try {
      reading = await readEstablishedAt(path, options.signal);
    } catch (error) {
      options.signal?.throwIfAborted();
      return await this.#resultOf(NOTHING, error instanceof Deno.errors.NotFound ? "No such file" : reasonOf(error));
    }
    if (reading.warning) options.onProgress?.(`warning: ${reading.warning}`);
    await using lease = await Lease.waitFor(this.#kv, { ...this.#patience(options), key: KEYS.lease });
    return await this.#resultOf(await this.#store(reading, { lease }), null);
  }

  async status(): Promise<{ isRunning: boolean; lists: ListStatus[] }> {
    const [{ succeededAt, tally, failure }, stored, isRunning] = await Promise.all([
      readState(this.#kv, ESTABLISHED),
      readManifest(this.#kv, ESTABLISHED),
      isLeased(this.#kv, { key: KEYS.lease, now: this.#timing.now() }),
    ]);
    const isEnabled = !this.#settings.offline && this.#settings.establishedUrl !== null;
    return { isRunning, lists: [{ list: ESTABLISHED, isEnabled, stored, succeededAt, tally, failure }] };
  }

  #isDue({ succeededAt = 0, failure }: ListState): boolean {
    const ageMs = (time: number) => Math.abs(this.#timing.now().getTime() - time);
    return ageMs(succeededAt) >= PERIOD_MS && ageMs(failure?.at ?? 0) >= REST_AFTER_FAILURE_MS;
  }

  async #download(url: string, { lease, signal }: { lease: Lease; signal: AbortSignal }): Promise<Tally> {
    const { origin, tally } = await readState(this.#kv, ESTABLISHED);
    const stored = await readManifest(this.#kv, ESTABLISHED);
    const urlDigest = createHash("sha256").update(url).digest("hex");
    // Without the ETag, the download mends a damaged list.
    const isCopy = origin?.url === urlDigest && stored && await readTable(this.#kv, ESTABLISHED, stored) !== null;
    using file = await download(url, { signal, etag: isCopy ? origin.etag : null });
    if (file.isUnchanged) {
      await this.#save(lease, { origin, tally, succeededAt: this.#timing.now().getTime() });
      return NOTHING;
    }
    const reading = await readEstablished(file.body);
    refuseExcerpt(reading.entries.length / ENTRY_BYTES, stored?.size ?? 0);
    return await this.#store(reading, { lease, origin: { url: urlDigest, etag: file.etag } });
  }

  async #store(
    { entries, read, skipped }: Reading,
    { lease, origin }: { lease: Lease } & Pick<ListState, "origin">,
  ): Promise<Tally> {
    const now = this.#timing.now();
    const table = new HashTable(joinTable([entries], now));
    const { changed } = await writeTable(this.#kv, { list: ESTABLISHED, table, lease });
    const tally = { read, changed, skipped };
    await this.#save(lease, { origin, tally, succeededAt: now.getTime() });
    return tally;
  }

  #save(lease: Lease, state: ListState): Promise<void> {
    return lease.save([[KEYS.state(ESTABLISHED), state]]);
  }

  async #resultOf(tally: Tally, error: string | null): Promise<ListResult> {
    return { list: ESTABLISHED, entries: (await readManifest(this.#kv, ESTABLISHED))?.size ?? 0, ...tally, error };
  }

  #patience({ signal, onProgress = () => {} }: ListSyncOptions): Patience {
    return { ...this.#timing, signal, report: onProgress };
  }
}

function refuseExcerpt(size: number, storedSize: number): void {
  if (size >= storedSize * MIN_SHARE_OF_STORED) return;
  throw new FeedError(
    `The file looks partial: its ${size} domains would replace ${storedSize}. If that is meant, use \`lists import\``,
    { isPassing: false },
  );
}
