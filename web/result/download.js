// @ts-check
import { h } from "../dom.js";

/** Hands `text` to the browser as a file to save. @param {string} fileName @param {string} text */
export function download(fileName, text) {
  // With a text type, a browser may add an extension of its own.
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  h("a", { href, download: fileName }).click();
  URL.revokeObjectURL(href);
}
