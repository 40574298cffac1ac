// @ts-check
/** Where a message comes from: the checks of its sender, and its route. */
/** @import { Authentication, Hop } from "../../analysis/contract.ts" */
/** @import { Label } from "./labels.js" */
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, formatDate } from "../widgets.js";
import { ANOMALIES, CHECK_RESULTS, ROLES } from "./labels.js";
import { aside, facts, longList, mono, row, section } from "./parts.js";

const RESULT_TONES = new Map([["pass", "low"], ["fail", "danger"], ["hardfail", "danger"], ["softfail", "warning"]]);
/** A receiver may record a result of its own, which is then quoted. @type {Map<string, Label>} */
const RESULTS = new Map(Object.entries(CHECK_RESULTS));

/** @param {string} check @param {string | null} result */
function resultBadge(check, result) {
  /** @type {Label} */
  const words = result ? RESULTS.get(result) ?? [result, result] : ["not recorded", "non consigné"];
  return badge(`${check.toUpperCase()} ${t(...words)}`, RESULT_TONES.get(result ?? "") ?? "neutral");
}

/** @param {NonNullable<Authentication["verified"]>} verified */
const verification = (verified) => [
  h("h4", null, t("Verified over DNS", "Vérifié par le DNS")),
  longList(
    Object.entries(verified),
    ([check, { result, domain, reason }]) =>
      h(
        "div",
        { class: "row verified" },
        resultBadge(check, result),
        domain && mono(domain),
        h("span", { class: "result-aside", lang: "en" }, reason),
      ),
  ),
];

/** @param {Authentication} authentication */
export const authentication = ({ spf, dkim, dmarc, receiver, identities, verified }) =>
  section(
    t("Authentication", "Authentification"),
    row(
      Object.entries({ spf, dkim, dmarc }).map(([check, { result }]) => resultBadge(check, result)),
      receiver && aside(t("As recorded by ", "Résultats consignés par ") + receiver),
    ),
    facts(identities.map(({ role, address, domain, aligned }) => [
      t(...ROLES[role]),
      row(
        mono(address ?? domain),
        aligned === false && badge(t("Not the author’s domain", "Hors du domaine de l’auteur"), "neutral"),
      ),
    ])),
    verified && verification(verified),
  );

/** @param {number} seconds */
function formatDelay(seconds) {
  const length = Math.abs(seconds);
  const [unit, size] = length < 120 ? ["s", 1] : length < 7200 ? ["min", 60] : ["h", 3600];
  return `${Math.round(seconds / size).toLocaleString(lang(), { signDisplay: "exceptZero" })} ${unit}`;
}

/** @param {Hop[]} hops */
export const route = (hops) =>
  longList(hops, (hop) => [
    mono(`${hop.from_host ?? "?"} → ${hop.by_host ?? "?"}`),
    row(
      [hop.ip, hop.protocol, hop.tls && "TLS", hop.date && formatDate(hop.date)].map((fact) => fact && aside(fact)),
      hop.delay_seconds !== null && badge(formatDelay(hop.delay_seconds), "neutral"),
      hop.anomaly && badge(t(...ANOMALIES[hop.anomaly]), "warning"),
    ),
  ]);
