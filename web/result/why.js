// @ts-check
/** The grounds of a verdict: its signals, and under them the observations and what was not counted. */
/** @import { AnyMessage, Explanation, ListedIntent, Signal } from "../../analysis/contract.ts" */
/** @import { Label } from "./labels.js" */
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, errorNotice } from "../widgets.js";
import { BASES, INTENTS, TEXT_SOURCES } from "./labels.js";
import { OBSERVATIONS } from "./observation_labels.js";
import { aside, fold, longList, mono, section } from "./parts.js";

/** @type {Partial<Record<string, Label>>} */
const OBSERVED = OBSERVATIONS;

/** @param {string} id */
const observationName = (id) => OBSERVED[id] && t(...OBSERVED[id]);

/** @param {Signal} signal */
const signalRow = ({ points, severity, label, evidence }) =>
  h(
    "div",
    { class: "signal" },
    badge(`+${points}`, severity),
    h("div", null, h("strong", null, label), evidence.map(mono)),
  );

/** @param {Explanation["observations"]} observations */
const byBasis = (observations) =>
  Object.entries(BASES).map(([basis, title]) => {
    const rows = observations.filter((each) => each.basis === basis).map(({ id, evidence }) =>
      h("li", { class: "observation" }, observationName(id), evidence.map(mono))
    );
    return rows.length > 0 && h("div", null, h("h4", null, t(...title)), h("ul", { class: "result-list" }, rows));
  });

/** The catalogue names the signals that the verdict does not list. @param {Explanation["suppressed"]} suppressed @param {Signal[]} paid */
async function suppressedList(suppressed, paid) {
  /** @type {{ data: Pick<Signal, "id" | "label">[] }} */
  const { data } = await api(`/v1/signals?lang=${lang()}`);
  const labelIn = (/** @type {typeof data} */ list, /** @type {string} */ id) =>
    list.find((signal) => signal.id === id)?.label;
  /** A reason may end in the id of the signal that was paid instead, or of the observation that excuses. @param {string} reason */
  const inWords = (reason) =>
    reason.replace(/\w+$/, (word) => {
      const name = labelIn(paid, word) ?? observationName(word);
      return name ? t(`“${name}”`, `«\u00a0${name}\u00a0»`) : word;
    });
  return longList(
    suppressed,
    ({ id, reason }) => h("div", { class: "suppressed" }, h("div", null, labelIn(data, id)), aside(inWords(reason))),
  );
}

/** @param {Explanation} explain @param {Signal[]} paid */
const explanation = ({ observations, suppressed }, paid) => [
  observations.length > 0 && fold(`Observations (${observations.length})`, () => byBasis(observations)),
  suppressed.length > 0 &&
  fold(`${t("Signals not counted", "Signaux non comptés")} (${suppressed.length})`, () => {
    const waiting = h("p", { role: "status" }, t("Loading…", "Chargement…"));
    suppressedList(suppressed, paid).catch(errorNotice).then((list) => waiting.replaceWith(list));
    return waiting;
  }),
];

/** @param {AnyMessage} message @param {Explanation} [explain] */
export const why = ({ verdict: { signals } }, explain) =>
  section(
    t("Why", "Pourquoi"),
    signals.length ? longList(signals, signalRow) : aside(t("No signal was raised.", "Aucun signal relevé.")),
    explain && explanation(explain, signals),
  );

/** @param {ListedIntent} found */
export const intent = ({ intent, confidence, quote, source }) =>
  h(
    "div",
    { class: "intent" },
    h("strong", null, t(...INTENTS[intent])),
    " ",
    aside(`${t(...TEXT_SOURCES[source])} · ${confidence.toLocaleString(lang(), { style: "percent" })}`),
    mono(quote),
  );
