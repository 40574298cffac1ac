// @ts-check
/// <reference lib="dom" />
import { currentKey, signIn, signOut } from "./api.js";
import { h } from "./dom.js";
import { lang, t } from "./i18n.js";
import { card, errorNotice } from "./widgets.js";

const root = document.documentElement;

/** @param {unknown} [error] */
function signInForm(error) {
  const input = /** @type {HTMLInputElement} */ (h("input", { type: "password", required: true, autocomplete: "off" }));
  const onsubmit = (/** @type {Event} */ event) => {
    event.preventDefault();
    signIn(input.value.trim()).then(() => draw(), draw);
  };
  return h(
    "form",
    { class: "sign-in", onsubmit },
    card(
      t("Sign in", "Connexion"),
      h(
        "p",
        { class: "muted" },
        t("Your key is kept only as long as this tab.", "Votre clé ne dure que le temps de cet onglet."),
      ),
      h("label", { class: "stack" }, t("API key", "Clé d’API"), input),
      error ? errorNotice(error) : null,
      h("button", { class: "primary" }, t("Sign in", "Se connecter")),
    ),
  );
}

function switchLanguage() {
  localStorage.setItem("lang", t("fr", "en"));
  draw();
}

function switchTheme() {
  const dark = root.style.colorScheme
    ? root.style.colorScheme === "dark"
    : matchMedia("(prefers-color-scheme: dark)").matches;
  localStorage.setItem("theme", root.style.colorScheme = dark ? "light" : "dark");
}

/** Reloading also drops the results held in memory. */
function leave() {
  signOut();
  location.reload();
}

/** @param {unknown} [error] */
async function draw(error) {
  const pages = new Map([["analyse", t("Analyse", "Analyser")], ["cve", "CVE"], ["keys", t("Keys", "Clés")], [
    "reference",
    "API",
  ]]);
  const [, asked, ...rest] = location.hash.split("/");
  const name = pages.has(asked) ? asked : "analyse";
  const main = h("main");
  root.lang = lang();
  document.title = `${pages.get(name)} · emlscope`;
  document.body.replaceChildren(
    h(
      "header",
      { class: "top row" },
      h("strong", null, "emlscope"),
      h(
        "nav",
        { class: "row" },
        [...pages].map(([id, label]) => h("a", { href: `#/${id}`, "aria-current": id === name && "page" }, label)),
      ),
      h("button", { onclick: switchLanguage }, t("Français", "English")),
      h("button", { onclick: switchTheme }, t("Theme", "Thème")),
      currentKey() && h("button", { onclick: leave }, t("Sign out", "Déconnexion")),
    ),
    main,
  );
  if (!currentKey() && name !== "reference") {
    main.append(signInForm(error));
    return main.querySelector("input")?.focus();
  }
  // A page that has been replaced meanwhile must not render: it would take the results from the one that is shown.
  const render = (/** @type {{ render(path: string): Node }} */ page) =>
    main.isConnected ? page.render(rest.join("/")) : "";
  main.append(await import(`./pages/${name}.js`).then(render).catch(errorNotice));
}

root.style.colorScheme = localStorage.getItem("theme") ?? "";
addEventListener("hashchange", () => draw());
const token = sessionStorage.getItem("key");
if (token) signIn(token).then(() => draw(), draw);
else draw();
