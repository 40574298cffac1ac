// @ts-check
/** The rows of the queue, with their filter. What the user set here outlives the page. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { reportedOf } from "../reported.js";
import { keyedChildren } from "./keyed.js";
import { queue } from "./queue.js";
import { campaignRow, campaignRowId, messageRow, messageRowId } from "./rows.js";
import { categoryName, levelName, LEVELS } from "./words.js";

/** @import { Level } from "../../analysis/contract.ts" */
/** @import { Analysed, Group } from "./groups.js" */
/** @import { Keyed } from "./keyed.js" */
/** @typedef {Keyed & { id: string, opens: NonNullable<typeof queue.opened>, isUnfolded?: boolean, groupId: number }} Row */

const ROWS_AT_A_TIME = 100;

const view = {
  words: "",
  /** @type {Level | null} */
  level: null,
  rows: ROWS_AT_A_TIME,
  /** The campaigns that were folded or unfolded by hand. @type {Map<number, boolean>} */
  unfolded: new Map(),
};

export function resetList() {
  Object.assign(view, { words: "", level: null, rows: ROWS_AT_A_TIME, unfolded: new Map() });
}

/** @param {Analysed} item */
function passesFilter({ name, analysis }) {
  if (view.level && analysis.verdict.level !== view.level) return false;
  if (!view.words) return true;
  const { subject, from } = reportedOf(analysis).message, { verdict, reported, indicators } = analysis;
  const text = [name, subject, from.name, from.address, reported?.reporter.address, categoryName(verdict.category)]
    .concat(indicators.map(({ value }) => value)).join("\n").toLowerCase();
  return view.words.toLowerCase().split(/\s+/).every((word) => text.includes(word));
}

/** @param {Group} group @returns {Row[]} */
function rowsOf(group) {
  const members = group.members.filter(passesFilter), isMember = group.members.length > 1, groupId = group.id;
  const rows = () =>
    members.map((item) => ({ ...messageRow(item, { isMember }), id: messageRowId(item), opens: { item }, groupId }));
  if (!isMember || members.length === 0) return rows();
  const isUnfolded = view.unfolded.get(groupId) ??
    (view.words !== "" || members.some((item) => item === queue.opened?.item));
  const opens = { item: members[0], isCampaign: true };
  return [{ ...campaignRow(group), id: campaignRowId(group), opens, isUnfolded, groupId }, ...isUnfolded ? rows() : []];
}

/** @param {{ redraw(): void, onOpen(): void }} page */
export function createList({ redraw, onOpen }) {
  /** @type {Row[]} */
  let shown = [];
  const change = (/** @type {Partial<typeof view>} */ part) => (Object.assign(view, part), redraw());
  const label = t(
    "Filter by subject, sender, file or indicator",
    "Filtrer par objet, expéditeur, fichier ou indicateur",
  );
  const search = /** @type {HTMLInputElement} */ (h("input", {
    type: "search",
    placeholder: label,
    "aria-label": label,
    autocomplete: "off",
    oninput: () => change({ words: search.value.trim(), rows: ROWS_AT_A_TIME, unfolded: new Map() }),
  }));
  const chips = LEVELS.map((level) =>
    h("button", { type: "button", class: level, onclick: () => change({ level: view.level === level ? null : level }) })
  );
  const list = h("ul", { class: "queue-rows", "aria-label": "Messages", onclick, onkeydown, onfocusin: moveTabStop });
  const setRows = keyedChildren(list);
  const more = h("button", { type: "button", onclick: () => change({ rows: view.rows + ROWS_AT_A_TIME }) });
  const none = h("p", { class: "muted" }, t("No message passes the filter.", "Aucun message ne passe le filtre."));
  const chipRow = h("div", { class: "queue-levels", role: "group", "aria-label": t("Levels", "Niveaux") }, chips);
  const element = h("div", { class: "queue-list" }, chipRow, search, list, none, more);
  const buttons = () => [...list.querySelectorAll("button")];
  const placeOf = (/** @type {Event} */ { target }) =>
    buttons().findIndex((b) => b.contains(/** @type {Node} */ (target)));

  /** @param {Event} event */
  function onclick(event) {
    const row = shown[placeOf(event)];
    if (!row) return;
    if (row.opens.isCampaign) view.unfolded.set(row.groupId, !row.isUnfolded);
    queue.open(row.opens);
    redraw();
    onOpen();
  }

  /** @param {KeyboardEvent} event */
  function onkeydown(event) {
    const at = placeOf(event), { key } = event;
    const to = new Map([["ArrowDown", at + 1], ["ArrowUp", at - 1], ["Home", 0], ["End", shown.length - 1]]).get(key);
    if (to !== undefined) buttons()[to]?.focus();
    else if (shown[at]?.opens.isCampaign && (key === "ArrowRight" || key === "ArrowLeft")) {
      change({ unfolded: view.unfolded.set(shown[at].groupId, key === "ArrowRight") });
    } else return;
    event.preventDefault();
  }

  /** The list is one stop, so that Tab leads from a row to its result. */
  function moveTabStop() {
    const all = buttons();
    const stop = all.find((button) => button === document.activeElement) ?? all.find((b) => b.ariaCurrent) ?? all[0];
    for (const button of all) button.tabIndex = button === stop ? 0 : -1;
  }

  /** @param {Group[]} groups @param {string | null} openedId */
  function update(groups, openedId) {
    const rows = groups.flatMap(rowsOf);
    const byLevel = Map.groupBy(groups.flatMap(({ members }) => members), ({ analysis }) => analysis.verdict.level);
    shown = rows.slice(0, view.rows);
    setRows(shown);
    buttons().forEach((button, index) => {
      button.ariaCurrent = button.id === openedId ? "true" : null;
      button.ariaExpanded = shown[index].isUnfolded?.toString() ?? null;
    });
    moveTabStop();
    LEVELS.forEach((level, index) => {
      chips[index].textContent = `${levelName(level)} ${byLevel.get(level)?.length ?? 0}`;
      chips[index].ariaPressed = String(view.level === level);
    });
    if (search.value.trim() !== view.words) search.value = view.words;
    const left = rows.length - shown.length;
    more.textContent = t(`Show more (${left} left)`, `Afficher la suite (encore ${left})`);
    more.hidden = left === 0;
    none.hidden = rows.length > 0;
    element.hidden = groups.length === 0;
  }

  return { element, update, focus: () => buttons().find(({ tabIndex }) => tabIndex === 0)?.focus() };
}
