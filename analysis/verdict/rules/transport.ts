/** What the headers tell of the way that the message was made and carried. */
import type { Rule } from "../rule.ts";

export const TRANSPORT: Rule[] = [
  {
    id: "provider_phishing_verdict",
    label: {
      en: "The recipient's provider judged it phishing or malware",
      fr: "Le fournisseur du destinataire l'a jugé hameçonnage ou malveillant",
    },
    description: {
      en:
        "The receiver's own filter recorded phishing, malware or impersonation. Spares bulk mail, first contacts and headers from the sender's side.",
      fr:
        "Le filtre du serveur de réception a consigné hameçonnage, logiciel malveillant ou usurpation. Épargne les envois en nombre, les premiers contacts et les en-têtes de l'expéditeur.",
    },
    attack: ["T1566"],
    cases: [{ weight: "strong", needs: ["provider_says_phishing"] }],
  },
  {
    id: "provider_spam_verdict",
    label: { en: "The recipient's provider judged it spam", fr: "Le fournisseur du destinataire l'a jugé indésirable" },
    description: {
      en: "The receiver's own filter recorded spam. Spares headers from the sender's side.",
      fr: "Le filtre du serveur de réception a consigné un indésirable. Épargne les en-têtes de l'expéditeur.",
    },
    attack: ["T1566"],
    cases: [{ weight: "weak", needs: ["provider_says_spam"] }],
  },
  {
    id: "mime_ambiguous",
    label: { en: "The message can be read in two ways", fr: "Le message peut se lire de deux façons" },
    description: {
      en:
        "A type, encoding or subject is stated twice with different values, so that a filter and a client may disagree. Spares identical copies.",
      fr:
        "Un type, un encodage ou un objet est donné deux fois avec des valeurs différentes : filtre et client peuvent diverger. Épargne les copies identiques.",
    },
    attack: ["T1027"],
    cases: [{ weight: "notable", needs: ["structure_ambiguous"] }],
  },
  {
    id: "date_anomaly",
    label: { en: "The dates do not add up", fr: "Les dates sont incohérentes" },
    description: {
      en:
        "Date is over a day after receipt, or the receiver's hops go back over an hour. Spares clock drift, time-zone slips and delays.",
      fr:
        "Date dépasse la réception de plus d'un jour, ou les relais du destinataire reculent de plus d'une heure. Épargne les dérives d'horloge, les erreurs de fuseau et les retards.",
    },
    attack: ["T1036"],
    cases: [{ weight: "weak", needs: ["dates_disordered"] }],
  },
  {
    id: "sender_script_host",
    label: { en: "A lure was sent by a web script", fr: "Un leurre a été envoyé par un script web" },
    description: {
      en: "A lure bears the headers of a web server's script and is not authenticated. Spares shops and contact forms.",
      fr:
        "Un leurre porte les en-têtes d'un script de serveur web et n'est pas authentifié. Épargne les boutiques et les formulaires de contact.",
    },
    attack: ["T1584.004"],
    cases: [{ weight: "weak", needs: ["sent_by_script", "lure"] }],
  },
];
