// @ts-check
/// <reference lib="dom" />
import { ApiError } from "./api_error.js";
import { lang, t } from "./i18n.js";
import { currentSecret, keepSession, signOut } from "./session.js";

export { ApiError };
export { currentKey, hasScope } from "./session.js";

/** @type {Promise<unknown>} Settles once the session's secret is no longer being replaced. */
let renewal = Promise.resolve();

/**
 * Calls the API with the key that is signed in. Throws an `ApiError`, or the signal's reason once aborted.
 * @template T The answer's type, taken from what it is assigned to.
 * @param {string} path @param {RequestInit} [init] @returns {Promise<T>}
 */
export async function api(path, init) {
  /** @type {{ body: T }} */
  const { body } = await apiWithHeaders(path, init);
  return body;
}

/**
 * As `api`, with the response's headers.
 * @template T
 * @param {string} path @param {RequestInit} [init] @returns {Promise<{ body: T, headers: Headers }>}
 */
export async function apiWithHeaders(path, init) {
  const secret = currentSecret();
  try {
    return await send(path, { ...init, secret });
  } catch (error) {
    if (!secret || !(error instanceof ApiError && error.refusesKey)) throw error;
    await renewal;
    const latest = currentSecret();
    if (latest === secret) signOut(error.message);
    // The call crossed a rotation of the session's own key.
    else if (latest) return apiWithHeaders(path, init);
    throw error;
  }
}

/** @param {string} secret */
export async function signIn(secret) {
  if (!/^[!-~]+$/.test(secret)) throw new Error(t("This is not an API key.", "Ce n’est pas une clé d’API."));
  keepSession(secret, (await send("/v1/me", { secret })).body);
}

/**
 * Makes a call that replaces the secret of the key that is signed in, and goes on with the new one.
 * @template {{ key: string }} T
 * @param {string} path @param {RequestInit} init @returns {Promise<T>}
 */
export function renewSession(path, init) {
  const renewed = send(path, { ...init, secret: currentSecret() }).then(({ body }) => {
    if (currentSecret()) keepSession(body.key);
    return body;
  });
  renewal = renewed.catch(() => {});
  return renewed;
}

/** @param {string} path @param {RequestInit & { secret: string | null }} options */
async function send(path, { secret, ...init }) {
  const headers = new Headers(init.headers);
  if (secret) headers.set("Authorization", `Bearer ${secret}`);
  headers.set("Accept-Language", lang());
  /** @param {unknown} error @returns {never} */
  const lost = (error) => {
    throw init.signal?.aborted ? error : new ApiError(0);
  };
  const response = await fetch(path, { ...init, headers }).catch(lost);
  if (!response.ok) throw await ApiError.from(response);
  return { body: await response.json().catch(lost), headers: response.headers };
}
