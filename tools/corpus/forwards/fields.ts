/** The quoted header lines: their names and their dates in each language. */
import type { Language, Mailbox } from "./types.ts";

export type Field = [name: string, value: string];

export const NAMES = {
  en: { from: "From", to: "To", cc: "Cc", subject: "Subject", date: "Date", sent: "Sent", replyTo: "Reply-To" },
  fr: { from: "De", to: "À", cc: "Cc", subject: "Objet", date: "Date", sent: "Envoyé", replyTo: "Répondre à" },
  de: { from: "Von", to: "An", cc: "Cc", subject: "Betreff", date: "Datum", sent: "Gesendet", replyTo: "Antwort an" },
  es: { from: "De", to: "Para", cc: "Cc", subject: "Asunto", date: "Fecha", sent: "Enviado", replyTo: "Responder a" },
  it: { from: "Da", to: "A", cc: "Cc", subject: "Oggetto", date: "Data", sent: "Inviato", replyTo: "Rispondi a" },
  pt: { from: "De", to: "Para", cc: "Cc", subject: "Assunto", date: "Data", sent: "Enviado", replyTo: "Responder a" },
  nl: {
    from: "Van",
    to: "Aan",
    cc: "CC",
    subject: "Onderwerp",
    date: "Datum",
    sent: "Verzonden",
    replyTo: "Antwoord aan",
  },
};

/** The word between a day and an hour. */
export const AT = { en: " at ", fr: " à ", de: " um ", es: " a las ", it: " alle ore ", pt: " às ", nl: " om " };

const formats = new Map<string, Intl.DateTimeFormat>();

export function localDate(date: Date, lang: Language, options: Intl.DateTimeFormatOptions): string {
  const key = lang + JSON.stringify(options);
  if (!formats.has(key)) formats.set(key, new Intl.DateTimeFormat(lang, { ...options, timeZone: "UTC" }));
  return formats.get(key)!.format(date);
}

export function plainMailbox({ name, address }: Mailbox): string {
  return name ? `${name} <${address}>` : address;
}

export function filled(fields: Field[]): Field[] {
  return fields.filter(([, value]) => value);
}
