// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { card } from "../widgets.js";

/** @import { Additions } from "../../policies/mod.ts" */

/**
 * Lets the analyst choose among the proposed entries.
 * @param {Additions} proposal
 * @param {{ onAdd(chosen: Additions): void, onDismiss(): void }} events
 */
export function proposalCard({ allow, block = {} }, { onAdd, onDismiss }) {
  const lists = allow ? [/** @type {const} */ (["allow", allow])] : Object.entries(block);
  const boxes = lists.flatMap(([name, values]) =>
    values.map((value) =>
      h(
        "label",
        { class: "proposed" },
        h("input", { type: "checkbox", checked: true, name, value }),
        h("code", null, value),
      )
    )
  );
  /** @param {SubmitEvent} event */
  function onsubmit(event) {
    event.preventDefault();
    const form = new FormData(/** @type {HTMLFormElement} */ (event.currentTarget));
    const chosen = Object.fromEntries(lists.map(([name]) => [name, form.getAll(name).map(String)]));
    onAdd(allow ? chosen : { block: chosen });
  }
  const caution = allow
    ? t(
      "Authenticated mail from this address will get no points for wording, names or links. Files and new bank details still score.",
      "Le courrier authentifié de cette adresse ne sera plus noté sur son texte, ses noms ni ses liens. Les fichiers et un changement de RIB compteront encore.",
    )
    : t(
      "A message that holds one of these will score 40 more. A domain covers its subdomains, and an address may be a victim’s.",
      "Un message qui contient l’un d’eux aura 40 points de plus. Un domaine couvre ses sous-domaines, et une adresse peut être celle d’une victime.",
    );
  return h(
    "form",
    { onsubmit },
    card(
      allow ? t("Proposed: allow", "Proposition : autoriser") : t("Proposed: block", "Proposition : bloquer"),
      h("p", { class: "muted" }, caution),
      h("div", null, boxes),
      h(
        "div",
        { class: "row" },
        h("button", { class: "primary" }, t("Add to the text", "Ajouter au texte")),
        h("button", { type: "button", onclick: onDismiss }, t("Dismiss", "Ignorer")),
      ),
    ),
  );
}
