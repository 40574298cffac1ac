// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { reportedOf } from "../reported.js";
import { standing } from "../result/verdict.js";
import { badge } from "../widgets.js";
import { categoryName, counted, levelName, subjectOr } from "./words.js";

/** @import { Campaign } from "../../analysis/contract.ts" */
/** @import { Analysed, Group } from "./groups.js" */
/** @import { Keyed } from "./keyed.js" */

const MAX_SHOWN_LENGTH = 200;

/**
 * @param {string} id
 * @param {Pick<Campaign, "level" | "score" | "category" | "subject"> & { sender: string, note: string, kind: string, isUnread?: boolean }} shown
 * @returns {Keyed}
 */
function row(id, { level, score, category, subject, sender, note, kind, isUnread }) {
  const [title, from] = [subjectOr(subject), sender].map((text) => text.slice(0, MAX_SHOWN_LENGTH));
  const draw = () =>
    h(
      "li",
      { class: kind },
      h(
        "button",
        { type: "button", class: `queue-row ${level}`, id, tabindex: -1 },
        isUnread ? badge(t("Partly read", "Lu en partie"), "neutral") : badge(`${levelName(level)} ${score}`, level),
        h("strong", { class: "queue-subject" }, title),
        h("span", { class: "queue-sender" }, from),
        h("span", { class: "queue-category" }, category !== "none" && categoryName(category)),
        h("span", { class: "queue-note" }, note),
      ),
    );
  return { key: JSON.stringify([id, score, category, title, from, note, kind]), draw };
}

/** @param {{ id: number }} item */
export const messageRowId = ({ id }) => `message-${id}`;
/** @param {Group} group */
export const campaignRowId = ({ id }) => `campaign-${id}`;

/** @param {Analysed} item @param {{ isMember: boolean }} place */
export function messageRow(item, { isMember }) {
  const described = reportedOf(item.analysis), { subject, from } = described.message;
  const isUnread = standing(described).tone === "neutral";
  const sender = from.address ?? from.name ?? t("(no sender)", "(sans expéditeur)");
  const kind = isMember ? "queue-member" : "queue-single";
  return row(messageRowId(item), { ...item.analysis.verdict, subject, sender, note: item.name, kind, isUnread });
}

/** @param {Group} group */
export function campaignRow(group) {
  const { senders: [first = "", ...others], count } = group.campaign;
  const sender = others.length > 0 ? `${first} +${others.length}` : first;
  const note = counted(count, "message", "message");
  return row(campaignRowId(group), { ...group.campaign, sender, note, kind: "queue-campaign" });
}
