// @ts-check
/** What to do about a message: the advice, the indicators, the reply and the exports. */
/** @import { Advice, EmlAnalysis, Indicator } from "../../analysis/contract.ts" */
/** @import { Content } from "./parts.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { download } from "./download.js";
import { INDICATOR_TYPES } from "./labels.js";
import { aside, copyAs, longList, mono, row, section } from "./parts.js";

/** The values of these actions would repeat the indicators below them. @type {Advice["actions"][number]["id"][]} */
const ON_INDICATORS = ["block_indicators", "search_visits"];

/** @param {EmlAnalysis} analysis */
export function advice({ advice: { actions }, indicators }) {
  const defanged = new Map(indicators.map(({ value, defanged }) => [value, defanged]));
  /** @param {Advice["actions"][number]} action */
  const step = ({ id, label, values }) =>
    h("li", null, label, !ON_INDICATORS.includes(id) && values.map((value) => mono(defanged.get(value) ?? value)));
  return actions.length > 0 && section(t("What to do", "Que faire"), h("ol", { class: "advice" }, actions.map(step)));
}

/** @param {Indicator} indicator */
const indicatorRow = ({ type, defanged }) =>
  h(
    "div",
    { class: "indicator" },
    aside(t(...INDICATOR_TYPES[type])),
    mono(defanged),
    copyAs(t("Copy", "Copier"), defanged),
  );

/** @param {Indicator[]} indicators @param {Content} block */
export function indicatorList(indicators, block) {
  const lines = (/** @type {"value" | "defanged"} */ form) => indicators.map((each) => each[form]).join("\n");
  return indicators.length > 0 && section(
    t("Indicators to block", "Indicateurs à bloquer"),
    longList(indicators, indicatorRow),
    row(
      copyAs(t("Copy all, defanged", "Tout copier, neutralisé"), lines("defanged")),
      copyAs(t("Copy all, plain", "Tout copier, en clair"), lines("value")),
      block,
    ),
  );
}

/** @param {Advice} advice */
export const reply = ({ reply }) =>
  section(
    t("Reply for the reporter", "Réponse à l’auteur du signalement"),
    h("blockquote", { class: "reply" }, reply),
    row(copyAs(t("Copy the reply", "Copier la réponse"), reply)),
  );

/** @param {EmlAnalysis} analysis @param {string} name The message's file, perhaps with its folders. */
export function exportButtons(analysis, name) {
  const stem = name.replace(/^.*[/\\]/, "").replace(/\.(?:eml|msg)$/i, "") || "message";
  /** @param {string} title @param {string} extension @param {string | object | undefined} content */
  function button(title, extension, content) {
    const onclick = () =>
      download(`${stem}.${extension}`, typeof content === "string" ? content : JSON.stringify(content, null, 2));
    return content !== undefined && h("button", { type: "button", onclick }, title);
  }
  return h(
    "div",
    { class: "row", role: "group", "aria-label": t("Export this message", "Exporter ce message") },
    aside(t("Export", "Exporter")),
    button(t("Report", "Rapport"), "md", analysis.report?.markdown),
    button("JSON", "json", analysis),
    button("STIX", "stix.json", analysis.stix),
    button("MISP", "misp.json", analysis.misp),
  );
}
