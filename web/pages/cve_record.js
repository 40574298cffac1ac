// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, card, formatDate } from "../widgets.js";
import { cveBadges, cveFailure, localText, nvdNotice, percent } from "./cve_parts.js";

/** @typedef {import("../../cve/present/schemas.ts").Cve} Cve */

const DANGER_TONES = /** @type {const} */ (["neutral", "low", "warning", "danger"]);

/** @param {string} id */
export function renderRecord(id) {
  const body = h(
    "div",
    { class: "stack cve-record" },
    h("p", { class: "muted", role: "status" }, t("Loading…", "Chargement…")),
  );
  api(`/v1/cve/${encodeURIComponent(id)}?lang=${lang()}`)
    .then((cve) => body.replaceChildren(...sections(cve).filter((part) => part instanceof Node)))
    .catch((error) => body.replaceChildren(cveFailure(error)));
  return h(
    "div",
    { class: "stack" },
    h("a", { href: "#/cve" }, t("← Back to the search", "← Retour à la recherche")),
    h("h1", {}, id.toUpperCase()),
    body,
    nvdNotice(),
  );
}

/** @param {Cve} cve */
function sections(cve) {
  const mitigation = localText(cve.mitigation);
  const { pocs } = cve.exploits;
  return [
    h(
      "div",
      { class: "row" },
      cveBadges(cve),
      cve.tags.includes("rejected") && badge(t("Rejected", "Rejetée"), "neutral"),
      link({ name: "cve.org", url: cve.url }),
    ),
    cve.source === "stale" &&
    h(
      "p",
      { class: "notice" },
      t(
        "This record could not be refreshed and may be out of date.",
        "Cette fiche n'a pas pu être actualisée et peut être périmée.",
      ),
    ),
    card(
      "Description",
      h("p", { class: "cve-text" }, localText(cve.description) ?? t("None published.", "Aucune n'est publiée.")),
    ),
    h("div", { class: "cve-columns" }, metrics(cve), exploitation(cve)),
    mitigation && card(t("Mitigation", "Remédiation"), h("p", { class: "cve-text" }, mitigation)),
    cve.products.length > 0 &&
    card(t("Affected products", "Produits concernés"), h("ul", {}, cve.products.map((name) => h("li", {}, name)))),
    pocs.length > 0 &&
    card(
      t("Proofs of concept", "Preuves de concept"),
      h(
        "p",
        { class: "muted" },
        t(
          "Nobody has vetted these repositories. Some may hold malware.",
          "Personne n'a vérifié ces dépôts. Certains peuvent être malveillants.",
        ),
      ),
      h(
        "ul",
        {},
        pocs.map((poc) =>
          h(
            "li",
            {},
            link(poc),
            poc.stars !== null && ` ★ ${poc.stars}`,
            h("div", { class: "muted fine-print" }, poc.description),
          )
        ),
      ),
    ),
    cve.references.length > 0 &&
    card(
      t("References", "Références"),
      h(
        "ul",
        {},
        cve.references.map((reference) =>
          h("li", {}, link(reference), h("div", { class: "muted fine-print" }, reference.url))
        ),
      ),
    ),
  ];
}

/** @param {Cve} cve */
function metrics({ cvss, cvss_metrics }) {
  return card(
    `CVSS ${cvss.version ?? ""}`,
    h("p", { class: "muted mono fine-print" }, cvss.vector ?? t("No vector published.", "Aucun vecteur publié.")),
    facts(cvss_metrics.map(({ label, value, danger }) => [label, badge(value, DANGER_TONES[danger])])),
  );
}

/** @param {Cve} cve */
function exploitation(cve) {
  const known = (/** @type {boolean} */ isKnown) =>
    isKnown ? badge(t("Yes", "Oui"), "danger") : t("None known", "Rien de connu");
  return card(
    t("Exploitation and history", "Exploitation et historique"),
    facts([
      [t("Exploited (CISA KEV)", "Exploitée (KEV de la CISA)"), known(cve.kev)],
      [t("Use by ransomware", "Usage par un rançongiciel"), known(cve.ransomware)],
      [t("Public PoC", "PoC publique"), known(cve.has_poc)],
      [t("Chance within 30 days (EPSS)", "Probabilité à 30 jours (EPSS)"), cve.epss && percent(cve.epss.score)],
      [t("EPSS percentile", "Centile EPSS"), cve.epss && percent(cve.epss.percentile)],
      [t("Weaknesses", "Faiblesses"), cve.cwe.join(", ")],
      [t("Published", "Publiée"), cve.published_at && formatDate(cve.published_at)],
      [t("Modified", "Modifiée"), cve.modified_at && formatDate(cve.modified_at)],
    ]),
  );
}

/** @param {[string, Node | string | null][]} rows */
function facts(rows) {
  return h(
    "dl",
    { class: "cve-facts" },
    rows.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value || "—"))),
  );
}

/** @param {{name: string, url: string}} target From a feed, so of any scheme. */
function link({ name, url }) {
  return /^https?:\/\//i.test(url) ? h("a", { href: url, target: "_blank", rel: "noreferrer noopener" }, name) : name;
}
