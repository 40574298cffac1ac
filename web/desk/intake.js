// @ts-check
/** The ways to give messages, other than dropping them. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { queue } from "./queue.js";
import { takeFiles, takeText } from "./sources.js";

/** Outlives the page, as the queue does. */
const draft = { text: "", isOpen: false };

/** @param {string} label @param {{ isFolder: boolean }} kind */
function picker(label, { isFolder }) {
  // Hidden, since the browser words its own button in the browser's language.
  const input = /** @type {HTMLInputElement} */ (
    h("input", { type: "file", multiple: true, hidden: true, webkitdirectory: isFolder, onchange })
  );
  function onchange() {
    takeFiles([...input.files ?? []]);
    // Or choosing the same file again would do nothing.
    input.value = "";
  }
  return [input, h("button", { type: "button", class: !isFolder && "primary", onclick: () => input.click() }, label)];
}

export function renderIntake() {
  const text = /** @type {HTMLTextAreaElement} */ (h("textarea", {
    rows: 8,
    class: "mono",
    "aria-label": t("Message source", "Source du message"),
    // A browser saves other fields to restore them, and may send them to a spelling service.
    autocomplete: "off",
    spellcheck: "false",
    oninput: () => draft.text = text.value,
  }));
  text.value = draft.text;
  const send = h("button", { type: "button", class: "primary", onclick: analyse }, t("Analyse", "Analyser"));
  const form = h("div", { class: "stack" }, text, h("div", null, send));
  const toggle = h(
    "button",
    { type: "button", onclick: () => (unfold(!draft.isOpen), text.focus()) },
    t("Paste a message", "Coller un message"),
  );
  const verify = h("input", { type: "checkbox", checked: queue.verify, onchange: () => queue.verify = !queue.verify });

  /** @param {boolean} isOpen */
  function unfold(isOpen) {
    form.hidden = !(draft.isOpen = isOpen);
    toggle.ariaExpanded = String(isOpen);
  }
  function analyse() {
    takeText(text.value);
    draft.text = text.value = "";
    unfold(false);
    toggle.focus();
  }
  unfold(draft.isOpen);

  return h(
    "div",
    { class: "desk-intake" },
    h(
      "div",
      { class: "row" },
      picker(t("Choose files", "Choisir des fichiers"), { isFolder: false }),
      picker(t("Choose a folder", "Choisir un dossier"), { isFolder: true }),
      toggle,
      h("span", { class: "muted desk-hint" }, t("or drop them anywhere", "ou déposez-les n’importe où")),
      h(
        "label",
        { class: "muted" },
        verify,
        t(
          " Verify the sender over DNS. The sender may notice the lookups.",
          " Vérifier l’expéditeur par le DNS. Il peut remarquer ces requêtes.",
        ),
      ),
    ),
    form,
  );
}
