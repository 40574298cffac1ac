// @ts-check
/** @import { CveList, CveSummary } from "../../cve/present/schemas.ts" */
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { emptyState } from "../widgets.js";
import { fullId, keepPlace } from "./address.js";
import { cveBadges, cveFailure, formatDay, localText, percent, recordLink } from "./parts.js";

/** @typedef {{ pages: CveList[], place: import("./address.js").Place, askedAtMs: number }} Visit */

const MAX_KEPT_SEARCHES = 20;
/** A tab stays open for days, and the database moves on. */
const KEPT_MS = 30 * 60_000;
const SHOWN_PRODUCTS = 3;

/** @type {Map<string, Visit>} By query, oldest first. */
const visits = new Map();

/**
 * @param {URLSearchParams} filters
 * @param {{ isReturn?: boolean }} [options] A return shows the rows as they were left, if they are still kept.
 */
export function searchResults(filters, { isReturn = false } = {}) {
  const query = new URLSearchParams(filters);
  query.set("lang", lang());
  const { pages, place } = visitOf(String(query), isReturn);
  const id = fullId(filters.get("q") ?? "");
  const warnings = h("div", { class: "stack cve-warnings", role: "status" });
  const status = h("p", { class: "muted fine-print", role: "status" });
  const list = h("ul", { class: "cve-results" });
  const footer = h("div", { class: "cve-more" });

  /** @param {CveList} page */
  function show({ data, next_cursor: next, warnings: texts }) {
    const rows = data.map(row);
    list.append(...rows);
    warnings.replaceChildren(...texts.map((text) => h("p", { class: "notice warning" }, text)));
    status.textContent = t("Results shown: ", "Résultats affichés : ") + list.childElementCount;
    footer.replaceChildren();
    if (next) {
      footer.append(h("button", { type: "button", onclick: () => load(next) }, t("More results", "Plus de résultats")));
    }
    if (!list.childElementCount && !id) {
      footer.append(
        emptyState(
          t("No CVE found", "Aucune CVE trouvée"),
          t("Try fewer words or fewer filters.", "Essayez avec moins de mots ou de filtres."),
        ),
      );
    }
    return rows;
  }

  /** @param {string} [cursor] */
  async function load(cursor) {
    status.textContent = t("Searching…", "Recherche…");
    // A second click would add the same page twice.
    footer.querySelector("button")?.setAttribute("disabled", "");
    if (cursor) query.set("cursor", cursor);
    try {
      /** @type {CveList} */
      const page = await api(`/v1/cve/search?${query}`);
      pages.push(page);
      const [first] = show(page);
      if (cursor) first?.querySelector("a")?.focus();
    } catch (error) {
      status.textContent = "";
      footer.replaceChildren(cveFailure(error, () => load(cursor)));
    }
  }

  if (pages.length) pages.forEach(show);
  else load();
  keepPlace(list, place);
  const direct = id &&
    h(
      "p",
      { class: "notice" },
      h("a", { href: `#/cve/${id}` }, t(`Open ${id}`, `Ouvrir ${id}`)),
      t(
        " (or press Enter). If it is not stored, the public sources are asked.",
        " (ou touche Entrée). Si elle n'est pas en base, les sources publiques sont interrogées.",
      ),
    );
  return h("div", { class: "stack" }, direct, warnings, status, list, footer);
}

/** @param {string} query @param {boolean} isReturn @returns {Visit} */
function visitOf(query, isReturn) {
  const kept = visits.get(query);
  const visit = isReturn && kept?.pages.length && Date.now() - kept.askedAtMs < KEPT_MS
    ? kept
    : { pages: [], place: { scrollY: 0, opened: null }, askedAtMs: Date.now() };
  visits.delete(query);
  visits.set(query, visit);
  if (visits.size > MAX_KEPT_SEARCHES) visits.delete([...visits.keys()][0]);
  return visit;
}

/** @param {CveSummary} cve */
function row(cve) {
  const facts = [
    cve.published_at && formatDay(cve.published_at),
    cve.epss && `EPSS ${percent(cve.epss.score)}`,
    cve.products.slice(0, SHOWN_PRODUCTS).join(", "),
  ];
  return h(
    "li",
    {},
    h("div", { class: "row" }, recordLink(cve.id), cveBadges(cve)),
    localText(cve.description, "cve-excerpt"),
    h("p", { class: "muted fine-print" }, facts.filter(Boolean).join(" · ")),
  );
}
