// @ts-check
/** Tries a policy's text on the messages of the queue, whose own results stay as they are. */
import { queue, sendMessage } from "../desk/queue.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { reportedOf } from "../reported.js";
import { standing } from "../result/verdict.js";
import { badge, card, table } from "../widgets.js";

/** @import { AnyMessage, EmlAnalysis } from "../../analysis/contract.ts" */

export const judgedItems = () =>
  queue.items.flatMap(({ name, file, analysis }) => analysis ? [{ name, file, analysis }] : []);

/** Its own signals and those of the message that it reports. @param {AnyMessage} analysis @returns {Map<string, string>} */
function signalsOf({ verdict, reported, attached_messages }) {
  const own = verdict.signals.filter(({ id }) => id !== "attached_message")
    .map(({ id, label, points }) => /** @type {const} */ ([`${id} ${points}`, `${label} (${points})`]));
  return new Map([...own, ...reported ? signalsOf(attached_messages[reported.index]) : []]);
}

/** @param {string} name @param {EmlAnalysis} before @param {EmlAnalysis} after */
function changeOf(name, before, after) {
  const [had, has] = [before, after].map(signalsOf);
  const only = (/** @type {string} */ sign, /** @type {typeof had} */ here, /** @type {typeof had} */ there) =>
    [...here].filter(([key]) => !there.has(key)).map(([, label]) => h("div", null, `${sign} ${label}`));
  const signals = [...only("+", has, had), ...only("−", had, has)];
  const verdicts = [before, after].map((analysis) => {
    const { label, tone } = standing(reportedOf(analysis));
    return badge(`${analysis.verdict.score} · ${label}`, tone);
  });
  return signals.length || before.verdict.score !== after.verdict.score ? [name, ...verdicts, signals] : null;
}

/** Fills `place` as it goes, until it ends or `signal` stops it. @param {string} policy @param {{ place: HTMLElement, signal: AbortSignal }} options */
export async function tryOnQueue(policy, { place, signal }) {
  const items = judgedItems(), status = h("p", { role: "status" }), changes = h("div"), rows = [];
  const head = ["Message", t("Now", "Aujourd’hui"), t("With this text", "Avec ce texte"), t("Signals", "Signaux")];
  place.replaceChildren(card(t("On the queue", "Sur la file"), status, changes));
  for (let done = 0;; done++) {
    status.textContent = t(
      `Tried on ${done} of ${items.length}. Changed: ${rows.length}.`,
      `Essayée sur ${done} sur ${items.length}. Changements : ${rows.length}.`,
    );
    if (done === items.length) return;
    const { name, file, analysis } = items[done];
    const row = changeOf(name, analysis, await sendMessage(file, { name, policy, signal }));
    if (row && rows.push(row)) changes.replaceChildren(table(head, rows));
  }
}
