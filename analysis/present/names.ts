/** The words for ids that the report, the exports and the terminal all show. */
import type { Localized } from "../../lang.ts";
import type { Category, IndicatorType } from "../vocabulary.ts";

export const CATEGORY_NAMES: Record<Category, Localized> = {
  none: { en: "No category", fr: "Sans catégorie" },
  credential_phishing: { en: "Credential phishing", fr: "Vol d'identifiants" },
  payment_fraud: { en: "Payment fraud", fr: "Fraude au paiement" },
  callback: { en: "Callback scam", fr: "Arnaque au rappel téléphonique" },
  malware: { en: "Malware", fr: "Logiciel malveillant" },
  extortion: { en: "Extortion", fr: "Extorsion" },
  scam: { en: "Scam", fr: "Escroquerie" },
  impersonation: { en: "Impersonation", fr: "Usurpation d'identité" },
  suspicious: { en: "Suspicious message", fr: "Message suspect" },
  simulation: { en: "Phishing exercise", fr: "Exercice d'hameçonnage" },
};

export const INDICATOR_NAMES: Record<IndicatorType, Localized> = {
  url: { en: "Link", fr: "Lien" },
  domain: { en: "Domain", fr: "Domaine" },
  email: { en: "Address", fr: "Adresse" },
  ip: { en: "Server", fr: "Serveur" },
  sha256: { en: "File", fr: "Fichier" },
  phone: { en: "Phone number", fr: "Numéro de téléphone" },
  iban: { en: "Bank account", fr: "Compte bancaire" },
  wallet: { en: "Wallet", fr: "Portefeuille" },
};
