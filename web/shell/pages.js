// @ts-check
/// <reference lib="dom" />
/** @import { Scope } from "../../access/mod.ts" */
import { t } from "../i18n.js";

/**
 * @typedef {object} Page
 * @property {string} id The first part of its address.
 * @property {string} folder Where its `page.js` is.
 * @property {() => string} label
 * @property {Scope} [scope] Without which it can show nothing.
 * @property {boolean} [isPublic]
 */

/** @type {readonly Page[]} */
export const PAGES = [
  { id: "analyse", folder: "desk", label: () => t("Analyse", "Analyser"), scope: "eml:analyze" },
  { id: "cve", folder: "cve", label: () => "CVE", scope: "cve:read" },
  { id: "policy", folder: "policy", label: () => t("Policy", "Politique"), scope: "policy:manage" },
  { id: "keys", folder: "keys", label: () => t("Keys", "Clés"), scope: "keys:manage" },
  { id: "reference", folder: "reference", label: () => "API", isPublic: true },
];

/** Reads `#/page/path` or `#/page?query`. Any other address is the first page. */
export function currentPlace() {
  const [, id, path = ""] = /^#\/([^/?]*)\/?(.*)$/.exec(location.hash) ?? [];
  const page = PAGES.find((page) => page.id === id);
  return page ? { page, path } : { page: PAGES[0], path: "" };
}

/** @param {Page} page @returns {Promise<{ render(path: string): Node | Promise<Node> }>} */
export function loadPage({ folder }) {
  return import(`../${folder}/page.js`);
}
