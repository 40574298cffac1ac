// @ts-check
import { h } from "../dom.js";
import { lang, t } from "../i18n.js";
import { badge, card, formatDate, table } from "../widgets.js";
import { label } from "./analyse_labels.js";
import { aside, mono } from "./analyse_parts.js";

const RESULT_TONES = new Map([["pass", "low"], ["fail", "danger"], ["softfail", "warning"]]);

/** @param {string} check @param {string | null} result */
const resultBadge = (check, result) =>
  badge(`${check.toUpperCase()} ${result ?? "—"}`, RESULT_TONES.get(result ?? "") ?? "neutral");

/** @param {import("../../analysis/schema.ts").Authentication} authentication */
export function authentication({ spf, dkim, dmarc, receiver, identities, verified }) {
  return card(
    t("Authentication", "Authentification"),
    h(
      "div",
      { class: "row" },
      Object.entries({ spf, dkim, dmarc }).map(([check, { result }]) => resultBadge(check, result)),
      receiver && aside(t("As recorded by ", "Résultats consignés par ") + receiver),
    ),
    verified &&
      table(
        [t("Verified over DNS", "Vérifié par le DNS"), t("Domain", "Domaine"), t("Reason", "Motif")],
        Object.entries(verified).map(([check, { result, domain, reason }]) => [
          resultBadge(check, result),
          mono(domain ?? "—"),
          h("span", { lang: "en" }, reason),
        ]),
      ),
    identities.length > 0 && table(
      [t("Role", "Rôle"), t("Identity", "Identité"), t("Author’s domain", "Domaine de l’auteur")],
      identities.map(({ role, address, domain, aligned }) => [
        label(role),
        mono(address ?? domain),
        aligned === null ? "—" : aligned ? t("Yes", "Oui") : badge(t("No", "Non"), "warning"),
      ]),
    ),
  );
}

/** @param {number} seconds */
function formatDelay(seconds) {
  const length = Math.abs(seconds);
  const [unit, size] = length < 120 ? ["s", 1] : length < 7200 ? ["min", 60] : ["h", 3600];
  return `${Math.round(seconds / size).toLocaleString(lang(), { signDisplay: "exceptZero" })} ${unit}`;
}

/** @param {import("../../analysis/schema.ts").Hop[]} hops */
export const route = (hops) =>
  card(
    t("Route", "Trajet"),
    h(
      "ol",
      { class: "route" },
      hops.map((hop) =>
        h(
          "li",
          null,
          mono(`${hop.from_host ?? "?"} → ${hop.by_host ?? "?"}`),
          h(
            "div",
            { class: "row" },
            aside([hop.ip, hop.protocol, hop.tls && "TLS", formatDate(hop.date)].filter(Boolean).join(" · ")),
            hop.delay_seconds !== null && badge(formatDelay(hop.delay_seconds), "neutral"),
            hop.anomaly && badge(label(hop.anomaly), "warning"),
          ),
        )
      ),
    ),
  );
