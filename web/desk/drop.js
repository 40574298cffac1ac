// @ts-check
/** Takes what is dropped or pasted on any page to the desk, unless a field or the page itself has a use for it. */
import { hasScope } from "../api.js";

/** Tells a message's source from any other text that is dragged or pasted. */
const HEADER_LINE = /^(?:from|received|subject|message-id|return-path):/im;

/** @param {Event} event */
const isInField = ({ target }) => target instanceof Element && target.matches("textarea, input:not([type=checkbox])");

/** @param {Event} event @param {DataTransfer | null} transfer */
async function take(event, transfer) {
  if (!transfer || event.defaultPrevented) return;
  // A transfer is emptied once its event is over.
  const files = [...transfer.items].filter(({ kind }) => kind === "file")
    .flatMap((item) => (item.webkitGetAsEntry()?.isDirectory ? item.webkitGetAsEntry() : item.getAsFile()) ?? []);
  const text = transfer.getData("text/plain");
  if (isInField(event) && (files.length === 0 || event.type === "paste")) return;
  // Even when nothing is taken: the browser would leave the console to show what was dropped.
  event.preventDefault();
  if (!hasScope("eml:analyze") || (files.length === 0 && !HEADER_LINE.test(text))) return;
  const { takeFiles, takeText } = await import("./sources.js");
  if (!document.querySelector(".desk")) location.hash = "#/analyse";
  await (files.length > 0 ? takeFiles(files) : takeText(text));
}

export function takeDrops() {
  const mark = (/** @type {boolean} */ isOver) => document.documentElement.classList.toggle("dropping", isOver);
  addEventListener("dragover", (event) => {
    const hasFiles = event.dataTransfer?.types.includes("Files") ?? false;
    mark(hasFiles && !event.defaultPrevented && hasScope("eml:analyze"));
    if (hasFiles || !isInField(event)) event.preventDefault();
  });
  addEventListener("dragleave", () => mark(false));
  addEventListener("drop", (event) => (mark(false), take(event, event.dataTransfer)));
  addEventListener("paste", (event) => take(event, event.clipboardData));
}
