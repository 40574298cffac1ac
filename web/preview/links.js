// @ts-check
/// <reference lib="dom" />
/** @import { Preview } from "../../analysis/contract.ts" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge } from "../widgets.js";

/** @typedef {Preview["links"][number]} Destination */

const MAX_SHOWN_LENGTH = 2048;

/**
 * Finds what the analysis knows of an `href`, which a mail client would open even without its scheme.
 * @param {Destination[]} known @param {string | null} base @returns {(href: string) => Destination}
 */
export function destinationFinder(known, base) {
  const byUrl = new Map(known.map((link) => [link.url, link]));
  const baseUrl = URL.parse(base?.slice(0, MAX_SHOWN_LENGTH).replace(/^\/\//, "https://") ?? "") ?? undefined;
  return (href) => {
    const url = URL.parse(href, baseUrl) ?? URL.parse(href.replace(/^\/\//, "https://").replace(/^\\\\/, "file://"));
    const found = byUrl.get((url ?? URL.parse(`http://${href}`))?.href ?? "");
    if (found) return found;
    const destination = defang(url?.href ?? href);
    return { url: href, destination, host: defang(url?.hostname ?? ""), onward: null, risk: "none" };
  };
}

/** For what the analysis does not list, such as `mailto:`. @param {string} address */
function defang(address) {
  return address.slice(0, MAX_SHOWN_LENGTH).replace(/^http/i, "hxxp").replace(/[.@]|:(?!\/\/)/g, "[$&]");
}

/** The host comes first, since a long user name or path could push it out of sight. @param {Destination} link */
export function describeDestination({ destination, host, onward, risk }) {
  return [
    h(
      "div",
      { class: "row" },
      h("strong", { class: "mono" }, host || t("No website", "Aucun site")),
      risk === "danger" && badge(t("Dangerous", "Dangereux"), risk),
      risk === "warning" && badge(t("Doubtful", "Douteux"), risk),
    ),
    h("div", { class: "mono" }, destination),
    onward && h("div", null, t("It may lead on to ", "Il peut mener ensuite à "), h("code", null, onward)),
  ];
}

/**
 * Tells `reveal` of the link under the pointer or the focus. The listeners are the console's: the frame runs nothing.
 * @param {HTMLElement} root @param {{ links: Map<Element, Destination>, reveal: (link: Destination) => void }} options
 */
export function watchLinks(root, { links, reveal }) {
  for (const element of links.keys()) {
    element.setAttribute("role", "link");
    element.setAttribute("tabindex", "0");
  }
  for (const type of ["mouseover", "focusin", "click"]) {
    root.addEventListener(type, (event) => {
      const link = event.composedPath().map((node) => links.get(/** @type {Element} */ (node))).find(Boolean);
      if (link) reveal(link);
    });
  }
}
