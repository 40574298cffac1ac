// @ts-check
/// <reference lib="dom" />
/** Secrets are given once, so they stay in memory, across pages and languages, until their user puts them away. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { copyButton, formatDate } from "../widgets.js";

/** @typedef {{ prefix: string, name: string, key: string, overlap_ends_at?: string }} Secret */

/** @type {Secret[]} */
let secrets = [];
const panel = h("div", { class: "keys-secrets", tabindex: "-1" });

export function secretsPanel() {
  panel.replaceChildren(...secrets.map(notice));
  return panel;
}

/** @param {Secret} secret It takes the place of the same key's earlier one. */
export function showSecret(secret) {
  secrets = [secret, ...secrets.filter(({ prefix }) => prefix !== secret.prefix)];
  secretsPanel().focus();
}

/** @param {Secret} secret */
function notice(secret) {
  const { name, key, overlap_ends_at: overlapEnd } = secret;
  function dismiss() {
    secrets = secrets.filter((other) => other !== secret);
    secretsPanel().focus();
  }
  return h(
    "div",
    { class: "notice warning keys-secret", role: "status" },
    h(
      "strong",
      null,
      t(
        `Copy the key “${name}” now. It will not be shown again.`,
        `Copiez la clé « ${name} » maintenant. Elle ne sera plus affichée.`,
      ),
    ),
    h(
      "div",
      { class: "row" },
      h("code", null, key),
      copyButton(key),
      h("button", { type: "button", onclick: dismiss }, t("Hide", "Masquer")),
    ),
    overlapEnd && h("p", null, t("End of the old secret: ", "Fin de l’ancien secret : "), formatDate(overlapEnd)),
  );
}
