// @ts-check
/// <reference lib="dom" />
import { signIn } from "../api.js";
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { takeSignOutReason } from "../session.js";
import { errorNotice } from "../widgets.js";

/** @param {() => void} onSignedIn */
export function signInForm(onSignedIn) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "password", required: true, autocomplete: "off" }));
  const reason = takeSignOutReason();
  const failure = h(
    "div",
    { class: "outcome" },
    reason && errorNotice(`${t("You were signed out.", "Votre session a pris fin.")} ${reason}`),
  );
  /** @param {Event} event */
  function onsubmit(event) {
    event.preventDefault();
    failure.replaceChildren();
    signIn(input.value.trim()).then(onSignedIn, (error) => failure.replaceChildren(errorNotice(error)));
  }
  return h(
    "form",
    { class: "sign-in card stack", onsubmit },
    h("h1", null, t("Sign in", "Connexion")),
    h(
      "p",
      { class: "muted" },
      t("Your key is kept only as long as this tab.", "Votre clé ne dure que le temps de cet onglet."),
    ),
    h("label", { class: "field" }, t("API key", "Clé d’API"), input),
    failure,
    h("button", { class: "primary" }, t("Sign in", "Se connecter")),
  );
}
