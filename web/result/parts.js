// @ts-check
/** What the sections of a result are made of. */
/** @import { Risk } from "../../analysis/vocabulary.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge } from "../widgets.js";
import { RISKS } from "./labels.js";

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[] | (Child | Child[])[]} Content */

const FIRST_ROWS = 8;
/** Each "Show more" adds at most this many, so that a list of thousands never stalls the page. */
const MORE_ROWS = 100;
const COPIED_MS = 2000;

/** @type {Record<Risk, number>} */
export const RISK_RANK = { none: 0, info: 1, warning: 2, danger: 3 };

/** @param {Content} text */
export const mono = (text) => h("div", { class: "mono" }, text);

/** @param {Content} text */
export const aside = (text) => h("span", { class: "result-aside" }, text);

/** @param {...Content} children */
export const row = (...children) => h("div", { class: "row" }, children);

/** @param {Risk} risk */
export const riskBadge = (risk) => risk !== "none" && badge(t(...RISKS[risk]), risk);

/** Defangs the web addresses in a text, and leaves its other words as they are. @param {string} text */
export const defangLinks = (text) =>
  text.replace(
    /\b(?:https?:\/\/|www\.)[^\s/]*[^\s/.]/gi,
    (start) => start.replace(/^http/i, "hxxp").replaceAll(".", "[.]"),
  );

/** @param {string} title @param {...Content} children */
export const section = (title, ...children) => h("section", { class: "result-part" }, h("h3", null, title), children);

/** A row without a value is left out. @param {[string, Content][]} rows */
export const facts = (rows) =>
  h(
    "dl",
    { class: "result-facts" },
    rows.map(([name, value]) => value ? [h("dt", null, name), h("dd", null, value)] : null),
  );

/** A closed part, whose content is built when it is first opened. @param {Content} title @param {() => Content} build */
export function fold(title, build) {
  const details = h("details", { class: "result-fold" }, h("summary", null, title));
  details.addEventListener("toggle", () => details.append(h("div", { class: "result-folded" }, build())), {
    once: true,
  });
  return details;
}

/** The first rows of a list, and a button for the next. @template T @param {T[]} items @param {(item: T) => Content} draw */
export function longList(items, draw) {
  const list = h("ul", { class: "result-list" }), more = h("button", { type: "button", onclick: showMore });
  /** @param {number} count */
  function show(count) {
    const from = list.children.length;
    const rows = items.slice(from, from + count).map((item) => h("li", { tabindex: -1 }, draw(item)));
    list.append(...rows);
    const left = items.length - list.children.length, next = Math.min(left, MORE_ROWS);
    more.textContent = t(`Show ${next} more`, `En afficher ${next} de plus`) + (left > next ? ` (${left})` : "");
    if (!left) more.remove();
    return rows;
  }
  function showMore() {
    show(MORE_ROWS)[0].focus();
  }
  const whole = h("div", { class: "result-long" }, list, more);
  show(FIRST_ROWS);
  return whole;
}

/** A button that says what it copies. @param {string} title @param {string} text */
export function copyAs(title, text) {
  const button = h("button", { type: "button", "aria-live": "polite", onclick: copy }, title);
  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      button.textContent = t("Copied", "Copié");
    } catch {
      button.textContent = t("Copy it by hand", "Copiez à la main");
    }
    setTimeout(() => button.textContent = title, COPIED_MS);
  }
  return button;
}
