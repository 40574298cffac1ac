/** What the headers tell of the way that the message was made and carried. */
import { rule } from "../rule.ts";

const HOUR_MS = 3_600_000;

export const TRANSPORT_RULES = [
  rule({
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
    weights: ["strong"],
    attack: ["T1566"],
    detect: ({ auth: { providerVerdict } }) => [providerVerdict?.kind === "phishing" && providerVerdict.evidence],
  }),
  rule({
    id: "provider_spam_verdict",
    label: { en: "The recipient's provider judged it spam", fr: "Le fournisseur du destinataire l'a jugé indésirable" },
    description: {
      en: "The receiver's own filter recorded spam. Spares headers from the sender's side.",
      fr: "Le filtre du serveur de réception a consigné un indésirable. Épargne les en-têtes de l'expéditeur.",
    },
    weights: ["weak"],
    attack: ["T1566"],
    detect: ({ auth: { providerVerdict } }) => [providerVerdict?.kind === "spam" && providerVerdict.evidence],
  }),
  rule({
    id: "mime_ambiguous",
    label: { en: "The message can be read in two ways", fr: "Le message peut se lire de deux façons" },
    description: {
      en:
        "A type, encoding or subject is stated twice with different values, so that a filter and a client may disagree. Spares identical copies.",
      fr:
        "Un type, un encodage ou un objet est donné deux fois avec des valeurs différentes : filtre et client peuvent diverger. Épargne les copies identiques.",
    },
    weights: ["notable"],
    attack: ["T1027"],
    detect: ({ message }) => message.conflictingHeaders.map((key) => `${key} × 2`),
  }),
  rule({
    id: "date_anomaly",
    label: { en: "The dates do not add up", fr: "Les dates sont incohérentes" },
    description: {
      en:
        "Date is over a day after receipt, or the receiver's hops go back over an hour. Spares clock drift, time-zone slips and delays.",
      fr:
        "Date dépasse la réception de plus d'un jour, ou les relais du destinataire reculent de plus d'une heure. Épargne les dérives d'horloge, les erreurs de fuseau et les retards.",
    },
    weights: ["weak"],
    attack: ["T1036"],
    detect({ message: { date }, route: { receivedAt, receiving } }) {
      const order = (later: Date, earlier: Date) => `${later.toISOString()} > ${earlier.toISOString()}`;
      const stamps = receiving.flatMap((line) => line.date ?? []);
      return [
        date && receivedAt && +date - +receivedAt > 24 * HOUR_MS && `Date ${order(date, receivedAt)}`,
        ...stamps.slice(1).map((older, index) => {
          const backMs = +older - +stamps[index];
          // A step of whole half hours is a wrong time zone.
          const isZoneSlip = backMs < 15 * HOUR_MS &&
            Math.abs(backMs - Math.round(backMs / HOUR_MS * 2) * HOUR_MS / 2) < 120_000;
          return backMs > HOUR_MS && !isZoneSlip && `Received ${order(older, stamps[index])}`;
        }),
      ];
    },
  }),
  rule({
    id: "sender_script_host",
    label: { en: "A lure was sent by a web script", fr: "Un leurre a été envoyé par un script web" },
    description: {
      en: "A lure bears the headers of a web server's script and is not authenticated. Spares shops and contact forms.",
      fr:
        "Un leurre porte les en-têtes d'un script de serveur web et n'est pas authentifié. Épargne les boutiques et les formulaires de contact.",
    },
    weights: ["weak"],
    attack: ["T1584.004"],
    detect: ({ message: { headers }, auth, hasLure }) =>
      hasLure && !auth.authenticated
        ? ["x-php-originating-script", "x-php-script"].flatMap((key) => headers.all(key)).map(({ name, value }) =>
          `${name}: ${value}`
        )
        : [],
  }),
];
