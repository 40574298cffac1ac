/** One sentence: who claims what, and why it is doubted. */
import type { Lang, Localized } from "../../lang.ts";
import { defangText, truncate } from "../common/mod.ts";
import type { ObservationId } from "../observe/mod.ts";
import type { AttachedMessage } from "../schema.ts";
import type { Origin } from "../vocabulary.ts";
import type { Fired } from "./score.ts";

const MAX_SENDER_LENGTH = 120;
const MAX_REASONS = 2;

const CLAIMS: Partial<Record<ObservationId, Localized>> = {
  asks_credentials: {
    en: "asks the reader to sign in or mend an account",
    fr: "demande de se connecter ou de régulariser un compte",
  },
  asks_shared_document: {
    en: "announces a document or message online",
    fr: "annonce un document ou un message en ligne",
  },
  asks_fee: { en: "asks for a fee", fr: "réclame des frais" },
  asks_refund: { en: "offers a refund", fr: "propose un remboursement" },
  asks_workplace_notice: { en: "announces a staff notice", fr: "annonce un avis au personnel" },
  asks_legal_threat: { en: "threatens legal action", fr: "menace de poursuites" },
  asks_scan_code: { en: "asks the reader to scan a code", fr: "demande de scanner un code" },
  asks_payment_change: { en: "gives new bank details", fr: "donne de nouvelles coordonnées bancaires" },
  asks_payment_request: { en: "asks for a payment", fr: "demande un paiement" },
  asks_gift_card: { en: "asks for gift cards", fr: "demande des cartes cadeaux" },
  asks_data_request: { en: "asks for confidential data", fr: "demande des données confidentielles" },
  asks_secrecy: { en: "asks for secrecy", fr: "demande le secret" },
  asks_availability: { en: "asks for a favour", fr: "demande un service" },
  asks_callback: { en: "announces a charge and a number to call", fr: "annonce un débit et un numéro à appeler" },
  asks_tech_support: { en: "says that a device is infected", fr: "dit qu'un appareil est infecté" },
  asks_extortion: { en: "demands a ransom", fr: "exige une rançon" },
  asks_advance_fee: { en: "offers a fortune or a gift", fr: "propose une fortune ou un don" },
  asks_prize: { en: "announces a prize", fr: "annonce un gain" },
  asks_job_offer: { en: "offers easy work", fr: "propose un travail facile" },
  asks_investment: { en: "promises sure returns", fr: "promet des gains assurés" },
  asks_run_command: { en: "tells the reader to run a command", fr: "demande de lancer une commande" },
  asks_device_code: { en: "asks the reader to enter a sign-in code", fr: "demande de saisir un code de connexion" },
  asks_wallet_phrase: { en: "asks for access to a wallet", fr: "demande l'accès à un portefeuille" },
};

interface Gist {
  sender: string;
  isLow: boolean;
  isSimulation: boolean;
  /** The signals that have points, heaviest first. */
  scoring: readonly Fired[];
  isPartlyUnread: boolean;
  hasBody: boolean;
}

function reasonsOf(scoring: readonly Fired[], lang: Lang): string {
  // The claim has told what is asked already, so the other signals say more.
  const others = scoring.filter(({ rule }) => rule.group !== "lure");
  const chosen = [...others, ...scoring.filter((fired) => !others.includes(fired))].slice(0, MAX_REASONS);
  const labels = chosen.map(({ rule }) =>
    rule.label[lang].replace(/^\p{Lu}(?!\p{Lu})/u, (first) => first.toLowerCase())
  );
  // A team's own label may name a domain.
  return defangText(labels.join(lang === "en" ? "; " : " ; "));
}

export function summarizeVerdict(
  { sender, isLow, isSimulation, scoring, isPartlyUnread, hasBody }: Gist,
  lang: Lang,
): string {
  const who = defangText(truncate(sender, MAX_SENDER_LENGTH)) ||
    { en: "an unnamed sender", fr: "un expéditeur sans nom" }[lang];
  const bare = hasBody
    ? ""
    : { en: ", which has headers and no body,", fr: ", qui a des en-têtes et pas de corps," }[lang];
  const message = { en: `The message from ${who}`, fr: `Le message de ${who}` }[lang] + bare;
  if (isSimulation) {
    return {
      en: `${message} is a phishing exercise that the policy knows.`,
      fr: `${message} est un exercice d'hameçonnage connu de la politique.`,
    }[lang];
  }
  if (isLow) {
    const unread = isPartlyUnread && hasBody
      ? { en: ", though part of it was not read", fr: ", mais une partie n'a pas été lue" }[lang]
      : "";
    return {
      en: `${message} shows too little to doubt it${unread}.`,
      fr: `${message} montre trop peu pour être suspect${unread}.`,
    }[lang];
  }
  const claim = scoring.flatMap(({ grounds }) => grounds).map(({ id }) => CLAIMS[id]).find(Boolean)?.[lang];
  const reasons = reasonsOf(scoring, lang);
  return {
    en: `${message} ${claim ? `${claim}, and ` : ""}is doubted: ${reasons}.`,
    fr: `${message} ${claim ? `${claim}, et ` : ""}est suspect : ${reasons}.`,
  }[lang];
}

const PLACES: Record<Origin, Localized> = {
  attachment: { en: "In an attachment", fr: "En pièce jointe" },
  inline: { en: "In a forward", fr: "Dans un transfert" },
  returned: { en: "In a returned copy", fr: "Dans une copie retournée" },
  mailbox: { en: "Later in the mailbox", fr: "Plus loin dans la boîte" },
};

export function summarizeReported({ origin, verdict }: AttachedMessage, lang: Lang): string {
  return `${PLACES[origin][lang]}, ${verdict.summary.replace(/^./, (first) => first.toLowerCase())}`;
}
