import { bodyAsText, escape, linked, type TextStyle, withBreaks, wrap } from "./bodies.ts";
import { type Field, filled, localDate, NAMES } from "./fields.ts";
import { threadHeaders } from "./mime.ts";
import type { Draft, Language, Mailbox, MailClient } from "./types.ts";

const PREFIXES = { en: "FW:", fr: "TR:", de: "WG:", es: "RV:", it: "I:", pt: "ENC:", nl: "FW:" };
const BANNERS = {
  en: "Original Message",
  fr: "Message d'origine",
  de: "Ursprüngliche Nachricht",
  es: "Mensaje original",
  it: "Messaggio originale",
  pt: "Mensagem original",
  nl: "Oorspronkelijk bericht",
};
const CLASSIC_SENT: Partial<Record<Language, string>> = { es: "Enviado el", pt: "Enviada em" };
const STYLE: TextStyle = {
  target: (href) => `<${href}>`,
  picture: (alt, source) => alt || source ? `[${alt || source}]` : "",
};

function fields({ original, lang }: Draft, show: (mailbox: Mailbox) => string, sent = NAMES[lang].sent): Field[] {
  const names = NAMES[lang], { date } = original;
  return filled([
    [names.from, show(original.from)],
    [sent, `${localDate(date, lang, { dateStyle: "full" })} ${localDate(date, lang, { timeStyle: "short" })}`],
    [names.to, original.to.map(show).join("; ")],
    [names.cc, original.cc.map(show).join("; ")],
    [names.subject, original.subject],
  ]).map(([name, value]) => [lang === "fr" ? `${name}\u00a0:` : `${name}:`, value]);
}

function asText(all: Field[]): string {
  return all.map((field) => field.join(" ")).join("\n");
}

function asHtml(all: Field[], write: (value: string) => string): string {
  return all.map(([name, value]) => `<b>${name.replace("\u00a0", "&nbsp;")}</b> ${write(value)}`).join("<br>\n");
}

function webMailbox({ name, address }: Mailbox): string {
  return `${name || address} <${address}>`;
}

export const outlook: MailClient = {
  prefix: (lang) => lang === "en" ? "Fw:" : PREFIXES[lang],
  headers: threadHeaders,
  text: (draft) =>
    `${draft.note}\n\n${"_".repeat(32)}\n${asText(fields(draft, webMailbox))}\n\n${bodyAsText(draft.original, STYLE)}`,
  html(draft) {
    const { html, text } = draft.original;
    const body = html ?? `<div class="BodyFragment"><font size="2"><span style="font-size:11pt;">
<div class="PlainText">${withBreaks(linked(text))}</div></span></font></div>`;
    return `<html><head><meta http-equiv="Content-Type" content="text/html; charset=utf-8">
<style type="text/css" style="display:none;"> P {margin-top:0;margin-bottom:0;} </style></head><body dir="ltr">
<div class="elementToProof" style="font-family: Aptos, Calibri, sans-serif; font-size: 12pt; color: rgb(0, 0, 0);">
${withBreaks(linked(draft.note))}</div>
<div id="appendonsend"></div>
<hr style="display:inline-block;width:98%" tabindex="-1">
<div id="divRplyFwdMsg" dir="ltr"><font face="Calibri, sans-serif" style="font-size:11pt" color="#000000">${
      asHtml(fields(draft, webMailbox), escape)
    }</font>
<div>&nbsp;</div>
</div>
<div>${body}</div>
</body></html>`;
  },
};

/** Versions up to 2013 write the sender as `Name [mailto:address]`. */
function classicFields(draft: Draft, { hasResidue }: { hasResidue: boolean }): Field[] {
  const { from, digest } = draft.original, isOld = digest[4] % 4 === 0;
  return fields(draft, (mailbox) => {
    const { name, address } = mailbox, shown = hasResidue ? `${address}<mailto:${address}>` : address;
    if (mailbox !== from) return name ? `${name} <${shown}>` : shown;
    return isOld ? `${name || address} [mailto:${address}]` : `${name || address} <${shown}>`;
  }, CLASSIC_SENT[draft.lang]);
}

function paragraphs(text: string): string {
  return text.split("\n").map((line) => `<p class=MsoNormal>${linked(line)}<o:p>${line ? "" : "&nbsp;"}</o:p></p>`)
    .join("\n");
}

export const outlookClassic: MailClient = {
  prefix: (lang) => PREFIXES[lang],
  headers: (id) => [...threadHeaders(id), "X-Mailer: Microsoft Outlook 16.0"],
  text(draft) {
    // The rule above an HTML original is a border, which leaves nothing in the text.
    const hasResidue = draft.original.html !== null, banner = hasResidue ? "" : `-----${BANNERS[draft.lang]}-----\n`;
    const text = `${draft.note}\n\n${banner}${asText(classicFields(draft, { hasResidue }))}\n\n${
      bodyAsText(draft.original, STYLE)
    }`;
    // Sent by SMTP it is wrapped, and through Exchange it is not.
    return draft.original.digest[5] % 2 ? wrap(text, 76) : text;
  },
  html: (draft) =>
    `<html xmlns:o="urn:schemas-microsoft-com:office:office" xmlns="http://www.w3.org/TR/REC-html40"><head>
<meta name=Generator content="Microsoft Word 15 (filtered medium)">
<style><!-- p.MsoNormal {margin:0cm; font-size:11.0pt; font-family:"Calibri",sans-serif;} --></style></head>
<body lang=${draft.lang.toUpperCase()} link="#0563C1" vlink="#954F72"><div class=WordSection1>
${paragraphs(`${draft.note}\n`)}
<div><div style='border:none;border-top:solid #E1E1E1 1.0pt;padding:3.0pt 0cm 0cm 0cm'><p class=MsoNormal>${
      asHtml(classicFields(draft, { hasResidue: false }), linked)
    }<o:p></o:p></p></div></div>
${paragraphs("")}
${draft.original.html ?? paragraphs(draft.original.text)}
</div></body></html>`,
};
