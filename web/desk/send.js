// @ts-check
/** One call to the analysis, which waits while the key's limit or a busy server holds every call back. */
import { api, ApiError } from "../api.js";
import { lang } from "../i18n.js";

/** @import { EmlAnalysis } from "../../analysis/contract.ts" */

/** For a 429 that names no time, as a proxy's may. */
const DEFAULT_WAIT_SECONDS = 5;

/** Sent as text, since its characters no longer depend on the charset that it declares. */
export class PastedText extends Blob {}

/** The wait that all calls share. It tells of its start and end by a `change` event. */
class Pause extends EventTarget {
  /** @type {{ code: string | null, untilMs: number } | null} */
  current = null;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /** @param {ApiError} refusal */
  start({ code, retryAfterSeconds }) {
    const ms = 1000 * Math.max(1, retryAfterSeconds ?? DEFAULT_WAIT_SECONDS);
    if (this.current && this.current.untilMs >= Date.now() + ms) return;
    clearTimeout(this.#timer);
    this.current = { code, untilMs: Date.now() + ms };
    this.#timer = setTimeout(() => this.end(), ms);
    this.dispatchEvent(new Event("change"));
  }

  end() {
    clearTimeout(this.#timer);
    this.current = null;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {AbortSignal} [signal] */
  async over(signal) {
    while (this.current && !signal?.aborted) {
      const woken = new AbortController();
      await new Promise((wake) => {
        this.addEventListener("change", wake, { signal: woken.signal });
        signal?.addEventListener("abort", wake, { signal: woken.signal });
      });
      woken.abort();
    }
    signal?.throwIfAborted();
  }
}

export const pause = new Pause();

/**
 * @typedef {object} Sending
 * @property {string} name
 * @property {string} [policy] A policy's text, to try in place of the account's.
 * @property {string | readonly string[]} [include]
 * @property {boolean} [verify]
 * @property {boolean} [isPatient] Also waits for the next day's quota, for a caller that shows the countdown.
 * @property {AbortSignal} [signal]
 */

/** @param {Blob} file @param {Sending} sending @returns {Promise<RequestInit>} */
async function bodyOf(file, { name, policy }) {
  if (file instanceof PastedText) {
    const body = JSON.stringify({ eml: await file.text(), filename: name, policy });
    return { body, headers: { "Content-Type": "application/json" } };
  }
  const body = new FormData();
  body.set("file", file, "message");
  body.set("filename", name);
  if (policy !== undefined) body.set("policy", policy);
  return { body };
}

/** @param {Blob} file @param {Sending} sending @returns {Promise<EmlAnalysis>} */
export async function sendMessage(file, sending) {
  const { include = [], verify, isPatient, signal } = sending, init = await bodyOf(file, sending);
  while (true) {
    if (isPatient || pause.current?.code !== "quota_exceeded") await pause.over(signal);
    const query = new URLSearchParams({ lang: lang() });
    if (include.length > 0) query.set("include", String(include));
    if (verify) query.set("verify", "true");
    try {
      return await api(`/v1/eml/analyze?${query}`, { ...init, method: "POST", signal });
    } catch (error) {
      const willPass = error instanceof ApiError && (error.status === 429 || error.code === "server_busy");
      if (!willPass || (error.code === "quota_exceeded" && !isPatient)) throw error;
      pause.start(error);
    }
  }
}
