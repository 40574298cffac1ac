// @ts-check
/// <reference lib="dom" />
/** @import { AnyMessage } from "../../analysis/contract.ts" */

/** Shorter runs of letters would be found by chance, above all those left between two links. */
const MIN_LETTERS = { quote: 4, fragment: 10 };
/** A passage may also stand in a hidden preheader. */
const MAX_OCCURRENCES = 5;
/** Quotes are defanged, respaced and rid of their links, so only letters and digits outside links are compared. */
const LINK_OR_WORD = /(?:h(?:tt|xx)ps?:\/\/|www\[?\.|<mailto:)[^\s>]*|<U\+[\dA-F]{4}>|([\p{L}\p{N}]+)/giu;
const LOOK = "all: unset !important; background: #ffe58a !important; color: #1a1a1a !important; " +
  "border-bottom: 2px solid #856000 !important";

/** @param {AnyMessage} message */
export function quotesOf({ verdict, intents }) {
  const evidence = verdict.signals.flatMap((signal) => signal.evidence);
  const quoted = evidence.flatMap((line) => [...line.matchAll(/«\s(.+?)(?:\s»|…$)/g)].map(([, quote]) => quote));
  return [...new Set([...quoted, ...intents.map(({ quote }) => quote)])];
}

/** Each word in lower case, at its own length. @param {string} text */
function wordsOf(text) {
  return [...text.matchAll(LINK_OR_WORD)].filter(([, word]) => word)
    .map(({ 0: word, index }) => ({ letters: word.replaceAll("İ", "I").toLowerCase(), offset: index }));
}

/** @param {string} quote */
function fragmentsOf(quote) {
  const fragments = quote.split("…").map((part) => wordsOf(part).map(({ letters }) => letters).join(""));
  const whole = fragments.join("");
  return whole.length < MIN_LETTERS.quote
    ? []
    : [whole, ...fragments.filter((part) => part.length >= MIN_LETTERS.fragment)];
}

/**
 * Wraps the quoted passages in `<mark>`, across elements. Returns whether any was found.
 * @param {HTMLElement} root @param {string[]} quotes
 */
export function markQuotes(root, quotes) {
  const texts = textNodesOf(root).map((node) => ({ node, words: wordsOf(node.data) }));
  const all = texts.flatMap(({ words }) => words.map(({ letters }) => letters)).join("");
  const isQuoted = new Uint8Array(all.length);
  for (const fragment of new Set(quotes.flatMap(fragmentsOf))) {
    for (let count = 0, at = -1; count < MAX_OCCURRENCES && (at = all.indexOf(fragment, at + 1)) >= 0; count++) {
      isQuoted.fill(1, at, at + fragment.length);
    }
  }
  let position = 0;
  for (const { node, words } of texts) {
    /** @type {{ start: number, end: number }[]} */
    const spans = [];
    let isOpen = false;
    for (const { letters, offset } of words) {
      const isInside = isQuoted[position] === 1, end = offset + letters.length;
      if (isInside && isOpen) spans[spans.length - 1].end = end;
      else if (isInside) spans.push({ start: offset, end });
      isOpen = isInside;
      position += letters.length;
    }
    for (const span of spans.reverse()) wrap(node, span);
  }
  return isQuoted.includes(1);
}

/** @param {HTMLElement} root */
function textNodesOf(root) {
  const walker = root.ownerDocument.createTreeWalker(root, NodeFilter.SHOW_TEXT), nodes = [];
  while (walker.nextNode()) nodes.push(/** @type {Text} */ (walker.currentNode));
  return nodes.filter((node) => !node.parentElement?.matches("style, textarea, option"));
}

/** @param {Text} node @param {{ start: number, end: number }} span */
function wrap(node, { start, end }) {
  node.splitText(end);
  const passage = node.splitText(start), mark = node.ownerDocument.createElement("mark");
  mark.setAttribute("style", LOOK);
  passage.replaceWith(mark);
  mark.append(passage);
}
