// @ts-check
/** What one message holds, down to the messages inside it. */
/** @import { AnyMessage, AttachedMessage, EmlAnalysis } from "../../analysis/contract.ts" */
/** @import { Content } from "./parts.js" */
import { t } from "../i18n.js";
import { badge } from "../widgets.js";
import { attachmentList } from "./attachments.js";
import { ORIGINS } from "./labels.js";
import { linkList, observableList } from "./links.js";
import { authentication, route } from "./origin.js";
import { aside, fold, longList, mono, section } from "./parts.js";
import { envelope, standing, subjectOf, verdict } from "./verdict.js";
import { intent, why } from "./why.js";

/** @param {string} title @param {number} count @param {() => Content} build */
const counted = (title, count, build) => count > 0 && section(`${title} (${count})`, build());

/** @param {string} title @param {number} count @param {() => Content} build */
const countedFold = (title, count, build) => count > 0 && fold(`${title} (${count})`, build);

/** @param {AttachedMessage} inner */
function attachedMessage(inner) {
  const { tone, label } = standing(inner);
  return fold(
    [badge(`${inner.verdict.score} · ${label}`, tone), ` ${subjectOf(inner)} `, aside(t(...ORIGINS[inner.origin]))],
    () => [verdict(inner, { described: inner }), envelope(inner), why(inner), details(inner)].flat(),
  );
}

/**
 * Only the upload has `headers`.
 * @param {AnyMessage & Pick<EmlAnalysis, "headers">} message
 * @param {AnyMessage} [shownAbove] A message inside it that is not to be listed again.
 * @returns {(HTMLElement | false)[]}
 */
export function details(message, shownAbove) {
  const { intents, links, attachments, routing: { hops }, observables, headers = [] } = message;
  const inside = message.attached_messages.filter((inner) => inner !== shownAbove)
    .sort((a, b) => b.verdict.score - a.verdict.score);
  return [
    counted(t("What the text asks", "Ce que le texte demande"), intents.length, () => longList(intents, intent)),
    counted(t("Links", "Liens"), links.length, () => linkList(message)),
    counted(t("Attachments", "Pièces jointes"), attachments.length, () => attachmentList(message)),
    counted(t("Messages inside", "Messages contenus"), inside.length, () => longList(inside, attachedMessage)),
    authentication(message.authentication),
    countedFold(t("Route", "Trajet"), hops.length, () => route(hops)),
    countedFold("Observables", observables.total, () => observableList(observables)),
    countedFold(
      t("Headers", "En-têtes"),
      headers.length,
      () => mono(headers.map(({ name, value }) => `${name}: ${value}`).join("\n")),
    ),
  ];
}
