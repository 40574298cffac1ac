// @ts-check
import { api, currentKey } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, card, emptyState, errorNotice, formatDate, table } from "../widgets.js";
import { creationForm } from "./keys_create.js";

/** @typedef {{prefix: string, name: string, scopes: string[], state: "active" | "revoked" | "expired", expires_at: string | null, per_minute: number, per_day: number}} Key */

export function render() {
  const title = h("h1", {}, t("API keys", "Clés d'API"));
  const own = currentKey();
  if (!own?.scopes.includes("keys:manage")) {
    return h(
      "div",
      { class: "stack" },
      title,
      emptyState(
        t("This key cannot manage keys", "Cette clé ne peut pas gérer les clés"),
        t(
          "It lacks the scope keys:manage. Sign in with a key that has it, or ask the operator for one.",
          "Il lui manque la portée keys:manage. Connectez-vous avec une clé qui la possède, ou demandez-en une à l'exploitant.",
        ),
      ),
    );
  }
  const list = h("div", { class: "keys-list", tabindex: "-1" }, t("Loading…", "Chargement…"));
  const failure = h("div", { class: "keys-error" });

  async function refresh() {
    try {
      /** @type {{data: Key[]}} */
      const { data } = await api("/v1/keys");
      const head = [
        t("Name", "Nom"),
        t("Scopes", "Portées"),
        t("State", "État"),
        t("Expires", "Expiration"),
        t("Limits", "Limites"),
        "Action",
      ];
      list.replaceChildren(table(head, data.map((key) => row(key, revoke))));
    } catch (error) {
      list.replaceChildren(errorNotice(/** @type {Error} */ (error)));
    }
  }

  /** @param {Key} key */
  async function revoke(key) {
    if (!confirm(revocationQuestion(key))) return;
    failure.replaceChildren();
    try {
      await api(`/v1/keys/${key.prefix}`, { method: "DELETE" });
      await refresh();
      list.focus();
    } catch (error) {
      failure.append(errorNotice(/** @type {Error} */ (error)));
    }
  }

  refresh();
  return h(
    "div",
    { class: "stack" },
    title,
    card(t("New key", "Nouvelle clé"), creationForm(own, refresh)),
    card(t("Keys of this account", "Clés de ce compte"), failure, list),
  );
}

/** @param {Key} key */
function revocationQuestion({ name, prefix }) {
  const question = t(
    `Revoke “${name}” (${prefix}) and every key made with it? This cannot be undone.`,
    `Révoquer « ${name} » (${prefix}) et toutes les clés qui en sont issues ? C'est irréversible.`,
  );
  return prefix === currentKey()?.prefix
    ? question + t(" You are signed in with this key.", " C'est la clé de votre session.")
    : question;
}

/**
 * @param {Key} key
 * @param {(key: Key) => void} revoke
 */
function row(key, revoke) {
  const states = { active: t("Active", "Active"), revoked: t("Revoked", "Révoquée"), expired: t("Expired", "Expirée") };
  const isActive = key.state === "active";
  const action = t("Revoke", "Révoquer");
  return [
    h(
      "div",
      {},
      h("strong", {}, key.name),
      h(
        "div",
        { class: "muted mono fine-print" },
        key.prefix,
        key.prefix === currentKey()?.prefix && t(" (this key)", " (cette clé)"),
      ),
    ),
    h("div", { class: "keys-scopes" }, key.scopes.map((scope) => badge(scope, "neutral"))),
    badge(states[key.state], isActive ? "low" : "neutral"),
    key.expires_at ? formatDate(key.expires_at) : t("Never", "Jamais"),
    `${key.per_minute}/min · ${key.per_day}/${t("day", "jour")}`,
    isActive
      ? h("button", { type: "button", "aria-label": `${action} ${key.name}`, onclick: () => revoke(key) }, action)
      : "—",
  ];
}
