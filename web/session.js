// @ts-check
/// <reference lib="dom" />
/** What the tab remembers of the key that is signed in. */
/** @import { CurrentKey } from "../routes/endpoints/me.ts" */
/** @import { Scope } from "../access/mod.ts" */

/** @type {CurrentKey | null} Kept beside the secret, so that a reload needs no answer from the service. */
let key = JSON.parse(sessionStorage.getItem("me") ?? "null");

export const currentKey = () => key;

export const currentSecret = () => sessionStorage.getItem("key");

/** @param {Scope} scope */
export const hasScope = (scope) => key?.scopes.includes(scope) ?? false;

/** @param {string} secret @param {CurrentKey | null} [described] */
export function keepSession(secret, described = key) {
  key = described;
  sessionStorage.setItem("key", secret);
  sessionStorage.setItem("me", JSON.stringify(key));
}

let isLeaving = false;

// Registered before any page's warning about unsaved work, which must not be able to hold up a sign-out.
addEventListener("beforeunload", (event) => isLeaving && event.stopImmediatePropagation(), { capture: true });

/**
 * Forgets the key, then reloads, which drops every result and secret held in memory.
 * @param {string} [reason] For the sign-in form to show.
 */
export function signOut(reason) {
  sessionStorage.clear();
  if (reason) sessionStorage.setItem("signed-out", reason);
  isLeaving = true;
  location.reload();
}

/** Why the last session was ended for its user. It is given once. */
export function takeSignOutReason() {
  const reason = sessionStorage.getItem("signed-out");
  sessionStorage.removeItem("signed-out");
  return reason;
}
