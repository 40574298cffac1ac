import type { Language } from "./language.ts";

export const DE: Language = {
  roles: `
    abrechnung, benachrichtigung, buchhaltung, dokumente, edv, konto, kundendienst, kundenservice, personalabteilung
    postfach, rechnungswesen, rechtsabteilung, sicherheit, systemadministrator, verwaltung
  `,
  titles: `
    burgermeister, geschaftsfuhrer, geschaftsfuhrerin, geschaftsfuhrung, geschaftsleitung, vorstand, vorsitzender
  `,
  fillers: "abteilung, ag, das, der, deutschland, die, dienst, gmbh, ihr, ihre, kunden, mein, meine, und, zentrale",
  baits: `
    abgleich, aktualisierung, anmeldung, bestatigung, bestaetigung, dokument, dokumente, erstattung, freigabe, konto
    kundenportal, kundenservice, legitimation, postfach, pruefung, rechnung, sicher, sicherheit, verifizierung
    zahlung, zugang
  `,
  footer: "abmelden, abbestellen, datenschutz, impressum, im browser, agb",
  reply: "aw",
  forward: "wg",
  author: "von",
  date: "gesendet, datum",
  to: "an",
  cc: "kopie, kopie (cc)",
  replyTo: "antwort an",
  subject: "betreff",
  otherHeaders: "priorität, wichtigkeit, anlagen",
  banner: "weitergeleitete nachricht, weitergeleiteten nachricht",
  onBehalf: "im auftrag von",
  months: "jan, feb, mar, apr, mai, jun, jul, aug, sep, okt, nov, dez",
  wrote: "schrieb",
  password: "passwort, kennwort",
  file: "anhang, datei, dokument",
  is: "ist, lautet",
};
