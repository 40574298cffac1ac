// @ts-check
/// <reference lib="dom" />
import createPurifier from "../vendor/purify.js";
import { withoutRequests } from "./css.js";

const ALLOWED_TAGS = (
  "html head body style a abbr address area article aside b bdi bdo big blockquote br button caption center cite code " +
  "col colgroup dd del details dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i " +
  "img input ins kbd label legend li main map nav nobr ol option p pre q s samp section select small span strike " +
  "strong sub summary sup table tbody td textarea tfoot th thead time tr tt u ul var wbr"
).split(" ");

/** None of them takes a URL. */
const ALLOWED_ATTR = (
  "align alt bgcolor border cellpadding cellspacing checked class clear color cols colspan dir face height hidden " +
  "hspace id lang nowrap open placeholder rows rowspan size span start style text type valign value vspace width"
).split(" ");

/**
 * @typedef {object} Sanitised
 * @property {HTMLElement} root An `<html>` element that belongs to no window yet.
 * @property {Map<Element, string>} links What each link's `href` was.
 * @property {Map<Element, string>} sources What each picture's `src` was.
 * @property {string | null} base
 */

/**
 * Parses with the frame's own parser, so under the frame's policy. The nodes are never turned back into text, which a
 * second parse could read differently.
 * @param {string} html
 * @param {{ view: Window & typeof globalThis, pictureAt: (address: string) => string | null }} options
 * @returns {Sanitised}
 */
export function sanitise(html, { view, pictureAt }) {
  const purifier = createPurifier(view);
  // Where it cannot work, DOMPurify gives its input back.
  if (!purifier.isSupported) throw new Error("Cannot sanitise the message: this browser is not supported");
  /** @type {Omit<Sanitised, "root">} */
  const taken = { links: new Map(), sources: new Map(), base: null };

  purifier.addHook("beforeSanitizeElements", (node) => {
    if (node.nodeName === "BASE") taken.base ??= /** @type {Element} */ (node).getAttribute("href");
    // Outlook wraps its rules in a comment, for which DOMPurify would drop them all.
    if (node.nodeName === "STYLE") node.textContent = (node.textContent ?? "").replace(/<!--|-->|</g, " ");
  });
  purifier.addHook("uponSanitizeAttribute", (element, { attrName, attrValue }) => {
    if (attrName === "href" && ["A", "AREA"].includes(element.nodeName)) taken.links.set(element, attrValue);
    if (attrName === "src" && element.nodeName === "IMG") taken.sources.set(element, attrValue);
  });
  const root = /** @type {HTMLElement} */ (purifier.sanitize(html, {
    ALLOWED_TAGS,
    ALLOWED_ATTR,
    ALLOW_DATA_ATTR: false,
    ALLOW_ARIA_ATTR: false,
    ADD_FORBID_CONTENTS: ["datalist"],
    WHOLE_DOCUMENT: true,
    RETURN_DOM: true,
  }));

  for (const sheet of root.querySelectorAll("style")) {
    sheet.textContent = withoutRequests(sheet.textContent ?? "", pictureAt);
  }
  for (const element of [root, ...root.querySelectorAll("[style]")]) {
    element.setAttribute("style", withoutRequests(element.getAttribute("style") ?? "", pictureAt));
  }
  // A form's fields are part of what the reader saw, but nothing can be typed in them.
  for (const field of root.querySelectorAll("input, select, textarea")) field.setAttribute("disabled", "");
  return { root, ...taken };
}
