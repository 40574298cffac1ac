import { bodyAsText, linked, type TextStyle, withBreaks, wrap } from "./bodies.ts";
import { type Field, filled, NAMES, plainMailbox } from "./fields.ts";
import { threadHeaders } from "./mime.ts";
import type { Draft, Language, MailClient } from "./types.ts";

const BANNERS = {
  en: "Forwarded Message",
  fr: "Message transféré",
  de: "Weitergeleitete Nachricht",
  es: "Mensaje reenviado",
  it: "Messaggio Inoltrato",
  pt: "Mensagem encaminhada",
  nl: "Doorgestuurd bericht",
};
const OWN_NAMES: Partial<Record<Language, Partial<typeof NAMES.en>>> = {
  fr: { subject: "Sujet", to: "Pour", cc: "Copie à" },
  de: { cc: "Kopie (CC)" },
  it: { from: "Mittente", replyTo: "Rispondi-a" },
  nl: { replyTo: "Antwoord-naar" },
};
const STYLE: TextStyle = { target: (href) => ` <${href}>`, picture: (alt) => alt, bold: "*" };

function fields({ original, lang }: Draft): Field[] {
  const names = { ...NAMES[lang], cc: "CC", ...OWN_NAMES[lang] };
  return filled([
    [names.subject, original.subject],
    [names.date, original.date.toUTCString().replace("GMT", "+0000")],
    [names.from, plainMailbox(original.from)],
    [names.replyTo, original.replyTo.map(plainMailbox).join(", ")],
    [names.to, original.to.map(plainMailbox).join(", ")],
    [names.cc, original.cc.map(plainMailbox).join(", ")],
  ]).map(([name, value]) => [lang === "fr" ? `${name}\u00a0:` : `${name}:`, value]);
}

/** RFC 3676: a space at the end joins a line to the next, and one at the start protects what follows. */
function flowed(text: string): string {
  return wrap(text.replace(/(?<!^--) +$/gm, ""), 72, " \n").replace(/^(?= |From )/gm, " ");
}

export const thunderbird: MailClient = {
  prefix: () => "Fwd:",
  headers: (id) => [
    "User-Agent: Mozilla Thunderbird",
    ...threadHeaders(id),
    ...id ? [`X-Forwarded-Message-Id: ${id}`] : [],
  ],
  isFlowed: true,
  text(draft) {
    const lines = fields(draft).map((field) => field.join(" \t")).join("\n");
    const body = bodyAsText(draft.original, STYLE);
    return flowed(`${draft.note}\n\n\n-------- ${BANNERS[draft.lang]} --------\n${lines}\n\n\n\n${body}`);
  },
  html(draft) {
    const rows = fields(draft).map(([name, value]) =>
      `          <tr>
            <th valign="BASELINE" nowrap="nowrap" align="RIGHT">${name}
            </th>
            <td>${linked(value, ' class="moz-txt-link-abbreviated"')}</td>
          </tr>`
    );
    return `<!DOCTYPE html>
<html>
  <head><meta http-equiv="content-type" content="text/html; charset=UTF-8"></head>
  <body>
    <p>${withBreaks(linked(draft.note))}</p>
    <div class="moz-forward-container"><br>
      <br>
      -------- ${BANNERS[draft.lang]} --------
      <table class="moz-email-headers-table" cellspacing="0" cellpadding="0" border="0">
        <tbody>
${rows.join("\n")}
        </tbody>
      </table>
      <br>
      <br>
      ${draft.original.html ?? withBreaks(linked(draft.original.text, ' class="moz-txt-link-freetext"'))}
    </div>
  </body>
</html>`;
  },
};
