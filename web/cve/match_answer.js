// @ts-check
/** @import { CveMatch } from "../../cve/present/match_schemas.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge } from "../widgets.js";
import { cveBadges, folded, percent, recordLink } from "./parts.js";

/** @typedef {CveMatch["results"][number]} Result */
/** @typedef {Map<Result | string, { shown: number, style?: string }>} Folds How far each list has been unfolded. */

const SHOWN_COMPONENTS = 10;
const SHOWN_CVES = 5;
const WORST_FIRST = ["critical", "high", "medium", "low", "unknown", null];

/** @param {CveMatch} match @param {{ fileName?: string, folds: Folds }} options */
export function matchAnswer({ complete, results }, { fileName, folds }) {
  const groups = /** @type {const} */ ([
    ["affected", t("Affected or possibly so", "Concernés ou peut-être concernés")],
    ["unknown_product", t("Not checked", "Non vérifiés")],
    ["none_known", complete ? t("No known CVE", "Aucune CVE connue") : t("Not conclusive", "Non concluant")],
  ]).map(([status, title]) => ({
    status,
    title,
    members: results.filter((each) => each.status === status).sort(byUrgency),
  }))
    .filter(({ members }) => members.length);
  const counts = groups.map(({ title, members }) => title + t(": ", " : ") + members.length);

  /** @param {Result | string} key @param {{ shown: number, style?: string }} first */
  const foldOf = (key, first) => folds.get(key) ?? (folds.set(key, first), first);

  /** @param {Result} result */
  const describe = (result) => [
    h("div", { class: "row" }, h("strong", {}, nameOf(result.component)), statusBadge(result, complete)),
    h("p", { class: "muted fine-print" }, explain(result)),
    result.cves.length > 0 &&
    folded(result.cves, describeHit, foldOf(result, { shown: SHOWN_CVES, style: "cve-hits" })),
  ];

  return h(
    "div",
    { class: "stack cve-match" },
    !complete &&
      h(
        "p",
        { class: "notice warning", role: "alert" },
        t(
          "The CVE database is incomplete, so flaws may be missing: nothing below means that a product is safe.",
          "La base des CVE est incomplète et des failles peuvent manquer : rien ci-dessous ne signifie qu'un produit est sûr.",
        ),
      ),
    fileName !== undefined && h("p", { role: "status" }, h("strong", {}, fileName), " · ", counts.join(" · ")),
    !results.length &&
      h(
        "p",
        { class: "notice warning" },
        t(
          "This file lists no component, so nothing was checked.",
          "Ce fichier ne liste aucun composant : rien n'a été vérifié.",
        ),
      ),
    groups.map(({ status, members }, at) => [
      results.length > 1 && h("h2", {}, counts[at]),
      folded(members, describe, foldOf(status, { shown: SHOWN_COMPONENTS, style: "cve-results" })),
    ]),
  );
}

/** @param {Result} a @param {Result} b */
function byUrgency(a, b) {
  const isExploited = (/** @type {Result} */ { cves }) => Number(cves.some(({ kev }) => kev));
  return isExploited(b) - isExploited(a) ||
    WORST_FIRST.indexOf(a.highest_severity) - WORST_FIRST.indexOf(b.highest_severity) || b.total - a.total;
}

/** @param {unknown} component As the file gave it, so of any shape. */
function nameOf(component) {
  /** @type {Record<string, unknown>} */
  const { vendor, group, product, name, purl, cpe, version } = Object(component);
  const parts = [vendor ?? group, product ?? name ?? purl ?? cpe, version];
  return parts.filter((part) => typeof part === "string" || typeof part === "number").join(" ") ||
    t("Unnamed component", "Composant sans nom");
}

/** @param {Result} result @param {boolean} isComplete */
function statusBadge({ status, reason, cves, total }, isComplete) {
  if (reason) return badge(t("Unreadable", "Illisible"), "warning");
  if (status === "unknown_product") return badge(t("Unknown product", "Produit inconnu"), "warning");
  if (status === "none_known") {
    return isComplete
      ? badge(t("No known CVE", "Aucune CVE connue"), "low")
      : badge(t("Not conclusive", "Non concluant"), "warning");
  }
  const isOnlyPossible = cves.length === total && cves.every(({ certainty }) => certainty === "possible");
  return isOnlyPossible
    ? badge(t("Possibly affected", "Peut-être concerné"), "high")
    : badge(t("Affected", "Concerné"), "danger");
}

/** @param {Result} result */
function explain({ status, reason, products, total, cves }) {
  if (reason) return reason;
  const names = products.join(", ");
  const sentences = status === "unknown_product"
    ? [
      t(
        "No record names this product, which does not make it safe.",
        "Aucune fiche ne cite ce produit, ce qui ne le rend pas sûr.",
      ),
      names && t(`Nearest names: ${names}.`, `Noms les plus proches : ${names}.`),
    ]
    : [
      names && t(`Taken for ${names}.`, `Identifié comme ${names}.`),
      total > 0 && t(`CVEs: ${total}.`, `CVE : ${total}.`),
      total > cves.length && t(`Only ${cves.length} are listed.`, `Seules ${cves.length} sont listées.`),
    ];
  return sentences.filter(Boolean).join(" ");
}

/** @param {Result["cves"][number]} hit */
function describeHit(hit) {
  const facts = [
    hit.fixed_in && t(`fixed in ${hit.fixed_in}`, `corrigée en ${hit.fixed_in}`),
    hit.epss && `EPSS ${percent(hit.epss.score)}`,
    hit.certainty === "possible" && t("possible, not confirmed", "possible, non confirmée"),
  ];
  return h(
    "div",
    { class: "row" },
    recordLink(hit.id),
    cveBadges(hit),
    h("span", { class: "muted fine-print" }, facts.filter(Boolean).join(" · ")),
  );
}
