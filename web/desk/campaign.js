// @ts-check
/** What the messages of one campaign have in common. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { copyAs } from "../result/parts.js";
import { badge, formatDate } from "../widgets.js";
import { exportButtons, stemOf } from "./exports.js";
import { toIndicators } from "./formats.js";
import { categoryName, counted, levelName, subjectOr } from "./words.js";

/** @import { Group } from "./groups.js" */

/** The exports list everything. */
const MAX_LISTED = 30;

/** @param {string} term @param {readonly string[]} values */
function fact(term, values) {
  const left = values.length - MAX_LISTED;
  return values.length > 0 && [
    h("dt", { class: "muted" }, term),
    h(
      "dd",
      null,
      values.slice(0, MAX_LISTED).map((value) => h("div", null, value)),
      left > 0 &&
        h("div", { class: "muted" }, t(`and ${left} more, in the exports`, `et ${left} de plus, dans les exports`)),
    ),
  ];
}

/** @param {Group} group */
export function renderCampaign(group) {
  const { campaign, members } = group, { level, score, category, indicators } = campaign;
  const defanged = indicators.map(({ defanged }) => defanged);
  const seen = [...new Set([campaign.first_seen, campaign.last_seen])].flatMap((time) => time ? formatDate(time) : []);
  const stem = `${stemOf(members.map(({ name }) => name))}.${campaign.id}`;
  return h(
    "section",
    { class: "card stack queue-summary" },
    h("h2", null, t("Campaign: ", "Campagne : "), subjectOr(campaign.subject)),
    h(
      "p",
      { class: "row" },
      badge(`${levelName(level)} ${score}`, level),
      `${categoryName(category)} · ${counted(campaign.count, "message", "message")}`,
    ),
    h(
      "dl",
      null,
      fact(t("Seen", "Vue"), seen.length > 0 ? [seen.join(" – ")] : []),
      fact(t("From", "De"), campaign.senders),
      fact(t("Received by", "Reçue par"), campaign.recipients),
      fact(t("Reported by", "Signalée par"), campaign.reporters),
      fact(t("To block", "À bloquer"), defanged),
    ),
    indicators.length > 0 && h(
      "div",
      { class: "row" },
      copyAs(t("Copy the indicators", "Copier les indicateurs"), toIndicators([campaign])),
      copyAs(t("Copy them defanged", "Les copier neutralisés"), defanged.join("\n")),
    ),
    exportButtons(t("Export the campaign", "Exporter la campagne"), () => ({ stem, groups: [group] })),
  );
}
