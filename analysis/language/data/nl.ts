import type { Language } from "./language.ts";

export const NL: Language = {
  roles: `
    administratie, beheer, beheerder, beveiliging, boekhouding, documenten, facturatie, ict, kantoor, klantenservice
    meldingen, personeelszaken, postvak, salarisadministratie, systeembeheer
  `,
  titles: "bestuurder, burgemeester, directie, voorzitter",
  fillers: "afdeling, bv, het, klanten, mijn, nederland, nv, uw, van",
  baits: `
    betaling, betalen, beveiligd, beveiliging, bevestig, controle, documenten, factuur, facturen, inloggen
    klantportaal, melding, portaal, teruggave, toegang, veilig, verificatie, verlenging
  `,
  footer: "afmelden, uitschrijven, voorwaarden, webversie, bekijk online",
  reply: "antw",
  forward: "doorst",
  author: "van",
  date: "verzonden, datum",
  to: "aan",
  cc: "kopie",
  replyTo: "antwoord aan, antwoord-naar",
  subject: "onderwerp",
  otherHeaders: "urgentie, bijlagen, organisatie",
  banner: "doorgestuurd bericht",
  onBehalf: "namens",
  months: "jan, feb, maa, apr, mei, jun, jul, aug, sep, okt, nov, dec",
  wrote: "schreef, geschreven",
  password: "wachtwoord",
  file: "bijlage, bestand",
  is: "is",
};
