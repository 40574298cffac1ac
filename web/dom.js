// @ts-check
/// <reference lib="dom" />

/** Controls and bidi overrides, which could hide or reorder text. */
const UNSAFE = /(?![\t\n\r])[\p{Cc}\p{Bidi_Control}]/gu;

/** @param {string} text */
const reveal = (text) =>
  text.replace(UNSAFE, (c) => `[U+${c.charCodeAt(0).toString(16).toUpperCase().padStart(4, "0")}]`);

/** @param {string} tag @param {Record<string, any> | null} [props] @param {...any} children */
export function h(tag, props, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(props ?? {})) {
    if (typeof value === "function") element.addEventListener(name.slice(2), value);
    else if (value != null && value !== false) element.setAttribute(name, value === true ? "" : value);
  }
  for (const child of children.flat(Infinity)) {
    if (child != null && child !== false) element.append(child instanceof Node ? child : reveal(String(child)));
  }
  return element;
}
