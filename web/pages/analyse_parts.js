// @ts-check
import { h } from "../dom.js";

export const mono = (/** @type {unknown} */ text) => h("div", { class: "mono" }, text);

export const aside = (/** @type {unknown} */ text) => h("span", { class: "muted fine-print" }, text);

export const defang = (/** @type {string} */ text) => text.replace(/http(?=s?:)/gi, "hxxp").replaceAll(".", "[.]");
