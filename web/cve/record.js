// @ts-check
/** @import { Cve } from "../../cve/present/schemas.ts" */
import { api } from "../api.js";
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, card, formatDate } from "../widgets.js";
import { lastListAddress } from "./address.js";
import { adviceCard } from "./advice.js";
import { cveBadges, cveFailure, folded, formatDay, localText, percent } from "./parts.js";
import { versionsCard } from "./versions.js";

const SHOWN_LINKS = 8;
const DANGER_TONES = /** @type {const} */ (["neutral", "low", "warning", "danger"]);

/** @param {string} id */
export function renderRecord(id) {
  const body = h(
    "div",
    { class: "stack cve-record" },
    h("p", { class: "muted", role: "status" }, t("Loading…", "Chargement…")),
  );
  async function load() {
    try {
      /** @type {Cve} */
      const cve = await api(`/v1/cve/${id}?lang=${lang()}`);
      body.replaceChildren(...sections(cve).filter((part) => part instanceof Node));
    } catch (error) {
      body.replaceChildren(
        cveFailure(error, load),
        h(
          "p",
          {},
          link({
            name: t("Look for it on cve.org", "La chercher sur cve.org"),
            url: `https://www.cve.org/CVERecord?id=${id}`,
          }),
        ),
      );
    }
  }
  load();
  return [
    h("p", {}, h("a", { href: lastListAddress() }, t("← Back to the results", "← Retour aux résultats"))),
    h("h1", {}, id),
    body,
  ];
}

/** @param {Cve} cve */
function sections(cve) {
  const { pocs } = cve.exploits;
  return [
    h(
      "div",
      { class: "row" },
      cveBadges(cve),
      cve.tags.includes("rejected") && badge(t("Rejected", "Rejetée"), "neutral"),
      link({ name: "cve.org", url: cve.url }),
    ),
    cve.stub &&
    h(
      "p",
      { class: "notice warning" },
      t(
        "This is a stub: no record is stored yet, and all of it comes from CISA's list of exploited flaws. It has no score and no versions.",
        "Ceci est une ébauche : la fiche n'est pas encore en base, et tout vient de la liste des failles exploitées de la CISA. Elle n'a ni score ni versions.",
      ),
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
      cve.kev_details?.name && h("strong", { lang: "en" }, cve.kev_details.name),
      localText(cve.description, "cve-text") ?? h("p", {}, t("None published.", "Aucune n'est publiée.")),
    ),
    adviceCard(cve.mitigation),
    versionsCard(cve),
    h("div", { class: "cve-columns" }, exploitation(cve), metrics(cve)),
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
      folded(
        pocs,
        (
          poc,
        ) => [
          link(poc),
          poc.stars !== null && ` ★ ${poc.stars}`,
          h("div", { class: "muted fine-print" }, poc.description),
        ],
        { shown: SHOWN_LINKS },
      ),
    ),
    cve.references.length > 0 &&
    card(
      t("References", "Références"),
      folded(cve.references, (reference) => [link(reference), h("div", { class: "muted fine-print" }, reference.url)], {
        shown: SHOWN_LINKS,
      }),
      cve.references_total > cve.references.length &&
        h(
          "p",
          { class: "muted" },
          t(`The source has ${cve.references_total} in all.`, `La source en compte ${cve.references_total} en tout.`),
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
      ...kevDates(cve),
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

/** @param {Cve} cve @returns {[string, string | null][]} */
function kevDates({ kev_details: kev }) {
  if (!kev) return [];
  return [
    [t("Added to KEV", "Ajoutée au KEV"), kev.date_added && formatDay(kev.date_added)],
    [t("Due date for US agencies", "Échéance des agences américaines"), kev.due_date && formatDay(kev.due_date)],
  ];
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
