// @ts-check
/** The words for the API's enumerations. Each table is typed by one, so a value without a label fails `deno check`. */
/** @import { Authentication, Hop, VerifiedCheck } from "../../analysis/contract.ts" */
/** @import * as Ids from "../../analysis/vocabulary.ts" */

/** @typedef {[en: string, fr: string]} Label */

/** @type {Record<Ids.Category, Label>} */
export const CATEGORIES = {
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

/** @type {Record<Ids.Intent, Label>} */
export const INTENTS = {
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

/** @type {Record<Ids.TextSource, Label>} */
export const TEXT_SOURCES = {
  subject: ["In the subject", "Dans l’objet"],
  body: ["In the body", "Dans le corps"],
  quoted: ["In quoted text", "Dans le texte cité"],
  attachment: ["In an attachment", "Dans une pièce jointe"],
};

/** @type {Record<Ids.IndicatorType, Label>} */
export const INDICATOR_TYPES = {
  url: ["URL", "URL"],
  domain: ["Domain", "Domaine"],
  email: ["Email address", "Adresse e-mail"],
  ip: ["IP address", "Adresse IP"],
  sha256: ["SHA-256", "SHA-256"],
  phone: ["Phone number", "Numéro de téléphone"],
  iban: ["IBAN", "IBAN"],
  wallet: ["Wallet", "Portefeuille"],
};

/** @type {Record<Authentication["identities"][number]["role"], Label>} */
export const ROLES = {
  from: ["Author", "Auteur"],
  sender: ["Sender", "Expéditeur"],
  reply_to: ["Reply address", "Adresse de réponse"],
  return_path: ["Bounce address", "Adresse de retour"],
  dkim: ["DKIM signer", "Signataire DKIM"],
  message_id: ["Message identifier", "Identifiant du message"],
};

/** @type {Record<Ids.LinkFlag, Label>} */
export const LINK_FLAGS = {
  deceptive: ["Misleading text", "Texte trompeur"],
  userinfo: ["Host hidden behind @", "Hôte masqué par @"],
  ip: ["IP address", "Adresse IP"],
  punycode: ["Punycode", "Punycode"],
  form: ["Form target", "Cible de formulaire"],
  shortener: ["Shortened", "Raccourci"],
  redirect: ["Redirect", "Redirection"],
  suspiciousTld: ["Often abused TLD", "Extension à risque"],
  port: ["Unusual port", "Port inhabituel"],
  http: ["Not encrypted", "Non chiffré"],
  tracking: ["Tracking", "Pistage"],
  external: ["Other domain", "Autre domaine"],
};

/** @type {Record<Exclude<Ids.Risk, "none">, Label>} */
export const RISKS = {
  info: ["Note", "À noter"],
  warning: ["Suspicious", "Suspect"],
  danger: ["Dangerous", "Dangereux"],
};

/** @type {Record<NonNullable<Hop["anomaly"]>, Label>} */
export const ANOMALIES = {
  clock: ["Clocks disagree", "Horloges décalées"],
  slow: ["Slow", "Lent"],
};

/** @type {Record<Ids.Basis, Label>} */
export const BASES = {
  operator: [
    "Established by this service, its lists or your policy",
    "Établi par ce service, ses listes ou votre politique",
  ],
  receiver: ["Recorded by the receiving server", "Consigné par le serveur de réception"],
  sender: ["Read in what the sender wrote", "Lu dans ce que l’expéditeur a écrit"],
};

/** @type {Record<Ids.Origin, Label>} */
export const ORIGINS = {
  attachment: ["Attached", "En pièce jointe"],
  inline: ["Forwarded as text", "Transféré dans le texte"],
  returned: ["Returned in a report", "Renvoyé dans un rapport"],
  mailbox: ["Later in the mailbox", "Plus loin dans la boîte aux lettres"],
};

/** @type {Record<VerifiedCheck["result"] | "hardfail" | "bestguesspass", Label>} */
export const CHECK_RESULTS = {
  pass: ["passed", "réussi"],
  fail: ["failed", "en échec"],
  hardfail: ["failed", "en échec"],
  softfail: ["failed softly", "en échec léger"],
  neutral: ["neutral", "neutre"],
  policy: ["refused by policy", "refusé par politique"],
  none: ["absent", "absent"],
  temperror: ["temporary error", "erreur temporaire"],
  permerror: ["permanent error", "erreur permanente"],
  bestguesspass: ["presumed to pass", "présumé réussi"],
};
