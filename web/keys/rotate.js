// @ts-check
/// <reference lib="dom" />
/** @import { Key } from "../../routes/endpoints/key_view.ts" */
/** @import { Secret } from "./secrets.js" */
import { api, currentKey, renewSession } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { confirmChange } from "./confirm.js";
import { showSecret } from "./secrets.js";

/** @param {Key} key @param {() => void} onChange */
export function askToRotate({ name, prefix }, onChange) {
  const isOwn = prefix === currentKey()?.prefix;
  const overlap = /** @type {HTMLSelectElement} */ (h(
    "select",
    null,
    h("option", { value: 0 }, t("At once (it may have leaked)", "Tout de suite (il a pu fuiter)")),
    h("option", { value: 3600, selected: true }, t("In an hour", "Dans une heure")),
    h("option", { value: 86_400 }, t("In a day", "Dans un jour")),
  ));

  /** @returns {Promise<Secret>} */
  function act() {
    const path = `/v1/keys/${prefix}/rotate`;
    const body = JSON.stringify({ overlap_seconds: Number(overlap.value) });
    const init = { method: "POST", headers: { "Content-Type": "application/json" }, body };
    return isOwn ? renewSession(path, init) : api(path, init);
  }

  confirmChange(t(`Rotate “${name}”?`, `Renouveler « ${name} » ?`), {
    content: [
      h(
        "p",
        null,
        t(
          "The key gets a new secret. Its scopes, its limits and the keys made from it stay as they are.",
          "La clé reçoit un nouveau secret. Ses portées, ses limites et les clés qui en descendent ne changent pas.",
        ),
      ),
      h(
        "label",
        { class: "field" },
        t("The old secret stops working", "L’ancien secret cesse de fonctionner"),
        overlap,
      ),
      isOwn && h(
        "p",
        { class: "notice warning" },
        t(
          "You are signed in with this key. This tab goes on with the new secret: copy it for your next sign-in.",
          "C’est la clé de votre session. Cet onglet continue avec le nouveau secret : copiez-le pour votre prochaine connexion.",
        ),
      ),
    ],
    verb: t("Rotate", "Renouveler"),
    act,
    onDone(secret) {
      onChange();
      showSecret(secret);
    },
  });
}
