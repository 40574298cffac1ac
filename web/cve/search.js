// @ts-check
import { h } from "../dom.js";
import { fieldsOf, fullId, showAddress } from "./address.js";
import { searchForm } from "./search_form.js";
import { searchResults } from "./search_results.js";

/** Longer than the gap between keystrokes, so that a word costs one of the key's calls. */
const DEBOUNCE_MS = 400;

/** @param {URLSearchParams} filters */
export function searchPanel(filters) {
  showAddress("search", filters);
  const form = searchForm(filters);
  const results = h("div", {}, searchResults(filters, { isReturn: true }));
  /** While a search is being typed, its steps share one entry of the history. */
  let isDraft = false;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  let timer;

  function settleAddress() {
    clearTimeout(timer);
    filters = fieldsOf(form);
    showAddress("search", filters, { isNewEntry: !isDraft });
    isDraft = true;
  }

  const search = () => form.isConnected && results.replaceChildren(searchResults(filters));

  form.addEventListener("input", () => {
    settleAddress();
    timer = setTimeout(search, DEBOUNCE_MS);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    settleAddress();
    isDraft = false;
    // Only on Enter: while it is typed, a whole id may be the start of a longer one.
    const id = fullId(filters.get("q") ?? "");
    if (id) location.hash = `#/cve/${id}`;
    else search();
  });
  return h("div", { class: "stack" }, form, results);
}
