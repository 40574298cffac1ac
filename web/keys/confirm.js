// @ts-check
/// <reference lib="dom" />
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { errorNotice } from "../widgets.js";

/**
 * Asks before a change, and makes it. A failure is shown in the dialog, where its user is looking.
 * @template T
 * @param {string} title
 * @param {{ content: unknown, verb: string, act: () => Promise<T>, onDone: (result: T) => void }} question
 */
export function confirmChange(title, { content, verb, act, onDone }) {
  const failure = h("div", { class: "outcome" });
  const cancel = h(
    "button",
    { type: "button", autofocus: true, onclick: () => dialog.close() },
    t("Cancel", "Annuler"),
  );
  const confirm = h("button", { type: "button", class: "primary", onclick: proceed }, verb);
  const dialog = /** @type {HTMLDialogElement} */ (h(
    "dialog",
    { class: "card", "aria-label": title, onclose: () => dialog.remove() },
    h("div", { class: "stack" }, h("h2", null, title), content, failure, h("div", { class: "row" }, confirm, cancel)),
  ));

  async function proceed() {
    confirm.toggleAttribute("disabled", true);
    failure.replaceChildren();
    try {
      const result = await act();
      dialog.close();
      onDone(result);
    } catch (error) {
      failure.append(errorNotice(error));
      // Closing the dialog does not stop the call, whose failure must still be seen.
      if (!dialog.isConnected) open();
      confirm.toggleAttribute("disabled", false);
      confirm.focus();
    }
  }

  function open() {
    dialog.close();
    document.body.append(dialog);
    dialog.showModal();
  }
  open();
}
