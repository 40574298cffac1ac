// @ts-check
/** The desk: the queue, and beside it the message or campaign that is open. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { emptyState } from "../widgets.js";
import { createDetail } from "./detail.js";
import { exportButtons, stemOf } from "./exports.js";
import { groupsOf, isAnalysed } from "./groups.js";
import { renderIntake } from "./intake.js";
import { createList, resetList } from "./list.js";
import { createFailures, createProgress, listFailures } from "./progress.js";
import { isPending, queue } from "./queue.js";
import { campaignRowId, messageRowId } from "./rows.js";
import { pause } from "./send.js";
import { counted } from "./words.js";

/** However fast results come, the desk is drawn no more often. */
const REDRAW_MS = 150;

/** The desk that was rendered last. @type {{ element: HTMLElement, redraw(): void } | null} */
let current = null;
let isRedrawDue = false;

function redrawSoon() {
  if (isRedrawDue) return;
  isRedrawDue = true;
  setTimeout(() => {
    isRedrawDue = false;
    if (current?.element.isConnected) current.redraw();
  }, REDRAW_MS);
}

queue.addEventListener("change", redrawSoon);
pause.addEventListener("change", redrawSoon);

function wholeQueue() {
  const pending = queue.items.filter(isPending).map(({ name }) => ({
    name,
    error: t("Not analysed yet.", "Pas encore analysé."),
  }));
  const stem = `${stemOf(queue.items.map(({ name }) => name))}.triage`;
  return { stem, groups: groupsOf(queue.items), failures: [...listFailures(), ...pending] };
}

const welcome = () =>
  emptyState(
    t("Drop the morning’s reports here", "Déposez ici les signalements du jour"),
    t(
      ".eml and Outlook .msg files, folders, a ZIP or an mbox. They are grouped into campaigns, worst first. Their links are never opened, and nothing is saved: a reload empties the queue.",
      "Des fichiers .eml ou .msg d’Outlook, des dossiers, un ZIP ou un mbox. Ils sont regroupés en campagnes, les pires d’abord. Leurs liens ne sont jamais ouverts et rien n’est enregistré : recharger la page vide la file.",
    ),
  );

export function render() {
  const progress = createProgress(), failures = createFailures(), empty = welcome();
  const list = createList({ redraw, onOpen }), detail = createDetail({ onBack });
  const counts = h("h2"), exports = exportButtons(t("Export all", "Tout exporter"), wholeQueue);
  const clear = h("button", { type: "button", onclick: onClear }, t("Clear", "Vider"));
  const side = h(
    "div",
    { class: "desk-queue" },
    h("div", { class: "queue-line" }, counts, clear),
    exports,
    list.element,
  );
  const panes = h("div", { class: "desk-panes" }, side, detail.element);
  const title = h("h1", null, t("Triage desk", "Bureau de tri"));
  const element = h("div", { class: "desk" }, title, renderIntake(), progress.element, failures.element, empty, panes);

  function redraw() {
    const groups = groupsOf(queue.items), { opened } = queue, analysed = queue.items.filter(isAnalysed).length;
    const group = groups.find(({ members }) => members.some((item) => item === opened?.item));
    progress.update();
    failures.update();
    list.update(groups, opened && group ? opened.isCampaign ? campaignRowId(group) : messageRowId(opened.item) : null);
    detail.update(group);
    counts.textContent = [counted(analysed, "message", "message"), counted(groups.length, "campaign", "campagne")].join(
      t(" in ", " en "),
    );
    panes.hidden = queue.items.length + queue.unreadable.length === 0;
    panes.classList.toggle("has-open", group !== undefined);
    empty.hidden = !panes.hidden;
    exports.hidden = detail.element.hidden = analysed === 0;
  }

  function onOpen() {
    // On a narrow screen, the result takes the list's place.
    if (!side.checkVisibility()) detail.element.focus();
    else if (panes.getBoundingClientRect().top < 0) panes.scrollIntoView();
  }

  function onBack() {
    const row = side.querySelector("[aria-current]");
    queue.open(null);
    redraw();
    if (row instanceof HTMLElement) document.getElementById(row.id)?.focus();
    if (!side.contains(document.activeElement)) list.focus();
  }

  function onClear() {
    if (
      !confirm(
        t("Forget every message and result of the queue?", "Oublier tous les messages et résultats de la file ?"),
      )
    ) return;
    queue.clear();
    resetList();
    redraw();
    element.querySelector("button")?.focus();
  }

  current = { element, redraw };
  redraw();
  return element;
}
