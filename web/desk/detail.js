// @ts-check
/** The message or campaign that is open. */
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { renderResult } from "../result/result.js";
import { emptyState, errorNotice } from "../widgets.js";
import { renderCampaign } from "./campaign.js";
import { keyedChildren } from "./keyed.js";
import { queue } from "./queue.js";

/** @import { Group } from "./groups.js" */
/** @import { Item } from "./queue.js" */

/** Shows what is kept at once, then asks again if that is in the other language. @param {Item} item @param {AbortSignal} signal */
function renderMessage(item, signal) {
  const element = h("div", { class: "stack" });
  const note = (/** @type {string} */ text) => h("p", { class: "muted", role: "status" }, text);
  async function show() {
    const waiting = note(t("Opening…", "Ouverture…"));
    element.replaceChildren(waiting);
    try {
      const kept = await queue.whole(item, signal);
      signal.throwIfAborted();
      element.replaceChildren(renderResult(kept, { name: item.name }));
      if (kept.lang === lang()) return;
      waiting.textContent = t("Asking for this result in English…", "Ce résultat est redemandé en français…");
      element.prepend(waiting);
      element.replaceChildren(renderResult(await queue.ask(item, { signal }), { name: item.name }));
    } catch (error) {
      const again = h("button", { type: "button", onclick: show }, t("Retry", "Réessayer"));
      if (!signal.aborted) waiting.replaceWith(h("div", { class: "row" }, errorNotice(error), again));
    }
  }
  show();
  return element;
}

/** @param {{ onBack(): void }} page */
export function createDetail({ onBack }) {
  const body = h("div"), setBody = keyedChildren(body);
  const back = h(
    "button",
    { type: "button", class: "queue-back", onclick: onBack },
    t("← Back to the queue", "← Retour à la file"),
  );
  const element = h(
    "section",
    { class: "desk-detail", tabindex: -1, "aria-label": t("Result", "Résultat") },
    back,
    body,
  );
  let shown = new AbortController();

  /** @param {string} key @param {(signal: AbortSignal) => HTMLElement} draw */
  const show = (key, draw) =>
    setBody([{ key, draw: () => (shown.abort(), draw((shown = new AbortController()).signal)) }]);
  const hint = () =>
    emptyState(
      t("Choose a message or a campaign", "Choisissez un message ou une campagne"),
      t(
        "In the list, ↑ and ↓ move, → unfolds and Enter opens.",
        "Dans la liste, ↑ et ↓ déplacent, → déplie et Entrée ouvre.",
      ),
    );

  /** @param {Group | undefined} group That of the open message, once it is analysed. */
  function update(group) {
    const { opened } = queue;
    if (!opened || !group) show("none", hint);
    else if (opened.isCampaign) show(JSON.stringify(group.campaign), () => renderCampaign(group));
    else show(`message ${opened.item.id}`, (signal) => renderMessage(opened.item, signal));
  }

  return { element, update };
}
