// @ts-check
/// <reference lib="dom" />
/** @import { Key } from "../../routes/endpoints/key_view.ts" */
import { currentKey } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, formatDate, table } from "../widgets.js";
import { descendantsOf } from "./family.js";
import { askToRevoke } from "./revoke.js";
import { askToRotate } from "./rotate.js";

/** @param {...(string | false | null)} parts */
const aside = (...parts) => h("div", { class: "muted fine-print" }, parts);

/** @param {number} number */
const figure = (number) => number.toLocaleString(lang());

/** Working keys first. @param {Key[]} keys @param {() => void} onChange */
export function keyTable(keys, onChange) {
  const own = currentKey()?.prefix ?? "";
  const rotatable = new Set([own, ...descendantsOf(own, keys).map(({ prefix }) => prefix)]);
  const rows = keys.toSorted((a, b) => Number(b.state === "active") - Number(a.state === "active")).map((key) => {
    const maker = keys.find(({ prefix }) => prefix === key.created_by);
    const actions = key.state === "active" && h(
      "div",
      { class: "keys-actions" },
      rotatable.has(key.prefix) && action(t("Rotate", "Renouveler"), key, () => askToRotate(key, onChange)),
      action(t("Revoke", "Révoquer"), key, () => askToRevoke(key, { keys, onChange })),
    );
    const scopes = h("div", { class: "keys-scopes" }, key.scopes.map((scope) => badge(scope, "neutral")));
    return [identity(key, key.prefix === own), scopes, state(key), use(key), limits(key, maker), actions];
  });
  return table([
    t("Key", "Clé"),
    t("Scopes", "Portées"),
    t("State", "État"),
    t("Use", "Utilisation"),
    t("Limits", "Limites"),
    "Actions",
  ], rows);
}

/** @param {string} label @param {Key} key @param {() => void} onclick */
function action(label, { name }, onclick) {
  return h("button", { type: "button", "aria-label": `${label} ${name}`, onclick }, label);
}

/** @param {Key} key @param {boolean} isOwn */
function identity({ name, prefix }, isOwn) {
  return [h("strong", null, name), aside(prefix, isOwn && t(" (this key)", " (cette clé)"))];
}

/** @param {Key} key */
function state({ state, expires_at: expiry, revoked_at: revocation, rotated_at: rotation }) {
  if (state === "revoked") return [badge(t("Revoked", "Révoquée"), "neutral"), aside(formatDate(revocation))];
  if (state === "expired") return [badge(t("Expired", "Expirée"), "neutral"), aside(formatDate(expiry))];
  return [
    badge("Active", "low"),
    aside(expiry ? t("Until ", "Jusqu’au ") + formatDate(expiry) : t("No expiry", "Sans expiration")),
    rotation && aside(t("Rotated ", "Renouvelée le "), formatDate(rotation)),
  ];
}

/** @param {Key} key */
function use({ last_used_at: lastUse, calls_today: calls, quota_used_today: spent }) {
  if (!lastUse && spent === 0) return t("Never used", "Jamais utilisée");
  const below = spent - calls;
  return [
    t(
      `${figure(calls)} call${calls === 1 ? "" : "s"} today`,
      `${figure(calls)} appel${calls > 1 ? "s" : ""} aujourd’hui`,
    ),
    below > 0 &&
    aside(t(`and ${figure(below)} by keys made from it`, `et ${figure(below)} par les clés qui en descendent`)),
    lastUse && aside(t("Last used ", "Dernier appel le "), formatDate(lastUse)),
  ];
}

/** @param {Key} key @param {Key} [maker] */
function limits({ per_minute: perMinute, per_day: perDay }, maker) {
  return [
    `${figure(perMinute)}/min · ${figure(perDay)}/${t("day", "jour")}`,
    maker && aside(t(`Shared with its maker, “${maker.name}”`, `Partagées avec « ${maker.name} », qui l’a créée`)),
  ];
}
