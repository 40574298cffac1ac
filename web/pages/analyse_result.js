// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, card, formatDate, table } from "../widgets.js";
import { attachment } from "./analyse_attachments.js";
import { gist, indicator, intent } from "./analyse_gist.js";
import { label } from "./analyse_labels.js";
import { authentication, route } from "./analyse_origin.js";
import { aside, defang, mono } from "./analyse_parts.js";

/** @typedef {import("../../analysis/schema.ts").AttachedMessage & Partial<import("../../analysis/schema.ts").EmlAnalysis>} Analysis */

const person = (/** @type {Analysis["message"]["from"]} */ { name, address }) => h("div", null, name, mono(address));
/** @param {string} title @param {any[]} items */
const section = (title, items) => items.length > 0 && card(title, items);
/** @param {string} title @param {any} content */
const folded = (title, content) => content && h("details", { class: "card" }, h("summary", null, title), content);

/** @param {string} title @param {{name: string, content: unknown}} file */
function download(title, { name, content }) {
  function onclick() {
    const href = URL.createObjectURL(
      new Blob([typeof content === "string" ? content : JSON.stringify(content, null, 2)]),
    );
    h("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  return content ? h("button", { onclick }, "↓ ", title) : null;
}

/** @param {Analysis} a */
function verdict(a) {
  const gauge = h("div", { class: "gauge" }, a.verdict.score);
  gauge.style.setProperty("--score", `${a.verdict.score}%`);
  return h(
    "section",
    { class: `card stack ${a.verdict.level}` },
    h(
      "div",
      { class: "verdict" },
      gauge,
      h("div", null, h("h1", null, a.verdict.label), h("p", null, a.message.subject), aside(a.file.name)),
    ),
    gist(a.verdict),
    a.verdict.signals.map((s) =>
      h(
        "div",
        { class: "signal" },
        badge(`+${s.points}`, s.severity),
        h("div", null, h("strong", null, s.label), s.evidence.map(mono)),
      )
    ),
    a.verdict.signals.length === 0 && h("p", { class: "muted" }, t("No signal was raised.", "Aucun signal relevé.")),
    a.id &&
      h(
        "div",
        { class: "row" },
        download(t("Report", "Rapport"), { name: `${a.id}.md`, content: a.report?.markdown }),
        download("JSON", { name: `${a.id}.json`, content: a }),
        download("STIX", { name: `${a.id}.stix.json`, content: a.stix }),
        download("MISP", { name: `${a.id}.misp.json`, content: a.misp }),
      ),
  );
}

/** @param {import("../../analysis/schema.ts").Link} link */
const linkRow = (link) => [
  link.displayed_texts.map(defang).map(mono),
  [
    mono(link.url_defanged),
    link.hidden_destination && mono(`→ ${defang(link.hidden_destination)}`),
    link.found_in && aside(t("Found in ", "Trouvé dans ") + link.found_in),
  ],
  link.risk !== "none" &&
  h(
    "div",
    { class: "row" },
    badge(label(link.risk), link.risk),
    link.flags.map((flag) => badge(label(flag), "neutral")),
  ),
];

/** @param {import("../../analysis/schema.ts").Observable | import("../../analysis/schema.ts").Hash} item */
function observable(item) {
  const text = "defanged" in item ? item.defanged : item.value;
  return h(
    "div",
    { class: "observable" },
    h(
      "div",
      null,
      mono(text),
      "file" in item && aside(`${item.algorithm.toUpperCase().replace("SHA", "SHA-")} · ${item.file}`),
    ),
    item.risk !== "none" && badge(label(item.risk), item.risk),
  );
}

/** @param {Analysis} a @returns {HTMLElement} */
export function result(a) {
  const { message: m, observables: o } = a;
  return h(
    "div",
    { class: "stack" },
    verdict(a),
    section(t("Indicators to block", "Indicateurs à bloquer"), a.indicators.map(indicator)),
    section(t("What the text asks", "Ce que le texte demande"), a.intents.map(intent)),
    card(
      "Message",
      table([t("From", "De"), t("To", "À"), "Date"], [[
        person(m.from),
        [...m.to, ...m.cc].map(person),
        formatDate(m.date),
      ]]),
    ),
    authentication(a.authentication),
    a.routing.hops.length > 0 && route(a.routing.hops),
    a.links.length > 0 &&
      card(
        t("Links", "Liens"),
        table(
          [t("Shown text", "Texte affiché"), "Destination", t("Flags", "Alertes")],
          a.links.map(linkRow),
        ),
      ),
    section(t("Attachments", "Pièces jointes"), a.attachments.map(attachment)),
    section(
      t("Attached messages", "Messages joints"),
      a.attached_messages.map((inner) => folded(`${inner.verdict.label} · ${inner.message.subject}`, result(inner))),
    ),
    section(
      t("Related CVEs", "CVE liées"),
      (a.related_cves ?? []).map((c) => h("p", null, h("a", { href: `#/cve/${c.id}` }, c.id), " ", c.note)),
    ),
    section("Observables", [...o.urls, ...o.domains, ...o.ips, ...o.emails, ...o.hashes].map(observable)),
    folded(t("Headers", "En-têtes"), a.headers?.map((x) => mono(`${x.name}: ${x.value}`))),
    folded(t("Text", "Texte"), a.body?.text && mono(a.body.text)),
    folded(t("HTML source", "Source HTML"), a.body?.html && mono(a.body.html)),
  );
}
