import { rule } from "../rule.ts";

export const CONTEXT_RULES = [
  rule({
    id: "content_not_inspected",
    label: { en: "Part of the message was not inspected", fr: "Une partie du message n'a pas été inspectée" },
    description: {
      en:
        "Content is encrypted, unreadable or past a limit, so a low score does not mean clean. Scores only for an excess that honest mail never has.",
      fr:
        "Un contenu est chiffré, illisible ou au-delà d'une limite : un score faible ne veut donc pas dire sain. Ne compte que pour un excès absent du courrier honnête.",
    },
    weights: ["context", "strong"],
    attack: ["T1027"],
    detect: ({ omissions }) =>
      omissions.list.map(({ what, excessive }) => ({ weight: excessive ? "strong" : "context", evidence: what })),
  }),
  rule({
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
    weights: ["context"],
    attack: [],
    detect: ({ auth }) => [
      !auth.recorded &&
      { en: "No trusted Authentication-Results header", fr: "Aucun en-tête Authentication-Results de confiance" },
    ],
  }),
];
