// @ts-check
/// <reference lib="dom" />
/** @import { Preview } from "../../analysis/contract.ts" */
/** @import { Destination } from "./links.js" */
import { boundHtml } from "./bounds.js";
import { destinationFinder, watchLinks } from "./links.js";
import { markQuotes } from "./marks.js";
import { pictureFinder, placePictures } from "./pictures.js";
import { sanitise } from "./sanitise.js";

/** A mail client's defaults. The message's own rules win over a layer, except where that says `!important`. */
const DEFAULTS = `@layer {
  body { margin: 16px; font: 15px/1.4 system-ui, sans-serif }
  [role=link] { color: #0645ad; text-decoration: underline; cursor: help !important }
  [role=link]:focus-visible { outline: 2px solid #2456c9 !important }
  *, ::before, ::after { animation: none !important; transition: none !important }
}`;

/**
 * Puts a message in the frame's document, and says what it found there.
 * @param {HTMLIFrameElement} frame
 * @param {{ html: string, preview: Preview, quotes: string[], reveal: (link: Destination) => void }} content
 */
export function fillFrame(frame, { html, preview, quotes, reveal }) {
  const view = /** @type {Window & typeof globalThis} */ (frame.contentWindow);
  const bounded = boundHtml(html, view), pictureAt = pictureFinder(preview.pictures);
  const { root, links: hrefs, sources, base } = sanitise(bounded.html, { view, pictureAt });
  const missingPictures = placePictures(root, { sources, pictureAt }), isMarked = markQuotes(root, quotes);

  const destinationOf = destinationFinder(preview.links, base);
  const links = new Map([...hrefs].map(([element, href]) => [element, destinationOf(href)]));
  watchLinks(root, { links, reveal });

  root.prepend(Object.assign(view.document.createElement("style"), { textContent: DEFAULTS }));
  view.document.documentElement.replaceWith(root);
  return { isCut: bounded.isCut, missingPictures, isMarked, links: [...links] };
}
