// @ts-check
/// <reference lib="dom" />
import { h } from "./dom.js";
import { lang, t } from "./i18n.js";

/** @param {any} error */
export const errorNotice = (error) => h("p", { class: "notice danger", role: "alert" }, error.message);

/** @param {string} title @param {string} text */
export const emptyState = (title, text) =>
  h("div", { class: "empty" }, h("h2", null, title), h("p", { class: "muted" }, text));

/** @param {string} text @param {string} tone */
export const badge = (text, tone) => h("span", { class: `badge ${tone}` }, text);

/** @param {string} title @param {...any} children */
export const card = (title, ...children) => h("section", { class: "card stack" }, h("h2", null, title), children);

/** @param {string[]} head @param {any[][]} rows */
export const table = (head, rows) =>
  h(
    "table",
    null,
    h("thead", null, h("tr", null, head.map((name) => h("th", { scope: "col" }, name)))),
    h("tbody", null, rows.map((row) => h("tr", null, row.map((cell, i) => h("td", { "data-label": head[i] }, cell))))),
  );

/** @param {string} text */
export function copyButton(text) {
  const button = h("button", { type: "button", "aria-live": "polite", onclick: copy }, t("Copy", "Copier"));
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = t("Copied", "Copié");
    } catch {
      button.textContent = t("Copy it by hand", "Copiez à la main");
    }
  }
  return button;
}

/** @param {string | null} iso */
export const formatDate = (iso) =>
  iso ? new Date(iso).toLocaleString(lang(), { dateStyle: "medium", timeStyle: "short" }) : "—";
