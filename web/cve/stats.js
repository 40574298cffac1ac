// @ts-check
/** @import { CveStats } from "../../cve/present/schemas.ts" */
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { formatDate } from "../widgets.js";

/** @type {CveStats | undefined} Drawn at once on coming back, so that the rows below stay in their place. */
let known;

export function statsPanel() {
  const panel = h("div", { class: "stack" }, known && describeStats(known));
  /** @type {Promise<CveStats>} */
  const answer = api("/v1/cve/stats");
  // The search meets the same failures, and explains them.
  answer.then((stats) => panel.replaceChildren(...describeStats(known = stats)), () => panel.hidden = !known);
  return panel;
}

/** @param {CveStats} stats */
function describeStats(stats) {
  const figures = /** @type {const} */ ([
    [stats.total, t("Records", "Fiches")],
    [stats.critical, t("Critical", "Critiques")],
    [stats.kev, t("Known exploited", "Exploitées")],
    [stats.ransomware, t("Used by ransomware", "Liées à un rançongiciel")],
    [stats.published_last_7_days, t("Last 7 days", "7 derniers jours")],
  ]);
  const parts = [
    h(
      "dl",
      { class: "cve-figures" },
      figures.map(([count, label]) => h("div", {}, h("dt", {}, label), h("dd", {}, count.toLocaleString(lang())))),
    ),
  ];
  const { first_sync, years_missing } = stats.sync;
  if (first_sync) {
    parts.push(
      h(
        "p",
        { class: "notice", role: "status" },
        t(
          "The first sync is in progress, so searches may miss records.",
          "La première synchronisation est en cours : des fiches peuvent manquer.",
        ),
        years_missing > 0 &&
          t(` Years left to load: ${years_missing}.`, ` Années restant à charger : ${years_missing}.`),
      ),
    );
  } else if (stats.total === 0) {
    parts.push(
      h(
        "p",
        { class: "notice", role: "status" },
        t(
          "The database is empty. On the server, fill it with ",
          "La base est vide. Sur le serveur, remplissez-la avec ",
        ),
        h("code", {}, "deno task cli cve sync"),
        t(" or, offline, with ", " ou, hors ligne, avec "),
        h("code", {}, "deno task cli cve import"),
        ".",
      ),
    );
  } else if (stats.refreshed_at) {
    parts.push(
      h(
        "p",
        { class: "muted fine-print" },
        t("Last refreshed: ", "Dernière mise à jour : "),
        formatDate(stats.refreshed_at),
      ),
    );
  }
  return parts;
}
