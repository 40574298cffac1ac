import type { Localized } from "../../../lang.ts";
import type { ActionId, Category } from "../../vocabulary.ts";

export const ACTION_LABELS: Record<ActionId, Localized> = {
  block_indicators: { en: "Block these indicators", fr: "Bloquer ces indicateurs" },
  search_message_id: {
    en: "Search mailboxes for this Message-ID, and remove the copies",
    fr: "Rechercher ce Message-ID dans les boîtes aux lettres, et retirer les copies",
  },
  search_sender: {
    en: "Search mailboxes for other mail from this sender",
    fr: "Rechercher les autres messages de cet expéditeur dans les boîtes aux lettres",
  },
  search_subject: {
    en: "Search mailboxes for this subject, and check each match: genuine mail may share it",
    fr: "Rechercher cet objet dans les boîtes aux lettres, et examiner chaque résultat : il peut être légitime",
  },
  search_visits: {
    en: "Search the proxy and DNS logs for visits to these",
    fr: "Rechercher les visites correspondantes dans les journaux du proxy et du DNS",
  },
  reset_password: {
    en: "If the link was used or a password given, reset the password and revoke the account's sessions",
    fr: "Si le lien a été suivi ou un mot de passe saisi, le réinitialiser et révoquer les sessions du compte",
  },
  revoke_access: {
    en: "If a code was entered or access granted, revoke the account's tokens, devices and application consents",
    fr: "Si un code a été saisi ou un accès accordé, révoquer les jetons, appareils et autorisations du compte",
  },
  move_funds: {
    en: "If a wallet was connected or its recovery phrase given, move its funds to a new one",
    fr: "Si un portefeuille a été connecté ou sa phrase de récupération donnée, transférer ses fonds vers un nouveau",
  },
  isolate_machine: {
    en: "If the file was opened, a command run or remote access given, isolate the machine and examine it",
    fr: "Si le fichier a été ouvert, une commande lancée ou un accès à distance accordé, isoler le poste et l'examiner",
  },
  confirm_by_phone: {
    en: "Confirm the request on a phone number that you already know, never one from the message",
    fr: "Confirmer la demande à un numéro déjà connu, jamais à un numéro tiré du message",
  },
  recall_payment: {
    en: "If money was sent, ask the bank or the issuer at once to recall it",
    fr: "Si de l'argent a été envoyé, demander sans délai son rappel à la banque ou à l'émetteur",
  },
  cancel_card: {
    en: "If card details were given, have the card cancelled",
    fr: "Si des données de carte ont été communiquées, faire opposition",
  },
  do_not_call: {
    en: "Warn the recipients not to call these numbers",
    fr: "Avertir les destinataires de ne pas appeler ces numéros",
  },
  do_not_pay: {
    en: "Tell the recipient not to pay or answer, and to change any password that the message quotes",
    fr: "Dire au destinataire de ne pas payer ni répondre, et de changer tout mot de passe que le message cite",
  },
  do_not_reply: {
    en: "Tell the recipients not to answer, and ask whether any already has",
    fr: "Dire aux destinataires de ne pas répondre, et demander si l'un d'eux l'a déjà fait",
  },
  request_original: {
    en: "Ask for the original message as an attachment: this copy is incomplete",
    fr: "Demander le message d'origine en pièce jointe : cette copie est incomplète",
  },
  review_by_hand: {
    en: "Look at what the analysis could not read",
    fr: "Examiner ce que l'analyse n'a pas pu lire",
  },
  confirm_if_unexpected: {
    en: "Nothing calls for a block. If the message was unexpected, check with its sender by another channel",
    fr: "Rien ne justifie un blocage. Si le message est inattendu, vérifier auprès de l'expéditeur par un autre canal",
  },
  record_simulation: {
    en: "Record the report for the phishing exercise. Block and remove nothing",
    fr: "Consigner le signalement au titre de l'exercice d'hameçonnage. Ne rien bloquer ni retirer",
  },
};

export const THANKS: Localized = {
  en: "Thank you for reporting this message.",
  fr: "Merci d'avoir signalé ce message.",
};

export const FINDINGS = {
  simulation: { en: "It was a phishing exercise.", fr: "Il s'agissait d'un exercice d'hameçonnage." },
  low: {
    en: "Our checks found no clear sign of fraud, but they cannot rule it out.",
    fr: "Nos contrôles n'ont relevé aucun signe net de fraude, sans pouvoir l'exclure.",
  },
  doubtful: { en: "It looks suspicious.", fr: "Il paraît suspect." },
  hostile: { en: "It is very likely malicious.", fr: "Il est très probablement malveillant." },
} satisfies Record<string, Localized>;

const KEEP_AWAY: Localized = {
  en: "Do not answer it or use anything in it. If you already have, tell us at once.",
  fr: "N'y répondez pas et n'utilisez rien de son contenu. Si c'est déjà fait, prévenez-nous sans attendre.",
};

export const GUIDANCE: Record<Category, Localized> = {
  none: {
    en: "If you were not expecting it, check with the sender by another channel before you act on it.",
    fr: "Si vous ne l'attendiez pas, vérifiez auprès de l'expéditeur par un autre canal avant d'y donner suite.",
  },
  credential_phishing: {
    en: "Do not follow its instructions. If you entered a password or a code, change the password and tell us at once.",
    fr: "Ne suivez pas ses consignes. Si vous avez saisi un mot de passe ou un code, changez de mot de passe et " +
      "prévenez-nous sans attendre.",
  },
  payment_fraud: {
    en: "Do not pay or change any bank details. If money has been sent, tell us at once.",
    fr:
      "Ne payez rien et ne modifiez aucune coordonnée bancaire. Si de l'argent est parti, prévenez-nous sans attendre.",
  },
  callback: {
    en: "Do not call the number that it gives. If you already have, tell us at once.",
    fr: "N'appelez pas le numéro indiqué. Si c'est déjà fait, prévenez-nous sans attendre.",
  },
  malware: {
    en: "Do not open or run anything from it. If you already have, disconnect your computer and tell us at once.",
    fr: "N'ouvrez et ne lancez rien de son contenu. Si c'est déjà fait, déconnectez votre poste du réseau et " +
      "prévenez-nous sans attendre.",
  },
  extortion: {
    en: "Do not pay or answer. If it quotes a password that you use, change it.",
    fr: "Ne payez pas et ne répondez pas. S'il cite un mot de passe que vous utilisez, changez-le.",
  },
  scam: {
    en: "Do not answer, pay or give any details. If you already have, tell us at once.",
    fr: "Ne répondez pas, ne payez rien et ne communiquez rien. Si c'est déjà fait, prévenez-nous sans attendre.",
  },
  impersonation: KEEP_AWAY,
  suspicious: KEEP_AWAY,
  simulation: { en: "Reporting it was the right thing to do.", fr: "Le signaler était le bon réflexe." },
};

export const SEND_ORIGINAL: Localized = {
  en: "Please send us the original as an attachment, so that we can check all of it.",
  fr: "Merci de nous transmettre l'original en pièce jointe, pour que nous puissions le contrôler en entier.",
};
