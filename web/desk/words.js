// @ts-check
import { t } from "../i18n.js";
import { CATEGORIES } from "../result/labels.js";

/** @import { Level, Verdict } from "../../analysis/contract.ts" */

/** Worst first. @type {Record<Level, [string, string]>} */
const LEVEL_NAMES = {
  critical: ["Critical", "Critique"],
  high: ["High", "Élevé"],
  moderate: ["Moderate", "Modéré"],
  low: ["Low", "Faible"],
};

export const LEVELS = /** @type {Level[]} */ (Object.keys(LEVEL_NAMES));

/** @param {Level} level */
export const levelName = (level) => t(...LEVEL_NAMES[level]);

/** @param {Verdict["category"]} category */
export const categoryName = (category) => t(...CATEGORIES[category]);

/** @param {string} subject */
export const subjectOr = (subject) => subject || t("(no subject)", "(sans objet)");

/** @param {number} count @param {string} en @param {string} fr */
export const counted = (count, en, fr) => `${count} ${t(count === 1 ? en : `${en}s`, count < 2 ? fr : `${fr}s`)}`;
