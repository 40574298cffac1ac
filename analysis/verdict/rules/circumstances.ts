/** Signals that explain a message. Only an excess and an attached message give points. */
import type { Rule } from "../rule.ts";

export const CIRCUMSTANCES: Rule[] = [
  {
    id: "content_not_inspected",
    label: { en: "Part of the message was not inspected", fr: "Une partie du message n'a pas été inspectée" },
    description: {
      en:
        "Content is encrypted, unreadable or past a limit, so a low score does not mean clean. Scores only for an excess that honest mail never has.",
      fr:
        "Un contenu est chiffré, illisible ou au-delà d'une limite : un score faible ne veut donc pas dire sain. Ne compte que pour un excès absent du courrier honnête.",
    },
    attack: ["T1027"],
    cases: [
      { weight: "context", needs: ["content_left_out"] },
      { weight: "strong", needs: ["content_padded", "content_left_out"] },
    ],
  },
  {
    id: "language_not_read",
    label: { en: "The text is in a language that is not read", fr: "Le texte est dans une langue qui n'est pas lue" },
    description: {
      en:
        "Most of the text is not English, French, German, Spanish, Italian, Portuguese or Dutch, so what it asks is unknown.",
      fr:
        "L'essentiel du texte n'est ni en anglais, français, allemand, espagnol, italien, portugais ou néerlandais : ce qu'il demande est inconnu.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["text_in_other_language"] }],
  },
  {
    id: "auth_not_available",
    label: {
      en: "The sender's authentication was not checked",
      fr: "L'authentification de l'expéditeur n'a pas été contrôlée",
    },
    description: {
      en: "No trusted receiver recorded SPF, DKIM or DMARC, as in sent items, drafts and exports.",
      fr:
        "Aucun serveur de confiance n'a consigné SPF, DKIM ou DMARC, comme dans les éléments envoyés, brouillons et exports.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["results_absent"] }],
  },
  {
    id: "attached_message",
    label: { en: "An attached message was analysed too", fr: "Un message joint a aussi été analysé" },
    description: {
      en:
        "The usual shape of a user's report: the outer headers describe the reporter. Its points are whatever lifts the score to that of the worst attached message.",
      fr:
        "La forme habituelle d'un signalement : les en-têtes extérieurs décrivent celui qui signale. Ses points sont ceux qui portent le score à celui du pire message joint.",
    },
    attack: ["T1566.001"],
    cases: [{ weight: "context", needs: ["message_attached"] }],
  },
  {
    id: "inline_forward",
    label: {
      en: "The original was forwarded as text: ask for it as an attachment",
      fr: "L'original a été transféré en texte : demandez-le en pièce jointe",
    },
    description: {
      en:
        "It is rebuilt from the quoted lines. Its authentication and route are lost, which neither accuses nor excuses it.",
      fr:
        "Il est reconstitué d'après les lignes citées. Son authentification et son acheminement sont perdus, ce qui ne l'accuse ni ne l'excuse.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["forwarded_inline"] }],
  },
  {
    id: "mailing_list",
    label: { en: "The message came through a mailing list", fr: "Le message est passé par une liste de diffusion" },
    description: {
      en: "A list explains a broken signature and another Reply-To.",
      fr: "Une liste explique une signature cassée et un autre Reply-To.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["through_list"] }],
  },
  {
    id: "forwarded",
    label: { en: "The message was forwarded by a server", fr: "Le message a été retransmis par un serveur" },
    description: {
      en:
        "A forward explains a failed or unaligned SPF check. When a trusted relay saw the sender pass, that result is used.",
      fr:
        "Un transfert explique un SPF en échec ou non aligné. Quand un relais de confiance a vu l'expéditeur réussir, ce résultat est retenu.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["through_forwarder"] }],
  },
  {
    id: "links_rewritten",
    label: { en: "A security gateway rewrote links", fr: "Une passerelle de sécurité a réécrit des liens" },
    description: {
      en: "Links are judged by their destination where it can be read. A wrapper is no proof of safety.",
      fr: "Les liens sont jugés sur leur destination quand elle est lisible. Une réécriture ne prouve pas l'innocuité.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["through_gateway"] }],
  },
  {
    id: "phishing_simulation",
    label: {
      en: "The message says that it is a phishing exercise",
      fr: "Le message se présente comme un exercice d'hameçonnage",
    },
    description: {
      en: "It bears the header of a training platform. Anyone can write that header, so it never lowers the score.",
      fr:
        "Il porte l'en-tête d'une plateforme de sensibilisation. N'importe qui peut l'écrire : il ne baisse donc jamais le score.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["says_simulation"] }],
  },
  {
    id: "return_path_differs",
    label: { en: "Bounces go to another domain", fr: "Les rejets partent vers un autre domaine" },
    description: {
      en: "Return-Path is outside the From domain, as is normal for bulk senders.",
      fr: "Return-Path est hors du domaine From, ce qui est normal pour un envoi en nombre.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["bounces_elsewhere"] }],
  },
];
