/** Adds the CVE Program's account to records that were looked up: vendors' solutions exist nowhere else. */
import { withDeadline } from "../storage/mod.ts";
import { DAY_MS, HOUR_MS } from "../time.ts";
import type { CveSettings } from "./settings.ts";
import { askInTurn, type LiveAnswer, programSources } from "./sources/live.ts";
import type { CveStore } from "./store/mod.ts";

export const MAX_ENRICHMENTS_IN_FLIGHT = 4;
const MAX_REMEMBERED = 10_000;
/** How long an id is left alone. */
const REST_MS = { answered: DAY_MS, unanswered: HOUR_MS / 4 };
const SOURCE_TIMEOUT_MS = 10_000;

interface Options {
  store: Pick<CveStore, "upsert">;
  settings: CveSettings;
  now(): Date;
  warn?: (message: string) => void;
}

export class Enricher {
  #options: Required<Options>;
  #ask: (id: string) => Promise<LiveAnswer>;
  #closing = new AbortController();
  #inFlight = new Map<string, Promise<void>>();
  /** Oldest first. */
  #restsUntil = new Map<string, number>();

  constructor({ warn = console.error, ...options }: Options) {
    const { settings } = options, { signal } = this.#closing;
    this.#options = { ...options, warn: (message) => signal.aborted || warn(message) };
    this.#ask = askInTurn(programSources({ settings, signal, timeoutMs: SOURCE_TIMEOUT_MS }), this.#options);
  }

  /** Returns at once. An id that finds no room is not queued: its next lookup brings it back. */
  start(id: string): void {
    if (this.#closing.signal.aborted || this.#inFlight.has(id)) return;
    if (this.#inFlight.size >= MAX_ENRICHMENTS_IN_FLIGHT) return;
    if (this.#options.now().getTime() < (this.#restsUntil.get(id) ?? 0)) return;
    this.#inFlight.set(id, this.#enrich(id).finally(() => this.#inFlight.delete(id)));
  }

  /** For an id on which the CVE Program has just been heard. */
  skip(id: string): void {
    this.#rest(id, REST_MS.answered);
  }

  /** Waits for what is under way, at most this long. */
  async settle(deadlineMs: number): Promise<void> {
    await withDeadline(Promise.all(this.#inFlight.values()), deadlineMs).catch(() => {});
  }

  close(): void {
    this.#closing.abort();
  }

  async #enrich(id: string): Promise<void> {
    this.#rest(id, REST_MS.unanswered);
    try {
      const answer = await this.#ask(id);
      if (answer === "unknown" || this.#closing.signal.aborted) return;
      if (answer !== "absent") await this.#options.store.upsert([answer]);
      this.skip(id);
    } catch (error) {
      this.#options.warn(`Cannot store the CVE Program's record of ${id}: ${error}`);
    }
  }

  #rest(id: string, forMs: number): void {
    this.#restsUntil.delete(id);
    this.#restsUntil.set(id, this.#options.now().getTime() + forMs);
    if (this.#restsUntil.size > MAX_REMEMBERED) this.#restsUntil.delete(this.#restsUntil.keys().next().value!);
  }
}
