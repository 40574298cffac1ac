// @ts-check
/** One analysis: first what to do about it, then why, then what the message holds. */
/** @import { AnyMessage, EmlAnalysis, RelatedCve } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { reportedOf } from "../reported.js";
import { allowButton, blockButton } from "../policy/propose.js";
import { renderPreview } from "../preview/preview.js";
import { details } from "./details.js";
import { ORIGINS } from "./labels.js";
import { aside, fold, longList, section } from "./parts.js";
import { advice, exportButtons, indicatorList, reply } from "./response.js";
import { envelope, person, subjectOf, verdict } from "./verdict.js";
import { why } from "./why.js";

/** @param {AnyMessage} outer */
function reporter({ reported, attached_messages }) {
  if (!reported) return null;
  const who = person(reported.reporter);
  return h(
    "p",
    { class: "reporter" },
    who && [h("strong", null, t("Reported by ", "Signalé par ")), who, " "],
    aside(t(...ORIGINS[attached_messages[reported.index].origin])),
  );
}

/** @param {EmlAnalysis} outer @param {AnyMessage} described */
const outerMessage = (outer, described) =>
  fold([t("The outer message", "Le message qui le contient"), " ", aside(subjectOf(outer))], () => [
    envelope(outer),
    why(outer),
    details(outer, described),
  ]);

/** @param {RelatedCve[]} cves */
const relatedCves = (cves) =>
  cves.length > 0 &&
  section(
    t("Related CVEs", "CVE liées"),
    longList(cves, ({ id, note }) => [h("a", { href: `#/cve/${id}`, class: "figure" }, id), " ", note]),
  );

/** @param {EmlAnalysis} analysis @param {{ name: string }} file */
export function renderResult(analysis, { name }) {
  const described = reportedOf(analysis);
  return h(
    "article",
    { class: "result", "aria-label": name },
    h(
      "div",
      { class: "card" },
      verdict(analysis, { described, name }),
      reporter(analysis),
      advice(analysis),
      indicatorList(analysis.indicators, blockButton(analysis.indicators)),
      reply(analysis.advice),
      h("div", { class: "result-part result-foot" }, exportButtons(analysis, name), allowButton(described)),
    ),
    h(
      "div",
      { class: "card" },
      section(analysis.reported ? t("The reported message", "Le message signalé") : "Message", envelope(described)),
      analysis.preview &&
        fold(t("Show it as its reader saw it", "L’afficher tel que son lecteur l’a vu"), () => renderPreview(analysis)),
      why(described, analysis.explain),
      relatedCves(analysis.related_cves),
      details(described),
    ),
    analysis.reported && h("div", { class: "card outer" }, outerMessage(analysis, described)),
  );
}
