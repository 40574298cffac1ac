// @ts-check
import { t } from "../i18n.js";

/** An error that follows the language, since the queue outlives a change of it. */
export class Problem extends Error {
  /** @param {string} en @param {string} fr */
  constructor(en, fr) {
    super();
    Object.defineProperty(this, "message", { get: () => t(en, fr) });
  }
}

/** @param {unknown} error */
export const reasonOf = (error) => error instanceof Error ? error.message : String(error);
