// @ts-check
/** The head of a result: the score, the summary, and who wrote to whom. */
/** @import { Address, AnyMessage, Signal } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, formatDate } from "../widgets.js";
import { CATEGORIES } from "./labels.js";
import { aside, facts, longList } from "./parts.js";
import { unreadSignals } from "./unread.js";

/** @param {Address} address */
export const person = ({ name, address }) =>
  (name || address) && h("span", null, name, name && " ", h("span", { class: "mono" }, address));

/** @param {Address[]} addresses */
const people = (addresses) => addresses.length > 0 && longList(addresses, person);

/** @param {AnyMessage} message */
export const subjectOf = ({ message }) => message.subject || t("(no subject)", "(sans objet)");

/** A low score on what was not all read has neither the colour nor the words of a clean one. @param {AnyMessage} message */
export function standing(message) {
  const { level, label } = message.verdict;
  return level === "low" && unreadSignals(message).length
    ? { tone: "neutral", label: t("Not fully analysed", "Analyse incomplète") }
    : { tone: level, label };
}

/** @param {Signal[]} signals */
const unreadWarning = (signals) =>
  signals.length > 0 && h(
    "div",
    { class: "notice warning unread" },
    h("strong", null, t("The score covers only what could be read.", "Le score ne porte que sur ce qui a pu être lu.")),
    signals.map(({ label, evidence }) => [h("p", null, label), evidence.map((text) => h("p", null, aside(text)))]),
  );

/** @param {AnyMessage} judged @param {{ described: AnyMessage, name?: string }} about */
export function verdict(judged, { described, name }) {
  const { score, category, summary } = judged.verdict, { tone, label } = standing(judged);
  const gauge = h("div", { class: "gauge", role: "img", "aria-label": `Score ${score}/100` }, score);
  gauge.style.setProperty("--score", `${score}%`);
  return [
    h(
      "div",
      { class: `verdict ${tone}` },
      gauge,
      h("div", null, h("h2", null, label), h("p", null, subjectOf(described)), aside(name)),
    ),
    h("p", { class: "gist" }, category !== "none" && [badge(t(...CATEGORIES[category]), tone), " "], summary),
    unreadWarning(unreadSignals(judged)),
  ];
}

/** @param {AnyMessage} message */
export const envelope = ({ message: { from, reply_to, to, cc, date, message_id } }) =>
  facts([
    [t("From", "De"), person(from) || "—"],
    [t("Reply to", "Répondre à"), person(reply_to)],
    [t("To", "À"), people(to)],
    ["Cc", people(cc)],
    ["Date", date && formatDate(date)],
    [t("Identifier", "Identifiant"), message_id && h("span", { class: "mono" }, message_id)],
  ]);
