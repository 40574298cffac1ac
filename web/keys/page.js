// @ts-check
/// <reference lib="dom" />
/** @import { Key } from "../../routes/endpoints/key_view.ts" */
import { api, currentKey } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { card, errorNotice } from "../widgets.js";
import { creationForm } from "./create.js";
import { keyTable } from "./list.js";
import { secretsPanel } from "./secrets.js";

export function render() {
  const own = currentKey();
  const list = h("div", { class: "keys-list", tabindex: "-1" }, t("Loading…", "Chargement…"));

  async function refresh() {
    try {
      /** @type {{ data: Key[] }} */
      const { data } = await api("/v1/keys");
      list.replaceChildren(keyTable(data, onChange));
    } catch (error) {
      const retry = h("button", { type: "button", onclick: onChange }, t("Try again", "Réessayer"));
      list.replaceChildren(h("div", { class: "row" }, errorNotice(error), retry));
    }
  }

  /** The button that had the focus is about to be replaced. */
  function onChange() {
    list.focus({ preventScroll: true });
    refresh();
  }

  refresh();
  return h(
    "div",
    { class: "stack" },
    h("h1", null, t("API keys", "Clés d’API")),
    secretsPanel(),
    own && card(t("New key", "Nouvelle clé"), creationForm(own, refresh)),
    card(
      t("Keys of this account", "Clés de ce compte"),
      h(
        "p",
        { class: "muted" },
        t(
          "Limits are shared: a key’s calls also count against the key that made it, and against that key’s makers. Days start at 00:00 UTC.",
          "Les limites sont partagées : les appels d’une clé comptent aussi pour celle qui l’a créée, et pour celles dont elle descend. Le jour commence à 00:00 UTC.",
        ),
      ),
      list,
    ),
  );
}
