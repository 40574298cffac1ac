// @ts-check
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, card, copyButton, formatDate, table } from "../widgets.js";

/** @typedef {import("../../analysis/schema.ts").AttachedMessage & Partial<import("../../analysis/schema.ts").EmlAnalysis>} Analysis */

const mono = (/** @type {unknown} */ text) => h("div", { class: "mono" }, text);
const defang = (/** @type {string} */ text) => text.replace(/http(?=s?:)/gi, "hxxp").replaceAll(".", "[.]");
const person = (/** @type {Analysis["message"]["from"]} */ { name, address }) => h("div", null, name, mono(address));
/** @param {string} title @param {any[]} items */
const section = (title, items) => items.length > 0 && card(title, items);
/** @param {string} title @param {any} content */
const folded = (title, content) => content && h("details", { class: "card" }, h("summary", null, title), content);

/** @param {string} label @param {{name: string, content: unknown}} file */
function download(label, { name, content }) {
  function onclick() {
    const href = URL.createObjectURL(
      new Blob([typeof content === "string" ? content : JSON.stringify(content, null, 2)]),
    );
    h("a", { href, download: name }).click();
    URL.revokeObjectURL(href);
  }
  return content ? h("button", { onclick }, "↓ ", label) : null;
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
      h("div", null, h("h1", null, a.verdict.label), h("p", null, a.message.subject)),
    ),
    a.verdict.signals.map((s) =>
      h(
        "div",
        { class: "signal" },
        badge(`+${s.points}`, s.severity),
        h("div", null, h("strong", null, s.label), s.evidence.map(mono)),
      )
    ),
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

/** @param {Analysis} a @returns {HTMLElement} */
export function result(a) {
  const { message: m, authentication: auth, observables: o } = a;
  return h(
    "div",
    { class: "stack" },
    verdict(a),
    card(
      "Message",
      table([t("From", "De"), t("To", "À"), "Date"], [[
        person(m.from),
        [...m.to, ...m.cc].map(person),
        formatDate(m.date),
      ]]),
    ),
    card(
      t("Authentication", "Authentification"),
      h(
        "div",
        { class: "row" },
        Object.entries({ SPF: auth.spf, DKIM: auth.dkim, DMARC: auth.dmarc }).map(([name, { result }]) =>
          badge(`${name} ${result ?? "—"}`, result === "pass" ? "low" : result === "fail" ? "danger" : "neutral")
        ),
      ),
      table(
        [t("Role", "Rôle"), t("Identity", "Identité"), t("Aligned", "Alignée")],
        auth.identities.map((
          i,
        ) => [
          i.role,
          mono(i.address ?? i.domain),
          i.aligned === null ? "—" : i.aligned ? t("Yes", "Oui") : badge(t("No", "Non"), "warning"),
        ]),
      ),
    ),
    section(
      t("Route", "Trajet"),
      a.routing.hops.map((hop) =>
        h(
          "div",
          { class: "hop" },
          mono(`${hop.from_host ?? "?"} → ${hop.by_host ?? "?"}`),
          h("span", { class: "muted" }, [hop.ip, hop.protocol, formatDate(hop.date)].filter(Boolean).join(" · "), " "),
          hop.delay_seconds !== null && badge(`${hop.delay_seconds} s`, hop.anomaly ? "warning" : "neutral"),
        )
      ),
    ),
    a.links.length > 0 &&
      card(
        t("Links", "Liens"),
        table(
          [t("Shown text", "Texte affiché"), "Destination", t("Flags", "Alertes")],
          a.links.map((
            l,
          ) => [l.displayed_texts.map(defang).map(mono), [
            mono(l.url_defanged),
            l.hidden_destination && mono(`→ ${defang(l.hidden_destination)}`),
          ], l.flags.map((flag) => [badge(flag, l.risk), " "])]),
        ),
      ),
    section(
      t("Attachments", "Pièces jointes"),
      a.attachments.map((f) =>
        h(
          "div",
          null,
          h("strong", null, f.filename ?? f.content_type),
          " ",
          badge(f.detected_type ?? f.content_type, f.dangerous ? "danger" : "neutral"),
          h(
            "ul",
            null,
            f.entries.map((e) => h("li", null, e.name, " ", e.dangerous && badge(t("Risky", "À risque"), "danger"))),
            f.findings.map((x) => h("li", null, badge(x.kind, "warning"), " ", x.file, mono(defang(x.detail)))),
          ),
        )
      ),
    ),
    section(
      t("Attached messages", "Messages joints"),
      a.attached_messages.map((inner) => folded(`${inner.verdict.label} · ${inner.message.subject}`, result(inner))),
    ),
    section(
      t("Related CVEs", "CVE liées"),
      (a.related_cves ?? []).map((c) => h("p", null, h("a", { href: `#/cve/${c.id}` }, c.id), " ", c.note)),
    ),
    section(
      "Observables",
      [...o.urls, ...o.domains, ...o.ips, ...o.emails, ...o.hashes].map((x) => {
        const text = "defanged" in x ? x.defanged : x.value;
        return h(
          "div",
          { class: "observable" },
          mono(text),
          x.risk !== "none" && badge(x.risk, x.risk),
          copyButton(text),
        );
      }),
    ),
    folded(t("Headers", "En-têtes"), a.headers?.map((x) => mono(`${x.name}: ${x.value}`))),
    folded(t("Text", "Texte"), a.body?.text && mono(a.body.text)),
    folded(t("HTML source", "Source HTML"), a.body?.html && mono(a.body.html)),
  );
}
