// @ts-check
/// <reference lib="dom" />
/** @import { AnyMessage, EmlAnalysis, Preview } from "../../analysis/contract.ts" */
/** @import { Destination } from "./links.js" */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { reportedOf } from "../reported.js";
import { fillFrame } from "./frame.js";
import { describeDestination } from "./links.js";
import { quotesOf } from "./marks.js";
import { plainToHtml } from "./plain.js";

const MAX_LISTED_LINKS = 200, MAX_LABEL_LENGTH = 120;

/** The reported message, or else the upload, of an analysis asked with `include=preview`. @param {EmlAnalysis} analysis */
export function renderPreview(analysis) {
  const { preview } = analysis;
  const bodies = [
    { label: "HTML", html: preview?.html?.trim() },
    { label: t("Plain text", "Texte brut"), html: preview?.text?.trim() && plainToHtml(preview.text) },
  ].flatMap(({ label, html }) => html ? [{ label, html }] : []);
  if (!preview || !bodies.length) {
    return h(
      "p",
      { class: "muted" },
      t("This message has no body to show.", "Ce message n’a pas de corps à afficher."),
    );
  }
  const quotes = quotesOf(reportedOf(analysis)), holder = h("div");
  const buttons = bodies.map(({ label }, index) => h("button", { type: "button", onclick: () => show(index) }, label));
  const show = (/** @type {number} */ chosen) => {
    buttons.forEach((button, index) => button.setAttribute("aria-pressed", String(index === chosen)));
    holder.replaceChildren(...renderBody({ html: bodies[chosen].html, preview, quotes }));
  };
  show(0);
  const warning = t(
    "The sender wrote everything in this frame. Nothing in it runs, loads or opens.",
    "Tout ce cadre vient de l’expéditeur. Rien ne s’y exécute, ne s’y charge ni ne s’y ouvre.",
  );
  const head = h("div", { class: "preview-head row" }, h("p", null, warning), buttons.length > 1 && buttons);
  return h("div", { class: "preview" }, head, holder);
}

/** @param {{ html: string, preview: Preview, quotes: string[] }} content */
function renderBody(content) {
  const hint = t(
    "Point at a link, or tab to it, to see where it leads.",
    "Survolez un lien, ou atteignez-le au clavier, pour voir où il mène.",
  );
  const label = t("Link destination", "Destination du lien");
  const bar = h(
    "div",
    { class: "preview-destination", role: "status", "aria-label": label, tabindex: 0, hidden: true },
    hint,
  );
  const notes = h("div", { class: "preview-notes" });
  const reveal = (/** @type {Destination} */ link) => bar.replaceChildren(h("div", null, describeDestination(link)));
  const frame = /** @type {HTMLIFrameElement} */ (h("iframe", {
    // The same origin lets the console fill the frame. With no `allow-scripts`, the frame can make no use of it.
    sandbox: "allow-same-origin",
    src: "/web/preview/frame.html",
    title: t("The message, as its reader saw it", "Le message, tel que son lecteur l’a vu"),
    // A frame loads afresh each time that it is put back in the page.
    onload: fill,
  }));

  function fill() {
    try {
      const found = fillFrame(frame, { ...content, reveal });
      bar.hidden = !found.links.length;
      notes.replaceChildren(...describe({ ...found, isCut: found.isCut || content.preview.truncated }));
    } catch (error) {
      const failure = t("The message could not be shown: ", "Le message n’a pas pu être affiché : ");
      notes.replaceChildren(h("p", { class: "notice danger", role: "alert" }, failure, String(error)));
    }
  }
  return [h("div", { class: "preview-frame" }, frame), bar, notes];
}

/** @param {ReturnType<typeof fillFrame>} found */
function describe({ isCut, isMarked, missingPictures, links }) {
  const cut = t(
    "This message is too large or too deeply nested to be shown whole.",
    "Ce message est trop grand ou trop imbriqué pour être affiché en entier.",
  );
  const marked = t("Passages quoted as evidence are marked.", "Les passages cités comme preuves sont surlignés.");
  const missing = t(`Pictures not loaded: ${missingPictures}.`, `Images non chargées : ${missingPictures}.`);
  const legend = [isMarked && marked, missingPictures && missing].filter(Boolean).join(" ");
  return [
    isCut && h("p", { class: "notice warning" }, cut),
    legend && h("p", { class: "muted" }, legend),
    links.length && listLinks(links),
  ].flatMap((note) => note || []);
}

/** Also holds the links that the message's styles hide or cover. @param {[Element, Destination][]} links */
function listLinks(links) {
  const rows = links.slice(0, MAX_LISTED_LINKS).map(([element, link]) => {
    const text = element.textContent?.trim().slice(0, MAX_LABEL_LENGTH);
    return h(
      "li",
      null,
      h("p", { class: "muted" }, text ? `« ${text} »` : t("No text", "Sans texte")),
      describeDestination(link),
    );
  });
  const count = rows.length < links.length ? `${rows.length} / ${links.length}` : rows.length;
  const title = t(`Links in this message (${count})`, `Liens de ce message (${count})`);
  return h("details", null, h("summary", null, title), h("ol", null, rows));
}
