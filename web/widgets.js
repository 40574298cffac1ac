// @ts-check
/// <reference lib="dom" />
import { h } from "./dom.js";
import { lang, t } from "./i18n.js";

/** @param {unknown} error */
export const errorNotice = (error) =>
  h("p", { class: "notice danger", role: "alert" }, error instanceof Error ? error.message : String(error));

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

/** @type {Map<string, Intl.DateTimeFormat>} By language: making one costs far more than using it. */
const dateFormats = new Map();

/** In the reader's own time zone, which it names. @param {string | null | undefined} iso */
export function formatDate(iso) {
  const date = new Date(iso ?? NaN);
  if (Number.isNaN(date.getTime())) return "—";
  const format = dateFormats.get(lang()) ?? new Intl.DateTimeFormat(lang(), {
    year: "numeric",
    month: "short",
    day: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
    timeZoneName: "short",
  });
  dateFormats.set(lang(), format);
  return format.format(date);
}
