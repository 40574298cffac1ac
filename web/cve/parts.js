// @ts-check
/** @import { CveSummary } from "../../cve/present/schemas.ts" */
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, errorNotice } from "../widgets.js";

/** How many more items of a folded list one click shows. */
const UNFOLDED_AT_ONCE = 100;

const SEVERITIES = /** @type {const} */ ({
  critical: { tone: "critical", en: "Critical", fr: "Critique" },
  high: { tone: "high", en: "High", fr: "Élevée" },
  medium: { tone: "moderate", en: "Medium", fr: "Moyenne" },
  low: { tone: "low", en: "Low", fr: "Faible" },
  unknown: { tone: "neutral", en: "Not scored", fr: "Non évaluée" },
});

/** @param {Pick<CveSummary, "severity" | "cvss" | "kev"> & Partial<CveSummary>} cve */
export function cveBadges({ severity, cvss, kev, ransomware, has_poc, stub }) {
  const { tone, en, fr } = SEVERITIES[severity];
  const score = cvss.score?.toLocaleString(lang(), { minimumFractionDigits: 1 });
  return [
    badge(score ? `${t(en, fr)} ${score}` : t(en, fr), tone),
    kev && badge(t("Exploited (KEV)", "Exploitée (KEV)"), "danger"),
    ransomware && badge(t("Ransomware", "Rançongiciel"), "danger"),
    has_poc && badge("PoC", "warning"),
    stub && badge(t("Stub", "Ébauche"), "neutral"),
  ];
}

/** @param {string} id */
export const recordLink = (id) => h("a", { class: "mono cve-id", href: `#/cve/${id}` }, id);

/** A paragraph in the reader's language, or else in the other. @param {CveSummary["description"]} texts @param {string} style */
export function localText(texts, style) {
  const language = /** @type {const} */ ([lang(), "en", "fr"]).find((each) => texts[each]);
  return language && h("p", { class: style, lang: language }, texts[language]);
}

/** @param {number} share */
export const percent = (share) => share.toLocaleString(lang(), { style: "percent", maximumFractionDigits: 2 });

/** @param {string} day Such as 2021-12-10, which is the same day in every zone. */
export const formatDay = (day) => new Date(day).toLocaleDateString(lang(), { dateStyle: "medium", timeZone: "UTC" });

/** @param {unknown} error @param {() => void} retry */
export const cveFailure = (error, retry) =>
  h(
    "div",
    { class: "cve-more" },
    errorNotice(error),
    h("button", { type: "button", onclick: retry }, t("Try again", "Réessayer")),
  );

/**
 * @param {{ name: string, label: string, type?: string, placeholder?: string, required?: boolean }} input
 * @param {URLSearchParams} values
 */
export const field = ({ label, ...input }, values) =>
  h("label", {}, label, h("input", { ...input, value: values.get(input.name), autocomplete: "off" }));

/**
 * A list that draws its first items, and the others on demand.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => Parameters<typeof h>[2]} draw
 * @param {{ shown: number, style?: string }} fold Its `shown` grows as the list unfolds: keep it to draw the same again.
 */
export function folded(items, draw, fold) {
  const list = h("ul", { class: fold.style ?? "cve-list" });
  const button = h("button", { type: "button", onclick: unfold });
  function fill() {
    const added = items.slice(list.childElementCount, fold.shown).map((item) => h("li", { tabindex: -1 }, draw(item)));
    list.append(...added);
    const left = items.length - list.childElementCount;
    button.textContent = t(`Show more (${left} left)`, `Afficher la suite (encore ${left})`);
    if (!left) button.remove();
    return added;
  }
  function unfold() {
    fold.shown += UNFOLDED_AT_ONCE;
    fill()[0].focus({ preventScroll: true });
  }
  const whole = h("div", { class: "cve-folded" }, list, button);
  fill();
  return whole;
}
