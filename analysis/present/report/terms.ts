/** The report's words for the enumerations of an analysis. */
import type { Localized } from "../../../lang.ts";
import type { FindingKind, Intent, LinkFlag, Origin, TextSource } from "../../vocabulary.ts";

export const INTENT_NAMES: Record<Intent, Localized> = {
  credentials: { en: "Sign in or verify", fr: "Se connecter ou vérifier" },
  shared_document: { en: "Open a shared document", fr: "Ouvrir un document partagé" },
  payment_change: { en: "New bank details", fr: "Nouvelles coordonnées bancaires" },
  payment_request: { en: "Make a payment", fr: "Faire un paiement" },
  gift_card: { en: "Buy gift cards", fr: "Acheter des cartes cadeaux" },
  secrecy: { en: "Keep it secret", fr: "Garder le secret" },
  availability: { en: "Do a favour", fr: "Rendre un service" },
  callback: { en: "Call about a charge", fr: "Appeler au sujet d'un débit" },
  tech_support: { en: "Infected device", fr: "Appareil infecté" },
  fee: { en: "Pay a fee", fr: "Payer des frais" },
  refund: { en: "Claim a refund", fr: "Réclamer un remboursement" },
  extortion: { en: "Pay a ransom", fr: "Payer une rançon" },
  advance_fee: { en: "Fortune on offer", fr: "Fortune promise" },
  prize: { en: "Claim a prize", fr: "Réclamer un gain" },
  job_offer: { en: "Job offer", fr: "Offre d'emploi" },
  investment: { en: "Investment offer", fr: "Offre de placement" },
  data_request: { en: "Send confidential data", fr: "Envoyer des données confidentielles" },
  workplace_notice: { en: "Staff notice", fr: "Avis au personnel" },
  legal_threat: { en: "Legal threat", fr: "Menace de poursuites" },
  run_command: { en: "Run a command", fr: "Lancer une commande" },
  scan_code: { en: "Scan a code", fr: "Scanner un code" },
  device_code: { en: "Enter a sign-in code", fr: "Saisir un code de connexion" },
  wallet_phrase: { en: "Give access to a wallet", fr: "Donner accès à un portefeuille" },
};

export const SOURCE_NAMES: Record<TextSource, Localized> = {
  subject: { en: "Subject", fr: "Objet" },
  body: { en: "Body", fr: "Corps" },
  quoted: { en: "Quoted text", fr: "Texte cité" },
  attachment: { en: "Attachment", fr: "Pièce jointe" },
};

export const FLAG_NAMES: Record<LinkFlag, Localized> = {
  deceptive: { en: "Misleading text", fr: "Texte trompeur" },
  userinfo: { en: "Host hidden behind @", fr: "Hôte masqué par @" },
  ip: { en: "IP address", fr: "Adresse IP" },
  punycode: { en: "Punycode", fr: "Punycode" },
  form: { en: "Form target", fr: "Cible de formulaire" },
  shortener: { en: "Shortened", fr: "Raccourci" },
  redirect: { en: "Redirect", fr: "Redirection" },
  suspiciousTld: { en: "Often abused TLD", fr: "Extension à risque" },
  port: { en: "Unusual port", fr: "Port inhabituel" },
  http: { en: "Not encrypted", fr: "Non chiffré" },
  tracking: { en: "Tracking", fr: "Pistage" },
  external: { en: "Other domain", fr: "Autre domaine" },
};

export const FINDING_NAMES: Record<FindingKind, Localized> = {
  type_mismatch: { en: "Not the type it claims", fr: "Type autre qu'annoncé" },
  executable: { en: "Executable", fr: "Exécutable" },
  container: { en: "Container", fr: "Conteneur" },
  disguised_name: { en: "Disguised name", fr: "Nom déguisé" },
  encrypted: { en: "Encrypted", fr: "Chiffré" },
  name_collision: { en: "Name used twice", fr: "Nom en double" },
  credential_form: { en: "Sign-in form", fr: "Formulaire de connexion" },
  script: { en: "Script", fr: "Script" },
  redirect: { en: "Redirect", fr: "Redirection" },
  smuggling: { en: "File built by script", fr: "Fichier créé par script" },
  macro: { en: "Macro", fr: "Macro" },
  remote_object: { en: "Remote object", fr: "Objet distant" },
  dde: { en: "DDE command", fr: "Commande DDE" },
  embedded_object: { en: "Embedded object", fr: "Objet incorporé" },
  equation_object: { en: "Equation object", fr: "Objet Équation" },
  pdf_launch: { en: "Launches a program", fr: "Lance un programme" },
  pdf_script: { en: "Script in a PDF", fr: "Script dans un PDF" },
  pdf_auto_script: { en: "Script run on opening", fr: "Script lancé à l'ouverture" },
  pdf_single_page: { en: "One-page PDF", fr: "PDF d'une page" },
  shortcut_target: { en: "Shortcut target", fr: "Cible du raccourci" },
  qr_code: { en: "QR code", fr: "Code QR" },
};

export const ORIGIN_NAMES: Record<Origin, Localized> = {
  attachment: { en: "Attached", fr: "En pièce jointe" },
  inline: { en: "Forwarded as text", fr: "Transféré dans le texte" },
  returned: { en: "Returned in a report", fr: "Renvoyé dans un rapport" },
  mailbox: { en: "Later in the mailbox", fr: "Plus loin dans la boîte aux lettres" },
};

/** RFC 8601 §2.7. A receiver may record others. */
export const RESULT_NAMES: Record<string, Localized> = {
  pass: { en: "Pass", fr: "Réussite" },
  fail: { en: "Fail", fr: "Échec" },
  hardfail: { en: "Fail", fr: "Échec" },
  softfail: { en: "Soft fail", fr: "Échec léger" },
  neutral: { en: "Neutral", fr: "Neutre" },
  policy: { en: "Refused by policy", fr: "Refus par politique" },
  none: { en: "None", fr: "Aucun" },
  temperror: { en: "Temporary error", fr: "Erreur temporaire" },
  permerror: { en: "Permanent error", fr: "Erreur permanente" },
  bestguesspass: { en: "Presumed pass", fr: "Réussite présumée" },
};
