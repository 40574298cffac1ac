// @ts-check
/// <reference lib="dom" />

/** A long newsletter has a few thousand. */
const MAX_NODES = 20_000;
const MAX_DEPTH = 200;
const MAX_ATTRIBUTES = 100;
/** A node counts once more for each such length of its attributes. */
const CHARACTERS_PER_NODE = 200;
/** A few tags and what lies between them. */
const PIECE = /(?:<?[^<]*){1,8}/g;

/**
 * The start of `html` that a browser can lay out without freezing. Length does not tell, since the parser copies every
 * unclosed `<b>` into each later paragraph. So the parser itself is asked, piece by piece, in a document with no window.
 * @param {string} html @param {Window & typeof globalThis} view
 */
export function boundHtml(html, view) {
  // What a template holds would grow out of the observer's sight.
  html = html.replace(/<(\/?)template/gi, "<$1datalist");
  // A form's fields can shadow its properties, for which DOMPurify would drop it with all its text.
  html = html.replace(/<(\/?)form/gi, "<$1x-form");
  const trial = view.document.implementation.createHTMLDocument();
  const observer = new MutationObserver(() => {});
  // An element named "write" would shadow the method.
  const write = trial.write.bind(trial);
  trial.open();
  observer.observe(trial, { childList: true, attributes: true, subtree: true });
  let room = MAX_NODES;
  try {
    for (const { 0: piece, index } of html.matchAll(PIECE)) {
      write(piece);
      for (const { type, target, addedNodes } of observer.takeRecords()) {
        for (const node of type === "attributes" ? [target] : addedNodes) room -= weigh(node);
        if (room < 0) return { html: html.slice(0, index), isCut: true };
      }
    }
    return { html, isCut: false };
  } finally {
    observer.disconnect();
  }
}

/** @param {Node} node */
function weigh(node) {
  if (node.nodeType !== Node.ELEMENT_NODE) return 1;
  const element = /** @type {Element} */ (node), { attributes } = element;
  let depth = 1, characters = 0;
  for (let above = element.parentElement; above; above = above.parentElement) depth++;
  if (depth > MAX_DEPTH || attributes.length > MAX_ATTRIBUTES) return Infinity;
  // A picture may hold its own data, and the parser never copies one.
  if (node.nodeName === "IMG") return 1;
  for (const { name, value } of attributes) characters += name.length + value.length;
  return 1 + characters / CHARACTERS_PER_NODE;
}
