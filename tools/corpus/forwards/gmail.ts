import { bodyAsText, escape, linked, type TextStyle, withBreaks, wrap } from "./bodies.ts";
import { AT, type Field, filled, localDate, NAMES } from "./fields.ts";
import { threadHeaders } from "./mime.ts";
import type { Draft, Mailbox, MailClient } from "./types.ts";

const BANNER = "---------- Forwarded message ---------";
const STYLE: TextStyle = {
  target: (href) => href.startsWith("mailto:") ? "" : ` <${href}>`,
  picture: (alt) => alt ? `[image: ${alt}]` : "",
  bold: "*",
};

function show({ name, address }: Mailbox): string {
  return `${name} <${address}>`.trim();
}

/** Gmail translates the first name and the date, and leaves the rest in English. */
function fields({ original, lang }: Draft): Field[] {
  const day = localDate(original.date, lang, { weekday: "short", day: "numeric", month: "short", year: "numeric" });
  return filled([
    [lang === "fr" ? "De\u00a0" : NAMES[lang].from, show(original.from)],
    ["Date", day + AT[lang] + localDate(original.date, lang, { timeStyle: "short" }).replace(" ", "\u202f")],
    ["Subject", original.subject],
    ["To", original.to.map(show).join(", ")],
    ["Cc", original.cc.map(show).join(", ")],
  ]);
}

export const gmail: MailClient = {
  prefix: () => "Fwd:",
  headers: threadHeaders,
  text(draft) {
    const lines = fields(draft).map((field) => field.join(": ")).join("\n");
    return wrap(`${draft.note}\n\n${BANNER}\n${lines}\n\n\n${bodyAsText(draft.original, STYLE)}`, 76);
  },
  html(draft) {
    const { from, html, text } = draft.original, [[fromName], ...others] = fields(draft);
    const name = from.name && `<strong class="gmail_sendername" dir="auto">${escape(from.name)}</strong> `;
    const lines = [
      `${fromName}: ${name}<span dir="auto">${linked(`<${from.address}>`)}</span>`,
      ...others.map((field) => linked(field.join(": "))),
    ];
    const body = html ?? withBreaks(linked(text, ' rel="noreferrer" target="_blank"'));
    return `<div dir="ltr">${withBreaks(linked(draft.note))}<br><br><div class="gmail_quote gmail_quote_container">` +
      `<div dir="ltr" class="gmail_attr">${BANNER}<br>${lines.join("<br>")}<br></div><br><br>${body}</div></div>`;
  },
};
