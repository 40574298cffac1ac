// @ts-check
/** Campaigns for other programs. The JSON and the CSV are those of the `triage` command. */
import { tableOf } from "../../campaigns/mod.js";

/** @import { Campaign, EmlAnalysis } from "../../analysis/contract.ts" */

const UNPRINTABLE = /[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu;
/** What a spreadsheet would run. */
const FORMULA = /^[\s\p{C}]*[=+\-@＝＋－＠]/u;

/** @param {string} text */
const printable = (text) => text.replace(UNPRINTABLE, (c) => `\\u${c.charCodeAt(0).toString(16).padStart(4, "0")}`);

/** @param {string[]} cells */
const csvRecord = (cells) =>
  `${cells.map((cell) => `"${FORMULA.test(cell) ? "'" : ""}${printable(cell).replaceAll('"', '""')}"`).join(",")}\r\n`;

/** @param {Campaign[]} campaigns */
export function toCsv(campaigns) {
  return Array.from(tableOf(campaigns), csvRecord).join("");
}

/** One a line, as a block list takes them. @param {Campaign[]} campaigns */
export function toIndicators(campaigns) {
  const values = campaigns.flatMap(({ indicators }) => indicators.map(({ value }) => `${printable(value)}\n`));
  return [...new Set(values)].join("");
}

/** `crypto.randomUUID` is missing from a page served over plain HTTP. */
function randomUuid() {
  const digit = (/** @type {number} */ base, /** @type {number} */ mask) =>
    (base | crypto.getRandomValues(new Uint8Array(1))[0] & mask).toString(16);
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) => place === "x" ? digit(0, 15) : digit(8, 3));
}

/** An id stands for one content, so each object is given once. @param {EmlAnalysis["stix"][]} bundles */
export function joinBundles(bundles) {
  const objects = new Map(bundles.flatMap((bundle) => bundle?.objects ?? []).map((object) => [object.id, object]));
  // STIX 2.1 §8.1: an empty bundle has no list at all.
  return { type: "bundle", id: `bundle--${randomUuid()}`, ...objects.size > 0 && { objects: [...objects.values()] } };
}

/** In the envelope of MISP's own export, which its import reads. @param {EmlAnalysis["misp"][]} events */
export function joinEvents(events) {
  return { response: [...new Map(events.flatMap((event) => event ? [[event.Event.uuid, event]] : [])).values()] };
}
