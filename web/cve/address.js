// @ts-check
/// <reference lib="dom" />
/** The addresses of the two lists, and the reader's place in each. */

/** @typedef {"search" | "affected"} Tab */
/** @typedef {{ scrollY: number, opened: string | null }} Place `opened` is the address of the last link followed. */

const latest = { search: "#/cve/search", affected: "#/cve/affected" };
/** @type {Tab} */
let latestTab = "search";

/** @param {Tab} tab */
export const lastAddressOf = (tab) => latest[tab];

export const lastListAddress = () => latest[latestTab];

/** @param {string} text @returns {string | null} The id in upper case, if the text is a whole one. */
export const fullId = (text) => /^CVE-\d{4}-\d{4,19}$/i.test(text) ? text.toUpperCase() : null;

/** @param {HTMLFormElement} form @returns {URLSearchParams} The text fields that are filled in. */
export const fieldsOf = (form) =>
  new URLSearchParams(
    [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]).filter(([, value]) => value),
  );

/**
 * Puts a list's fields in the address bar, without drawing the page again.
 * @param {Tab} tab
 * @param {URLSearchParams} fields
 * @param {{ isNewEntry?: boolean }} [options]
 */
export function showAddress(tab, fields, { isNewEntry = false } = {}) {
  const address = `#/cve/${tab}${fields.size ? `?${fields}` : ""}`;
  history[isNewEntry && address !== location.hash ? "pushState" : "replaceState"](history.state, "", address);
  latest[latestTab = tab] = address;
}

/**
 * Goes back to `place` once `list` is on the page, and keeps it current for as long as the list stays there.
 * @param {HTMLElement} list
 * @param {Place} place
 */
export function keepPlace(list, place) {
  const address = location.hash;
  list.addEventListener("click", ({ target }) => {
    place.opened = /** @type {Element} */ (target).closest("a")?.getAttribute("href") ?? null;
    place.scrollY = scrollY;
  });
  requestAnimationFrame(() => {
    if (!list.isConnected) return;
    if (place.scrollY) scrollTo(0, place.scrollY);
    [...list.querySelectorAll("a")].find((link) => link.getAttribute("href") === place.opened)
      ?.focus({ preventScroll: true });
    addEventListener("scroll", function follow() {
      if (list.isConnected && location.hash === address) place.scrollY = scrollY;
      else removeEventListener("scroll", follow);
    });
  });
}
