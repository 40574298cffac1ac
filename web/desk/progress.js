// @ts-check
/** What the queue is doing, what it waits for, and what failed. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { keyedChildren } from "./keyed.js";
import { reasonOf } from "./problem.js";
import { isPending, queue } from "./queue.js";
import { pause } from "./send.js";

/** @import { Item } from "./queue.js" */

const FAILURES_AT_A_TIME = 20;

/** @param {string} label @param {() => void} onclick @param {string} [about] */
const action = (label, onclick, about) =>
  h("button", { type: "button", onclick, "aria-label": about && `${label} ${about}` }, label);

/** @param {string | null} code */
function causeOf(code) {
  if (code === "server_busy") return t("The server is busy.", "Le serveur est occupé.");
  return code === "quota_exceeded"
    ? t(
      "The key’s daily quota is spent, until 00:00 UTC.",
      "Le quota quotidien de la clé est épuisé, jusqu’à 00:00 UTC.",
    )
    : t("The key has made all its calls for this minute.", "La clé a fait tous ses appels pour cette minute.");
}

/** @param {number} untilMs */
function timeLeft(untilMs) {
  const seconds = Math.max(0, Math.ceil((untilMs - Date.now()) / 1000)), minutes = Math.ceil(seconds / 60);
  return seconds <= 120 ? `${seconds} s` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

/** @param {NonNullable<typeof pause.current>} wait */
function countdown({ code, untilMs }) {
  const timer = h("span", { role: "timer" }, timeLeft(untilMs));
  const ticks = setInterval(
    () => timer.isConnected ? timer.textContent = timeLeft(untilMs) : clearInterval(ticks),
    500,
  );
  return h(
    "div",
    { class: "notice warning queue-line" },
    h("span", null, h("span", { role: "status" }, causeOf(code)), t(" Going on in ", " Reprise dans "), timer, "."),
    action(t("Try now", "Essayer"), () => pause.end()),
  );
}

/** @param {Item} item */
const running = (item) =>
  h(
    "div",
    { class: "queue-line queue-call" },
    h("span", { class: "muted" }, t("Analysing ", "Analyse de "), item.name),
    action(t("Cancel", "Annuler"), () => queue.cancel([item]), item.name),
  );

export function createProgress() {
  const bar = h("progress", { "aria-label": t("Messages analysed", "Messages analysés") }), left = h("span");
  const total = h("div", { class: "queue-line" }, bar, left, action(t("Stop", "Arrêter"), () => queue.stop()));
  const element = h("div", { class: "queue-progress" }), setLines = keyedChildren(element);
  function update() {
    const pending = queue.items.filter(isPending), wait = pause.current;
    bar.setAttribute("value", String(1 - pending.length / (queue.items.length || 1)));
    left.textContent = t(`${pending.length} to go`, `encore ${pending.length}`);
    setLines([
      pending.length > 0 && { key: "total", draw: () => total },
      ...wait
        ? [{ key: `wait ${wait.untilMs}`, draw: () => countdown(wait) }]
        : pending.filter(({ call }) => call).map((item) => ({ key: `call ${item.id}`, draw: () => running(item) })),
    ]);
  }
  return { element, update };
}

/** Whatever has no result, and why. */
export const listFailures = () => [...queue.unreadable, ...queue.items.filter(({ error }) => error)];

/** @param {ReturnType<typeof listFailures>[number] | Item} failure */
const failureLine = (failure) =>
  h(
    "li",
    { class: "queue-line" },
    h("span", null, h("strong", null, failure.name), " ", reasonOf(failure.error)),
    "file" in failure && action(t("Retry", "Réessayer"), () => queue.retry([failure]), failure.name),
  );

export function createFailures() {
  let room = FAILURES_AT_A_TIME;
  const title = h("span", { role: "status" }), list = h("ul", { tabindex: 0 }), setLines = keyedChildren(list);
  const retryAll = action(t("Retry all", "Tout réessayer"), () => queue.retry(queue.items));
  const more = action(t("Show more", "Afficher la suite"), () => (room += 5 * FAILURES_AT_A_TIME, update()));
  const element = h(
    "details",
    { class: "notice danger queue-failures", open: true },
    h("summary", null, title),
    list,
    h("div", { class: "row" }, retryAll, more),
  );
  function update() {
    const failures = listFailures(), text = t(`Not analysed: ${failures.length}`, `Sans analyse : ${failures.length}`);
    setLines(
      failures.slice(0, room).map((failure, index) => ({
        key: JSON.stringify(["id" in failure ? failure.id : `file ${index}`, failure.name, reasonOf(failure.error)]),
        draw: () => failureLine(failure),
      })),
    );
    if (title.textContent !== text) title.textContent = text;
    retryAll.hidden = failures.length - queue.unreadable.length < 2;
    more.hidden = failures.length <= room;
    element.hidden = failures.length === 0;
  }
  return { element, update };
}
