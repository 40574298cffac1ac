// @ts-check
/// <reference lib="dom" />
/** @import { Page } from "./shell/pages.js" */
import { api, currentKey, hasScope } from "./api.js";
import { explainMissingScope } from "./api_error.js";
import { takeDrops } from "./desk/drop.js";
import { h } from "./dom.js";
import { lang, t } from "./i18n.js";
import { header } from "./shell/header.js";
import { currentPlace, loadPage } from "./shell/pages.js";
import { signInForm } from "./shell/sign_in.js";
import { emptyState, errorNotice } from "./widgets.js";

/** @param {string} [focusId] What takes the focus, since whatever had it is replaced. */
function draw(focusId) {
  const { page, path } = currentPlace();
  const main = h("main", { id: "content", tabindex: "-1" });
  document.documentElement.lang = lang();
  document.title = `${page.label()} · emlscope`;
  document.body.replaceChildren(header(page, () => draw("language")), main);
  if (focusId) document.getElementById(focusId)?.focus({ preventScroll: true });

  if (!currentKey() && !page.isPublic) {
    main.append(signInForm(() => draw("content")));
    if (focusId !== "language") main.querySelector("input")?.focus();
  } else if (page.scope && !hasScope(page.scope)) {
    const title = t("This page needs another key", "Cette page demande une autre clé");
    main.append(h("h1", null, page.label()), emptyState(title, explainMissingScope(page.scope)));
  } else fill(main, { page, path }).catch((error) => main.append(errorNotice(error)));
}

/** @param {HTMLElement} main @param {{ page: Page, path: string }} place */
async function fill(main, { page, path }) {
  const { render } = await loadPage(page).catch((cause) => {
    throw new Error(
      t("This page could not be loaded. Reload it.", "Cette page n’a pas pu être chargée. Rechargez-la."),
      {
        cause,
      },
    );
  });
  // A page that has been replaced meanwhile must not render: it would take the results from the one that is shown.
  if (main.isConnected) main.append(await render(path));
}

takeDrops();
addEventListener("hashchange", () => draw("content"));
draw();
// A key that has ended since is signed out by this call. Any other failure says nothing about the key.
if (currentKey()) api("/v1/me").catch(() => {});
