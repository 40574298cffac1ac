// @ts-check
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, errorNotice } from "../widgets.js";

/** @typedef {import("../../cve/present/schemas.ts").CveSummary} CveSummary */

const TONES =
  /** @type {const} */ ({ critical: "critical", high: "high", medium: "moderate", low: "low", unknown: "neutral" });

/** @param {CveSummary} cve */
export function cveBadges({ severity, severity_label, cvss, kev, ransomware, has_poc }) {
  const score = cvss.score?.toLocaleString(lang(), { minimumFractionDigits: 1 });
  return [
    badge(score ? `${severity_label} ${score}` : severity_label, TONES[severity]),
    kev && badge(t("Exploited (KEV)", "Exploitée (KEV)"), "danger"),
    ransomware && badge(t("Ransomware", "Rançongiciel"), "danger"),
    has_poc && badge("PoC", "warning"),
  ];
}

/** @param {CveSummary["description"]} texts */
export const localText = (texts) => texts[lang()] ?? texts.en ?? texts.fr;

/** @param {number} share */
export const percent = (share) => share.toLocaleString(lang(), { style: "percent", maximumFractionDigits: 2 });

/** @param {any} error */
export function cveFailure(error) {
  return h(
    "div",
    { class: "stack" },
    errorNotice(error),
    error.code === "rate_limited" && h(
      "p",
      { class: "muted" },
      t(
        "Each search is one call, and a key has only so many a minute (60 by default). Wait a moment, then try again.",
        "Chaque recherche compte pour un appel, et une clé n'en a qu'un certain nombre par minute (60 par défaut). Patientez, puis réessayez.",
      ),
    ),
  );
}

/** The NVD asks for these very words. */
export const nvdNotice = () =>
  h(
    "p",
    { class: "muted fine-print", lang: "en" },
    "This product uses data from the NVD API but is not endorsed or certified by the NVD.",
  );
