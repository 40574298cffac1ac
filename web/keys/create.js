// @ts-check
/// <reference lib="dom" />
/** @import { CurrentKey } from "../../routes/endpoints/me.ts" */
/** @import { Secret } from "./secrets.js" */
import { api, ApiError } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { errorNotice, formatDate } from "../widgets.js";
import { showSecret } from "./secrets.js";

const LIFETIMES_DAYS = [7, 30, 90, 365];
const USUAL_LIFETIME_DAYS = 90;
const DAY_MS = 86_400_000;
const MAX_NAME_LENGTH = 100;
const EVERYDAY_SCOPES = ["eml:analyze", "cve:read"];

/** @param {CurrentKey} own The current key, which bounds the new one. @param {() => void} onCreated */
export function creationForm(own, onCreated) {
  const failure = h("div", { class: "outcome" });
  const submit = h("button", { class: "primary" }, t("Create the key", "Créer la clé"));
  const form = /** @type {HTMLFormElement} */ (h(
    "form",
    { class: "stack", onsubmit },
    h(
      "div",
      { class: "keys-fields" },
      h(
        "label",
        { class: "field" },
        t("Name", "Nom"),
        h("input", { name: "name", maxlength: MAX_NAME_LENGTH, autocomplete: "off" }),
      ),
      h("label", { class: "field" }, t("Lifetime", "Durée de vie"), lifetimeChoice(own)),
    ),
    h(
      "fieldset",
      { class: "keys-choices" },
      h("legend", null, t("Scopes, among those of your key", "Portées, parmi celles de votre clé")),
      own.scopes.map(scopeChoice),
    ),
    failure,
    h("div", null, submit),
  ));

  /** @param {Event} event */
  async function onsubmit(event) {
    event.preventDefault();
    const fields = new FormData(form);
    const days = Number(fields.get("days")) || null;
    const body = JSON.stringify({ name: fields.get("name"), scopes: fields.getAll("scopes"), expires_in_days: days });
    submit.toggleAttribute("disabled", true);
    failure.replaceChildren();
    try {
      /** @type {Secret} */
      const created = await api("/v1/keys", { method: "POST", headers: { "Content-Type": "application/json" }, body });
      form.reset();
      showSecret(created);
      onCreated();
    } catch (error) {
      const param = error instanceof ApiError ? error.param : null;
      failure.append(errorNotice(adviceOn(param) ?? error));
      const inputs = [...form.querySelectorAll("input")];
      (inputs.find(({ name }) => name === param) ?? inputs[0]).focus();
    }
    submit.toggleAttribute("disabled", false);
  }
  return form;
}

/** The API words these two faults for a programmer. @param {string | null} param */
function adviceOn(param) {
  if (param === "scopes") return t("Tick at least one scope.", "Cochez au moins une portée.");
  if (param !== "name") return null;
  return t(
    `Give the key a name: plain text, up to ${MAX_NAME_LENGTH} characters.`,
    `Donnez un nom à la clé : du texte simple, de ${MAX_NAME_LENGTH} caractères au plus.`,
  );
}

/** @param {CurrentKey} own */
function lifetimeChoice({ expires_at: end }) {
  const possible = LIFETIMES_DAYS.filter((days) => !end || Date.now() + days * DAY_MS < Date.parse(end));
  return h(
    "select",
    { name: "days" },
    possible.map((days) =>
      h("option", { value: days, selected: days === USUAL_LIFETIME_DAYS }, t(`${days} days`, `${days} jours`))
    ),
    h("option", { value: "" }, end ? t("Until ", "Jusqu’au ") + formatDate(end) : t("No expiry", "Sans expiration")),
  );
}

/** @param {string} scope */
function scopeChoice(scope) {
  /** @type {Record<string, string | undefined>} */
  const purposes = {
    "eml:analyze": t("Analyse messages", "Analyser des messages"),
    "cve:read": t("Look up CVEs", "Consulter les CVE"),
    "keys:manage": t("Make and revoke keys", "Créer et révoquer des clés"),
    "policy:manage": t("Edit the policy", "Modifier la politique"),
    "metrics:read": t("Read the metrics", "Lire les métriques"),
  };
  return h(
    "label",
    null,
    h("input", { type: "checkbox", name: "scopes", value: scope, checked: EVERYDAY_SCOPES.includes(scope) }),
    h("span", null, h("code", null, scope), h("div", { class: "muted fine-print" }, purposes[scope])),
  );
}
