// @ts-check
/** The messages on the desk. It lives in memory, as long as the tab, whatever page is shown. */
import { ApiError, currentKey } from "../api.js";
import { outlineOf, PackedResults } from "./kept.js";
import { Problem } from "./problem.js";
import { sendMessage } from "./send.js";

export { sendMessage };

/** @import { EmlAnalysis } from "../../analysis/contract.ts" */

/**
 * @typedef {object} Item
 * @property {number} id
 * @property {string} name No other item has it.
 * @property {Blob} file
 * @property {boolean} verify
 * @property {EmlAnalysis | null} analysis Its outline. `queue.whole` gives the rest.
 * @property {unknown} error Why it has no analysis, or null.
 * @property {AbortController | null} call While it is being analysed.
 */

/** All that a result shows, so that a message costs one call. */
const INCLUDE = ["headers", "report", "stix", "misp", "explain", "preview"];
/** Two, so that one stalled call does not stop the rest. */
const MAX_CALLS = 2;
/** Leaves room for a number within the API's 1,024. */
const MAX_NAME_LENGTH = 1000;
const CANCELLED = new Problem("Cancelled.", "Annulé.");

/** @param {Item} item */
export const isPending = ({ analysis, error }) => !analysis && !error;

/** Tells of every change by a `change` event. */
class Queue extends EventTarget {
  /** @type {Item[]} */
  items = [];
  /** The files that gave no message. @type {{ name: string, error: unknown }[]} */
  unreadable = [];
  /** What the desk shows beside the list: a message, or the campaign that it is in. @type {{ item: Item, isCampaign?: boolean } | null} */
  opened = null;
  /** Applies to the messages that come next. */
  verify = false;
  /** Aborted when reading the files that were given must stop. */
  intake = new AbortController();
  #results = new PackedResults();
  /** @type {Set<string>} */
  #names = new Set();
  #lastId = 0;
  #calls = 0;

  /** @param {string} given @param {Blob} file */
  add(given, file) {
    const stem = given.slice(-MAX_NAME_LENGTH);
    let name = stem;
    for (let copy = 2; this.#names.has(name); copy++) name = `${stem} (${copy})`;
    this.#names.add(name);
    /** @type {Item} */
    const item = { id: ++this.#lastId, name, file, verify: this.verify, analysis: null, error: null, call: null };
    this.items.push(item);
    this.#advance();
    return item;
  }

  /** @param {string} name @param {unknown} error */
  refuse(name, error) {
    this.unreadable.push({ name, error });
    this.#tell();
  }

  /** @param {Queue["opened"]} opened */
  open(opened) {
    this.opened = opened;
    this.#tell();
  }

  /** @param {Item[]} items */
  retry(items) {
    for (const item of items) item.error = null;
    this.#advance();
  }

  /** @param {Item[]} items @param {unknown} [reason] */
  cancel(items, reason = CANCELLED) {
    for (const item of items.filter(isPending)) {
      item.error = reason;
      item.call?.abort();
    }
    this.#tell();
  }

  stop() {
    this.intake.abort();
    this.intake = new AbortController();
    this.cancel(this.items);
  }

  clear() {
    this.stop();
    for (const item of this.items) this.#results.delete(item);
    this.items = [];
    this.unreadable = [];
    this.#names.clear();
    this.open(null);
  }

  /** The whole result, asked for again if it was forgotten. @param {Item} item @param {AbortSignal} [signal] */
  async whole(item, signal) {
    return await this.#results.get(item) ?? await this.ask(item, { signal });
  }

  /** Analyses it in the present language. @param {Item} item @param {{ signal?: AbortSignal, isPatient?: boolean }} options */
  async ask(item, options) {
    const analysis = await sendMessage(item.file, {
      name: item.name,
      verify: item.verify,
      include: INCLUDE,
      ...options,
    });
    await this.#results.set(item, analysis);
    if (!this.items.includes(item)) this.#results.delete(item);
    item.analysis = outlineOf(analysis);
    item.error = null;
    this.#tell();
    return analysis;
  }

  #advance() {
    while (this.#calls < MAX_CALLS) {
      const next = this.items.find((item) => isPending(item) && !item.call);
      if (!next) break;
      this.#analyse(next);
    }
    this.#tell();
  }

  /** @param {Item} item */
  async #analyse(item) {
    const { signal } = item.call = new AbortController();
    this.#calls++;
    try {
      await this.ask(item, { signal, isPatient: true });
    } catch (error) {
      // What is wrong with the key would fail every other message too.
      const isOfKey = error instanceof ApiError && (error.status === 401 || error.status === 403);
      if (!signal.aborted) this.cancel(isOfKey ? this.items : [item], error);
    }
    item.call = null;
    this.#calls--;
    this.#advance();
  }

  #tell() {
    this.dispatchEvent(new Event("change"));
  }
}

export const queue = new Queue();

addEventListener("beforeunload", (event) => {
  // Signing out reloads in order to forget the queue.
  if (queue.items.length > 0 && currentKey()) event.preventDefault();
});
