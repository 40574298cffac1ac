// @ts-check
import { ApiError } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { card, errorNotice } from "../widgets.js";
import { draft, isEdited, load, rewrite, send } from "./draft.js";
import { proposalCard } from "./proposal.js";
import { judgedItems, tryOnQueue } from "./trial.js";

/** @import { Additions } from "../../policies/mod.ts" */
/** @typedef {{ path: string, line: number | null, message: string }} Fault */

function describeState() {
  if (isEdited()) return t("Edited, and not saved.", "Modifiée, et non enregistrée.");
  return {
    account: t(
      "This policy applies to every key of the account.",
      "Cette politique vaut pour toutes les clés du compte.",
    ),
    server: t(
      "The account has no policy, so the server’s file applies. Saving one replaces it for this account.",
      "Le compte n’a pas de politique : le fichier du serveur s’applique. En enregistrer une le remplace pour ce compte.",
    ),
    none: t("The account has no policy yet.", "Le compte n’a pas encore de politique."),
  }[draft.stored?.applies ?? "none"];
}

/** @param {HTMLTextAreaElement} editor @param {number} line */
function selectLine(editor, line) {
  const lines = editor.value.split("\n"), start = lines.slice(0, line - 1).join("\n").length + Number(line > 1);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[line - 1]?.length ?? 0));
  editor.scrollTop = editor.scrollHeight * (line - 3) / lines.length;
}

/** @param {unknown} error @param {HTMLTextAreaElement} editor */
function explain(error, editor) {
  const faults = error instanceof ApiError && /** @type {Fault[] | undefined} */ (error.details?.faults);
  if (!faults) return errorNotice(error);
  const items = faults.map(({ path, line, message }) =>
    h(
      "li",
      null,
      line && h("button", { type: "button", onclick: () => selectLine(editor, line) }, t("Line ", "Ligne "), line),
      path ? h("code", null, path) : null,
      h("span", null, message),
    )
  );
  const title = t("This text is refused. Nothing has changed.", "Ce texte est refusé. Rien n’a changé.");
  return h("div", { class: "notice danger", role: "alert" }, title, h("ul", { class: "faults" }, items));
}

export async function render() {
  if (!isEdited()) await load();
  const editor = /** @type {HTMLTextAreaElement} */ (h("textarea", {
    class: "mono policy-text",
    spellcheck: "false",
    wrap: "off",
    "aria-label": t("Policy, in YAML or JSON", "Politique, en YAML ou en JSON"),
    oninput() {
      draft.text = editor.value;
      show();
    },
  }));
  const state = h("p", { class: "muted" }), outcome = h("div", { "aria-live": "polite" });
  const proposed = h("div"), trial = h("div");
  /** @type {AbortController | undefined} */
  let trying;

  /** @param {() => Promise<unknown>} action @param {string} [success] */
  async function act(action, success) {
    outcome.replaceChildren();
    try {
      await action();
      if (success) outcome.replaceChildren(h("p", { class: "notice low" }, success));
    } catch (error) {
      if (!(error instanceof DOMException && error.name === "AbortError")) {
        outcome.replaceChildren(explain(error, editor));
      }
    }
    show();
    outcome.scrollIntoView({ block: "nearest" });
  }

  /** @param {Additions} chosen */
  async function add(chosen) {
    await rewrite({ ...chosen, source: draft.text });
    dismiss();
  }

  function dismiss() {
    draft.proposal = null;
    proposed.replaceChildren();
    editor.focus();
  }

  async function tryText() {
    trying = new AbortController();
    show();
    await tryOnQueue(draft.text, { place: trial, signal: trying.signal }).finally(() => trying = undefined);
  }

  /** @param {string} label @param {() => unknown} onclick */
  const button = (label, onclick) => /** @type {HTMLButtonElement} */ (h("button", { type: "button", onclick }, label));
  const buttons = {
    save: button(t("Save", "Enregistrer"), () => act(() => send({ isDryRun: false }), t("Saved.", "Enregistrée."))),
    check: button(t("Check", "Vérifier"), () => act(() => send({ isDryRun: true }), t("No fault.", "Aucune erreur."))),
    try: button(t("Try on the queue", "Essayer sur la file"), () => act(tryText)),
    stop: button(t("Stop", "Arrêter"), () => trying?.abort()),
    example: button(t("Start from an example", "Partir d’un exemple"), () => act(() => rewrite({}))),
    discard: button(
      t("Discard changes", "Abandonner les modifications"),
      () =>
        confirm(
          t("Load the saved policy over your changes?", "Remplacer vos modifications par la politique enregistrée ?"),
        ) && act(load),
    ),
  };
  buttons.save.classList.add("primary");

  function show() {
    if (editor.value !== draft.text) editor.value = draft.text;
    state.textContent = describeState();
    buttons.try.disabled = !!trying || !judgedItems().length;
    buttons.stop.hidden = !trying;
    buttons.example.hidden = draft.text.trim() !== "";
    buttons.discard.hidden = !isEdited();
  }

  if (draft.proposal) {
    const added = t("Added. Save to apply it.", "Ajouté. Enregistrez pour l’appliquer.");
    proposed.append(
      proposalCard(draft.proposal, { onAdd: (chosen) => act(() => add(chosen), added), onDismiss: dismiss }),
    );
  }
  // A trial must not go on spending calls for a page that nobody sees.
  addEventListener("hashchange", () => trying?.abort(), { once: true });
  show();
  return h(
    "div",
    { class: "stack policy" },
    h("h1", null, t("Policy", "Politique")),
    proposed,
    card(t("Text", "Texte"), state, editor, h("div", { class: "row" }, Object.values(buttons)), outcome),
    trial,
  );
}
