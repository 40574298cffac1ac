// @ts-check
/// <reference lib="dom" />
/** @import { Key } from "../../routes/endpoints/key_view.ts" */
import { api, currentKey } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { confirmChange } from "./confirm.js";
import { descendantsOf } from "./family.js";

/** @param {Key} key @param {{ keys: Key[], onChange: () => void }} account */
export function askToRevoke(key, { keys, onChange }) {
  const along = descendantsOf(key.prefix, keys).filter(({ state }) => state === "active");
  const endsSession = [key, ...along].some(({ prefix }) => prefix === currentKey()?.prefix);
  confirmChange(t(`Revoke “${key.name}”?`, `Révoquer « ${key.name} » ?`), {
    content: [
      h(
        "p",
        null,
        t(
          `The key ${key.prefix} stops working at once. This cannot be undone.`,
          `La clé ${key.prefix} cesse aussitôt de fonctionner. C’est irréversible.`,
        ),
      ),
      along.length > 0 && [
        h("p", null, t("The keys made from it are revoked too:", "Les clés qui en descendent sont révoquées aussi :")),
        h("ul", { class: "keys-along" }, along.map(({ name, prefix }) => h("li", null, `${name} (${prefix})`))),
      ],
      endsSession && h(
        "p",
        { class: "notice warning" },
        t(
          "You will be signed out, and the results in this tab will be lost.",
          "Votre session prendra fin, et les résultats de cet onglet seront perdus.",
        ),
      ),
    ],
    verb: t("Revoke", "Révoquer"),
    act: () => api(`/v1/keys/${key.prefix}`, { method: "DELETE" }),
    onDone: onChange,
  });
}
