// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { field } from "./parts.js";

const MAX_Q_CHARS = 256;

/** @param {URLSearchParams} filters */
export function searchForm(filters) {
  return /** @type {HTMLFormElement} */ (h(
    "form",
    { class: "stack", role: "search" },
    h("input", {
      type: "search",
      name: "q",
      class: "cve-query",
      value: filters.get("q") ?? "",
      maxlength: MAX_Q_CHARS,
      autocomplete: "off",
      "aria-label": t("Search the CVEs", "Rechercher une CVE"),
      placeholder: t("CVE id, product or words", "Identifiant, produit ou mots"),
    }),
    h(
      "div",
      { class: "form-fields" },
      choice(filters, { name: "severity", label: t("Severity", "Sévérité") }, [
        ["", t("Any", "Toutes")],
        ["critical", t("Critical", "Critique")],
        ["critical,high", t("High or critical", "Élevée ou critique")],
        ["high", t("High", "Élevée")],
        ["medium", t("Medium", "Moyenne")],
        ["low", t("Low", "Faible")],
        ["unknown", t("Not scored", "Non évaluée")],
      ]),
      choice(filters, { name: "published_within_days", label: t("Published", "Publication") }, [[
        "",
        t("Any time", "Toute date"),
      ], ...["7", "30", "90", "365"].map((days) => [days, t(`Last ${days} days`, `${days} derniers jours`)])]),
      choice(filters, { name: "sort", label: t("Sort by", "Trier par") }, [
        ["recent", t("Most recent", "Plus récentes")],
        [
          "severity",
          t("Severity", "Sévérité"),
        ],
        ["epss", "EPSS"],
        ["changed", t("Last changed", "Dernier changement")],
      ]),
      h(
        "div",
        { class: "form-checks" },
        [["kev", t("Exploited (KEV)", "Exploitée (KEV)")], ["ransomware", t("Ransomware", "Rançongiciel")], [
          "poc",
          t("Public PoC", "PoC publique"),
        ]].map(([name, label]) =>
          h(
            "label",
            {},
            h("input", { type: "checkbox", name, value: "true", checked: filters.get(name) === "true" }),
            label,
          )
        ),
      ),
    ),
    moreFilters(filters),
    // Enter submits a form of several fields only if it has such a button.
    h("button", { hidden: true }),
  ));
}

/**
 * @param {URLSearchParams} filters
 * @param {{name: string, label: string}} field
 * @param {string[][]} usual
 */
function choice(filters, { name, label }, usual) {
  const asked = filters.get(name);
  // An address may hold any value that the API takes.
  const options = asked && !usual.some(([value]) => value === asked) ? [...usual, [asked, asked]] : usual;
  return h(
    "label",
    {},
    label,
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value, selected: value === asked }, text)),
    ),
  );
}

/** @param {URLSearchParams} filters */
function moreFilters(filters) {
  const fields = [
    { name: "vendor", label: t("Vendor", "Éditeur") },
    { name: "product", label: t("Product", "Produit") },
    { name: "version", label: t("Version of the product", "Version du produit") },
    { name: "cpe", label: t("CPE name", "Nom CPE") },
    { name: "cwe", label: t("Weakness (CWE)", "Faiblesse (CWE)"), placeholder: "CWE-79" },
    { name: "kev_added_since", label: t("Added to KEV since", "Ajoutée au KEV depuis le"), type: "date" },
    { name: "changed_since", label: t("Changed since", "Modifiée depuis le"), type: "date" },
  ];
  return h(
    "details",
    { class: "cve-filters", open: fields.some(({ name }) => filters.has(name)) },
    h("summary", {}, t("More filters", "Plus de filtres")),
    h("div", { class: "form-fields" }, fields.map((each) => field(each, filters))),
  );
}
