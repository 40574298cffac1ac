// @ts-check
/// <reference lib="dom" />
import { lang, t } from "./i18n.js";

/** @type {any} */
let key = null;

export const currentKey = () => key;

/** @param {string} path @param {RequestInit} [init] @returns {Promise<any>} */
export async function api(path, init = {}) {
  const headers = new Headers(init.headers);
  const token = sessionStorage.getItem("key");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  headers.set("Accept-Language", lang());
  const response = await fetch(path, { ...init, headers }).catch((error) => {
    throw init.signal?.aborted ? error : new Error(t("The service did not answer.", "Le service n’a pas répondu."));
  });
  if (response.ok) return response.json();
  const { error } = await response.json().catch(() => ({}));
  throw Object.assign(new Error(error?.message ?? `HTTP ${response.status}`), {
    code: error?.code,
    status: response.status,
  });
}

export function signOut() {
  key = null;
  sessionStorage.removeItem("key");
}

/** @param {string} token */
export async function signIn(token) {
  if (!/^[!-~]+$/.test(token)) throw new Error(t("This is not an API key.", "Ce n’est pas une clé d’API."));
  sessionStorage.setItem("key", token);
  key = await api("/v1/me").catch((error) => {
    signOut();
    throw error;
  });
}
