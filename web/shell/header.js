// @ts-check
/// <reference lib="dom" />
/** @import { Page } from "./pages.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { currentKey, signOut } from "../session.js";
import { PAGES } from "./pages.js";

const { style } = document.documentElement;
style.colorScheme = localStorage.getItem("theme") ?? "";

/** @param {Page} current @param {() => void} onLanguageChange */
export function header(current, onLanguageChange) {
  function switchLanguage() {
    localStorage.setItem("lang", t("fr", "en"));
    onLanguageChange();
  }
  const key = currentKey();
  return h(
    "header",
    { class: "top" },
    h("a", { class: "skip", href: "#content", onclick: skip }, t("Skip to content", "Aller au contenu")),
    h("strong", { class: "brand" }, "emlscope"),
    h(
      "nav",
      { "aria-label": "Pages" },
      PAGES.map((page) => h("a", { href: `#/${page.id}`, "aria-current": page === current && "page" }, page.label())),
    ),
    h(
      "div",
      { class: "top-tools" },
      h("button", { id: "language", lang: t("fr", "en"), onclick: switchLanguage }, t("Français", "English")),
      h("button", { onclick: switchTheme }, t("Theme", "Thème")),
      key &&
        h("button", { title: `${key.name} (${key.prefix})`, onclick: () => signOut() }, t("Sign out", "Déconnexion")),
    ),
  );
}

/** Following the link would change the address, which names the page. @param {Event} event */
function skip(event) {
  event.preventDefault();
  document.getElementById("content")?.focus();
}

function switchTheme() {
  const isDark = style.colorScheme ? style.colorScheme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", style.colorScheme = isDark ? "light" : "dark");
}
