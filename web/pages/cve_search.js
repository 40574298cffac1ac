// @ts-check
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { emptyState, formatDate } from "../widgets.js";
import { cveBadges, cveFailure, localText, percent } from "./cve_parts.js";

/** Longer than the gap between keystrokes, so that a word costs one of the key's calls. */
const DEBOUNCE_MS = 400;
const MAX_Q_CHARS = 256;
const SHOWN_PRODUCTS = 3;

/** Outlives the page, so that coming back from a record finds the same search. */
let filters = new URLSearchParams();

export function searchPanel() {
  const form = searchForm();
  const list = h("ul", { class: "cve-results" });
  const status = h("p", { class: "muted fine-print", role: "status" });
  const footer = h("div", { class: "cve-more" });
  let latest = 0;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  /** @param {string} [cursor] */
  async function load(cursor) {
    const turn = ++latest;
    status.textContent = t("Searching…", "Recherche…");
    try {
      /** @type {import("../../cve/present/schemas.ts").CveList} */
      const page = await api(
        `/v1/cve/search?${new URLSearchParams({
          ...Object.fromEntries(filters),
          lang: lang(),
          ...cursor && { cursor },
        })}`,
      );
      if (turn !== latest) return;
      const items = page.data.map(result);
      if (!cursor) list.replaceChildren();
      list.append(...items);
      if (cursor) items[0]?.querySelector("a")?.focus();
      status.textContent = t("Results shown: ", "Résultats affichés : ") + list.childElementCount;
      footer.replaceChildren();
      const next = page.next_cursor;
      if (next) {
        footer.append(
          h("button", { type: "button", onclick: () => load(next) }, t("More results", "Plus de résultats")),
        );
      }
      if (!list.childElementCount) {
        footer.append(
          emptyState(
            t("No CVE found", "Aucune CVE trouvée"),
            t("Try fewer words or fewer filters.", "Essayez avec moins de mots ou de filtres."),
          ),
        );
      }
    } catch (error) {
      if (turn !== latest) return;
      if (!cursor) list.replaceChildren();
      status.textContent = "";
      footer.replaceChildren(
        cveFailure(error),
        h("button", { type: "button", onclick: () => load(cursor) }, t("Try again", "Réessayer")),
      );
    }
  }

  /** @param {number} delayMs */
  function searchAfter(delayMs) {
    filters = new URLSearchParams(
      [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value),
    );
    // Answers on their way, and the cursor, belong to the former filters.
    latest++;
    footer.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(() => form.isConnected && load(), delayMs);
  }

  form.addEventListener("input", () => searchAfter(DEBOUNCE_MS));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    searchAfter(0);
  });
  load();
  return h("div", { class: "stack" }, form, status, list, footer);
}

function searchForm() {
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
      choice({ name: "severity", label: t("Severity", "Sévérité") }, [
        ["", t("Any", "Toutes")],
        ["critical", t("Critical", "Critique")],
        ["critical,high", t("High or critical", "Élevée ou critique")],
        ["high", t("High", "Élevée")],
        ["medium", t("Medium", "Moyenne")],
        ["low", t("Low", "Faible")],
        ["unknown", t("Not scored", "Non évaluée")],
      ]),
      choice({ name: "published_within_days", label: t("Published", "Publication") }, [[
        "",
        t("Any time", "Toute date"),
      ], ...["7", "30", "90", "365"].map((days) => [days, t(`Last ${days} days`, `${days} derniers jours`)])]),
      choice({ name: "sort", label: t("Sort by", "Trier par") }, [["recent", t("Most recent", "Plus récentes")], [
        "severity",
        t("Severity", "Sévérité"),
      ], ["epss", "EPSS"]]),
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
            h("input", { type: "checkbox", name, value: "true", ...filters.has(name) && { checked: "" } }),
            label,
          )
        ),
      ),
    ),
  ));
}

/**
 * @param {{name: string, label: string}} field
 * @param {string[][]} options
 */
function choice({ name, label }, options) {
  return h(
    "label",
    {},
    label,
    h(
      "select",
      { name },
      options.map(([value, text]) => h("option", { value, ...filters.get(name) === value && { selected: "" } }, text)),
    ),
  );
}

/** @param {import("./cve_parts.js").CveSummary} cve */
function result(cve) {
  const facts = [
    cve.published_at && formatDate(cve.published_at),
    cve.epss && `EPSS ${percent(cve.epss.score)}`,
    cve.products.slice(0, SHOWN_PRODUCTS).join(", "),
  ];
  return h(
    "li",
    {},
    h("div", { class: "row" }, h("a", { class: "mono", href: `#/cve/${cve.id}` }, cve.id), cveBadges(cve)),
    h("p", { class: "cve-excerpt" }, localText(cve.description)),
    h("p", { class: "muted fine-print" }, facts.filter(Boolean).join(" · ")),
  );
}
