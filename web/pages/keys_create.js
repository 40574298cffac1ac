// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { copyButton, errorNotice, formatDate } from "../widgets.js";

const LIFETIMES_DAYS = [7, 30, 90, 365];
const DAY_MS = 86_400_000;

/**
 * @param {{scopes: string[], expires_at: string | null}} own The current key, which bounds the new one.
 * @param {() => void} onCreated
 */
export function creationForm(own, onCreated) {
  const outcome = h("div", { class: "keys-outcome", tabindex: "-1" });
  const submit = h("button", { type: "submit", class: "primary" }, t("Create the key", "Créer la clé"));
  const endMs = own.expires_at ? Date.parse(own.expires_at) : Infinity;
  const form = /** @type {HTMLFormElement} */ (h(
    "form",
    { class: "stack" },
    h(
      "div",
      { class: "form-fields" },
      h("label", {}, t("Name", "Nom"), h("input", { type: "text", name: "name", required: "", autocomplete: "off" })),
      h(
        "label",
        {},
        t("Lifetime", "Durée de vie"),
        h(
          "select",
          { name: "days" },
          LIFETIMES_DAYS.filter((days) => Date.now() + days * DAY_MS < endMs).map((days) =>
            h("option", { value: days, ...days === 90 && { selected: "" } }, t(`${days} days`, `${days} jours`))
          ),
          h(
            "option",
            { value: "" },
            own.expires_at ? t("Until ", "Jusqu'au ") + formatDate(own.expires_at) : t("No expiry", "Sans expiration"),
          ),
        ),
      ),
    ),
    h(
      "fieldset",
      { class: "form-checks" },
      h("legend", {}, t("Scopes, among those of your key", "Portées, parmi celles de votre clé")),
      own.scopes.map((scope) =>
        h(
          "label",
          { class: "mono" },
          h("input", {
            type: "checkbox",
            name: "scopes",
            value: scope,
            ...!scope.endsWith(":manage") && { checked: "" },
          }),
          scope,
        )
      ),
    ),
    h("div", {}, submit),
  ));

  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const fields = new FormData(form);
    const days = Number(fields.get("days"));
    const lifetime = days ? { expires_in_days: days } : { expires_at: own.expires_at ?? undefined };
    const body = JSON.stringify({ name: fields.get("name"), scopes: fields.getAll("scopes"), ...lifetime });
    submit.toggleAttribute("disabled", true);
    // Secrets of earlier keys stay: they may not have been copied yet.
    outcome.querySelector(".keys-failure")?.remove();
    try {
      outcome.prepend(
        secret(await api("/v1/keys", { method: "POST", headers: { "content-type": "application/json" }, body })),
      );
      form.reset();
      onCreated();
    } catch (error) {
      outcome.prepend(h("div", { class: "keys-failure" }, errorNotice(/** @type {Error} */ (error))));
    }
    submit.toggleAttribute("disabled", false);
    outcome.focus();
  });
  return h("div", {}, form, outcome);
}

/** @param {{name: string, key: string}} created */
function secret({ name, key }) {
  return h(
    "div",
    { class: "notice keys-secret", role: "status" },
    h(
      "p",
      {},
      t(
        `Copy the key “${name}” now. It will not be shown again.`,
        `Copiez la clé « ${name} » maintenant. Elle ne sera plus affichée.`,
      ),
    ),
    h("div", { class: "row" }, h("code", {}, key), copyButton(key)),
  );
}
