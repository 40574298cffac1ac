// @ts-check
/** What a message is taken for, what it asks, and what to block. */
import { h } from "../dom.js";
import { t } from "../i18n.js";
import { badge, copyButton } from "../widgets.js";
import { aside, mono } from "./analyse_parts.js";

/** @type {Record<import("../../analysis/vocabulary.ts").Category, [string, string]>} */
const CATEGORIES = {
  none: ["No category", "Sans catégorie"],
  credential_phishing: ["Credential phishing", "Vol d’identifiants"],
  payment_fraud: ["Payment fraud", "Fraude au paiement"],
  callback: ["Callback scam", "Arnaque au rappel téléphonique"],
  malware: ["Malware", "Logiciel malveillant"],
  extortion: ["Extortion", "Extorsion"],
  scam: ["Scam", "Escroquerie"],
  impersonation: ["Impersonation", "Usurpation d’identité"],
  suspicious: ["Suspicious message", "Message suspect"],
  simulation: ["Phishing exercise", "Exercice d’hameçonnage"],
};

/** @type {Record<import("../../analysis/vocabulary.ts").Intent, [string, string]>} */
const INTENTS = {
  credentials: ["Sign in or verify", "Se connecter ou vérifier"],
  shared_document: ["Open a shared document", "Ouvrir un document partagé"],
  payment_change: ["New bank details", "Nouvelles coordonnées bancaires"],
  payment_request: ["Make a payment", "Faire un paiement"],
  gift_card: ["Buy gift cards", "Acheter des cartes cadeaux"],
  secrecy: ["Keep it secret", "Garder le secret"],
  availability: ["Do a favour", "Rendre un service"],
  callback: ["Call about a charge", "Appeler au sujet d’un débit"],
  tech_support: ["Infected device", "Appareil infecté"],
  fee: ["Pay a fee", "Payer des frais"],
  refund: ["Claim a refund", "Réclamer un remboursement"],
  extortion: ["Pay a ransom", "Payer une rançon"],
  advance_fee: ["Fortune on offer", "Fortune promise"],
  prize: ["Claim a prize", "Réclamer un gain"],
  job_offer: ["Job offer", "Offre d’emploi"],
  investment: ["Investment offer", "Offre de placement"],
  data_request: ["Send confidential data", "Envoyer des données confidentielles"],
  workplace_notice: ["Staff notice", "Avis au personnel"],
  legal_threat: ["Legal threat", "Menace de poursuites"],
  run_command: ["Run a command", "Lancer une commande"],
  scan_code: ["Scan a code", "Scanner un code"],
  device_code: ["Enter a sign-in code", "Saisir un code de connexion"],
  wallet_phrase: ["Give access to a wallet", "Donner accès à un portefeuille"],
};

/** @type {Record<import("../../analysis/vocabulary.ts").TextSource, [string, string]>} */
const SOURCES = {
  subject: ["In the subject", "Dans l’objet"],
  body: ["In the body", "Dans le corps"],
  quoted: ["In quoted text", "Dans le texte cité"],
  attachment: ["In an attachment", "Dans une pièce jointe"],
};

/** @type {Record<import("../../analysis/vocabulary.ts").IndicatorType, [string, string]>} */
const INDICATOR_TYPES = {
  url: ["URL", "URL"],
  domain: ["Domain", "Domaine"],
  email: ["Email address", "Adresse e-mail"],
  ip: ["IP address", "Adresse IP"],
  sha256: ["SHA-256", "SHA-256"],
  phone: ["Phone number", "Numéro de téléphone"],
  iban: ["IBAN", "IBAN"],
  wallet: ["Wallet", "Portefeuille"],
};

/** @param {import("../../analysis/schema.ts").Verdict} verdict */
export const gist = ({ category, level, summary }) =>
  h("p", { class: "gist" }, badge(t(...CATEGORIES[category]), level), " ", summary);

/** @param {import("../../analysis/schema.ts").ListedIntent} found */
export const intent = ({ intent, confidence, quote, source }) =>
  h(
    "div",
    { class: "intent" },
    h("strong", null, t(...INTENTS[intent])),
    " ",
    aside(`${t(...SOURCES[source])} · ${Math.round(confidence * 100)}${t("%", "\u00a0%")}`),
    mono(quote),
  );

/** @param {import("../../analysis/schema.ts").Indicator} indicator */
export const indicator = ({ type, defanged }) =>
  h(
    "div",
    { class: "observable indicator" },
    h("div", null, mono(defanged), aside(t(...INDICATOR_TYPES[type]))),
    copyButton(defanged),
  );
