// @ts-check
/** Links and observables. Both show the risk that the verdict gives a value; a link's flags are only facts. */
/** @import { AnyMessage, Hash, Link, Observable, Observables } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge } from "../widgets.js";
import { LINK_FLAGS } from "./labels.js";
import { aside, defangLinks, longList, mono, RISK_RANK, riskBadge, row } from "./parts.js";

export const DIGEST_NAMES = { sha256: "SHA-256", sha1: "SHA-1", md5: "MD5" };

/** @param {Observable | Hash} item */
const observable = (item) =>
  h(
    "div",
    { class: "observable" },
    "defanged" in item
      ? mono(item.defanged)
      : h("div", null, mono(item.value), aside(`${DIGEST_NAMES[item.algorithm]} · ${item.file}`)),
    riskBadge(item.risk),
  );

/** @param {Observables} observables */
export const observableList = ({ urls, domains, ips, emails, hashes }) =>
  longList(
    [...urls, ...domains, ...ips, ...emails, ...hashes].sort((a, b) => RISK_RANK[b.risk] - RISK_RANK[a.risk]),
    observable,
  );

/** @param {AnyMessage} message */
export function linkList({ links, observables: { urls, domains, ips } }) {
  const rated = new Map([...urls, ...domains, ...ips].map((item) => [item.value, item]));
  const rankOf = (/** @type {string | null} */ value) => RISK_RANK[rated.get(value ?? "")?.risk ?? "none"];
  const worst = (/** @type {Link} */ link) => Math.max(...[link.url, link.hidden_destination, link.host].map(rankOf));
  /** A long list of observables is trimmed, and what it leaves out is no indicator. @param {string} value @param {string} defanged */
  const target = (value, defanged) => observable(rated.get(value) ?? { value, defanged, context: [], risk: "none" });
  /** @param {Link} link */
  const linkRow = ({ url, url_defanged, hidden_destination: hidden, displayed_texts, found_in, flags }) =>
    h(
      "div",
      { class: "link" },
      target(url, url_defanged),
      hidden && [aside(t("Leads to", "Mène à")), target(hidden, defangLinks(hidden))],
      displayed_texts.map((text) =>
        h("div", null, aside(t("Shown as ", "Affiché comme ")), h("span", { class: "shown" }, defangLinks(text)))
      ),
      row(
        flags.map((flag) => badge(t(...LINK_FLAGS[flag]), "neutral")),
        found_in && aside(t("Found in ", "Trouvé dans ") + found_in),
      ),
    );
  return longList(links.toSorted((a, b) => worst(b) - worst(a) || RISK_RANK[b.risk] - RISK_RANK[a.risk]), linkRow);
}
