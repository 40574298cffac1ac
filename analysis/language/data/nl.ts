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
  headers: "verzonden, datum, aan, onderwerp",
  wrote: "schreef, geschreven",
  password: "wachtwoord",
  file: "bijlage, bestand",
  is: "is",
};
