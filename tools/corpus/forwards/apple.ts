import { bodyAsText, linked, type TextStyle, withBreaks } from "./bodies.ts";
import { AT, type Field, filled, localDate, NAMES } from "./fields.ts";
import type { Draft, Mailbox, MailClient } from "./types.ts";

const BANNERS = {
  en: "Begin forwarded message:",
  fr: "Début du message réexpédié\u00a0:",
  de: "Anfang der weitergeleiteten Nachricht:",
  es: "Inicio del mensaje reenviado:",
  it: "Inizio messaggio inoltrato:",
  pt: "Início da mensagem encaminhada:",
  nl: "Begin doorgestuurd bericht:",
};
const STYLE: TextStyle = { target: (href) => ` <${href}>`, picture: () => "" };
const FONT = "font-family: -webkit-system-font, Helvetica Neue, Helvetica, sans-serif;";

function fields({ original, lang }: Draft, { hasResidue }: { hasResidue: boolean }): Field[] {
  const names = NAMES[lang], { date } = original;
  const show = ({ name, address }: Mailbox) => {
    const shown = hasResidue ? `${address} <mailto:${address}>` : address;
    return name ? `${/[,.@()]/.test(name) ? `"${name}"` : name} <${shown}>` : shown;
  };
  const time = localDate(date, lang, { timeStyle: "medium" });
  return filled([
    [names.from, show(original.from)],
    [names.subject, original.subject],
    [names.date, `${localDate(date, lang, { dateStyle: "long" })}${lang === "es" ? ", " : AT[lang]}${time} UTC`],
    [names.to, original.to.map(show).join(", ")],
    [{ de: "Kopie", nl: "Kopie" }[lang as string] ?? names.cc, original.cc.map(show).join(", ")],
    [names.replyTo, original.replyTo.map(show).join(", ")],
  ]);
}

export const apple: MailClient = {
  prefix: () => "Fwd:",
  headers: (id) => [...id ? [`References: ${id}`] : [], "X-Mailer: Apple Mail (2.3776.700.51)"],
  text(draft) {
    const { original } = draft, hasResidue = original.html !== null && original.digest[4] % 2 === 0;
    const lines = fields(draft, { hasResidue }).map((field) => field.join(": ")).join("\n");
    const quoted = `${BANNERS[draft.lang]}\n\n${lines}\n\n${bodyAsText(original, STYLE)}`;
    return `${draft.note}\n\n${quoted.split("\n").map((line) => `> ${line}`).join("\n")}`;
  },
  html(draft) {
    const lines = fields(draft, { hasResidue: false }).map(([name, value]) =>
      `<div style="margin-top: 0px; margin-right: 0px; margin-bottom: 0px; margin-left: 0px;">` +
      `<span style="${FONT} color:rgba(0, 0, 0, 1.0);"><b>${name}: </b></span>` +
      `<span style="${FONT}">${linked(value)}<br></span></div>`
    );
    const body = draft.original.html ?? withBreaks(linked(draft.original.text));
    return `<html><head><meta http-equiv="content-type" content="text/html; charset=utf-8"></head>` +
      `<body style="overflow-wrap: break-word; -webkit-nbsp-mode: space; line-break: after-white-space;">` +
      `${withBreaks(linked(draft.note))}<br><div><br><blockquote type="cite"><div>${BANNERS[draft.lang]}</div>` +
      `<br class="Apple-interchange-newline">${lines.join("")}<br><div><div>${body}</div></div></blockquote></div>` +
      `<br></body></html>`;
  },
};
