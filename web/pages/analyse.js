// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, emptyState, errorNotice } from "../widgets.js";
import { renderResult } from "../result/result.js";

/** Outlives the page, so that results survive a visit to another. */
const results = h("div", { class: "results" });
const verify = /** @type {HTMLInputElement} */ (h("input", { type: "checkbox" }));

/** @param {File[]} files */
async function analyse(files) {
  if (!files.length) return;
  const list = h("div", { class: "stack" });
  results.replaceChildren(list);
  const query = `include=headers,report,stix,misp,explain,preview&lang=${lang()}${
    verify.checked ? "&verify=true" : ""
  }`;
  for (const file of files) {
    if (!list.parentNode) return;
    const waiting = list.appendChild(h("p", { role: "status" }, t("Analysing ", "Analyse de "), file.name));
    const body = new FormData();
    body.set("file", file);
    try {
      if (!file.size) throw new Error(t("This message is empty.", "Ce message est vide."));
      const analysis = await api(`/v1/eml/analyze?${query}`, {
        method: "POST",
        body,
      });
      const { score, level, label } = analysis.verdict;
      waiting.replaceWith(
        files.length === 1 ? renderResult(analysis, file) : h(
          "details",
          null,
          h("summary", { class: "card" }, badge(`${score} · ${label}`, level), " ", file.name),
          renderResult(analysis, file),
        ),
      );
    } catch (error) {
      waiting.replaceWith(h("div", null, file.name, errorNotice(error)));
    }
  }
}

export function render() {
  const text = /** @type {HTMLTextAreaElement} */ (h("textarea", {
    rows: 8,
    class: "mono",
    "aria-label": t("Message source", "Source du message"),
  }));
  // Hidden, since the browser words its own button in the browser's language.
  const picker = /** @type {HTMLInputElement} */ (h("input", { type: "file", multiple: true, hidden: true }));
  picker.addEventListener("change", () => {
    analyse([...picker.files ?? []]);
    // Or choosing the same file again would do nothing.
    picker.value = "";
  });
  const ondrop = (/** @type {DragEvent} */ event) => {
    event.preventDefault();
    analyse([...event.dataTransfer?.files ?? []]);
  };
  return h(
    "div",
    { class: "stack analyse", ondrop, ondragover: (/** @type {Event} */ event) => event.preventDefault() },
    h(
      "div",
      { class: "card drop stack" },
      h(
        "div",
        { class: "row" },
        h("strong", null, t("Drop messages here", "Déposez des messages ici")),
        picker,
        h("button", { class: "primary", onclick: () => picker.click() }, t("Choose files", "Choisir des fichiers")),
      ),
      h(
        "label",
        { class: "option muted" },
        verify,
        t(
          "Verify the sender over DNS. The sender may notice the lookups.",
          "Vérifier l’expéditeur par le DNS. Il peut remarquer ces requêtes.",
        ),
      ),
      h(
        "details",
        null,
        h("summary", null, t("Paste a message", "Coller un message")),
        h(
          "div",
          { class: "stack" },
          text,
          h(
            "button",
            { class: "primary", onclick: () => analyse([new File([text.value], "message.eml")]) },
            t("Analyse", "Analyser"),
          ),
        ),
      ),
    ),
    results,
    emptyState(
      t("Is this message dangerous?", "Ce message est-il dangereux ?"),
      t(
        "Give an .eml or Outlook .msg file to see its verdict and the evidence. Its links are never opened.",
        "Donnez un fichier .eml ou .msg d’Outlook pour voir son verdict et les preuves. Ses liens ne sont jamais ouverts.",
      ),
    ),
  );
}
