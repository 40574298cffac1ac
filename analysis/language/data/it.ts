import type { Language } from "./language.ts";

export const IT: Language = {
  roles: `
    amministratore, amministrazione, assistenza, avvisi, casella, contabilita, documenti, fatturazione, notifiche
    personale, posta, risorse, sicurezza, supporto, umane
  `,
  titles: "delegato, direttore, direttrice, direzione, sindaco, titolare",
  fillers: "banca, clienti, di, il, italia, reparto, servizi, servizio, spa, srl, ufficio",
  baits: `
    accesso, aggiornamento, assistenza, avviso, conferma, documenti, fattura, fatture, notifica, pagamenti, pagamento
    portale, pratiche, rimborsi, rimborso, rinnovo, sicurezza, sicuro, verifica
  `,
  footer: "disiscri, annulla iscrizione, annulla l'iscrizione, note legali, nel browser",
  reply: "r, rif",
  forward: "i",
  author: "da, mittente",
  date: "inviato, data",
  to: "a",
  cc: "cc",
  replyTo: "rispondi a, rispondi-a",
  subject: "oggetto, ogg",
  otherHeaders: "priorità, allegati, organizzazione",
  banner: "messaggio inoltrato",
  onBehalf: "per conto di",
  months: "gen, feb, mar, apr, mag, giu, lug, ago, set, ott, nov, dic",
  wrote: "ha scritto",
  password: "password",
  file: "allegat",
  is: "è",
};
