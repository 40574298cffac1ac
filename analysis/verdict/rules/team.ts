/** The signals of a team's policy and block lists. */
import type { Rule } from "../rule.ts";

export const VIP_IMPERSONATION: Rule = {
  id: "policy_vip_impersonation",
  label: {
    en: "The sender uses the name of a protected person",
    fr: "L'expéditeur prend le nom d'une personne protégée",
  },
  description: {
    en:
      "The name of one of the policy's vips, in any order, case, accents or look-alike letters. Spares their own addresses, colleagues and vendors, and weighs less on a platform's notice that asks for nothing.",
    fr:
      "Le nom d'un des vips de la politique, quels que soient l'ordre, la casse, les accents ou les lettres semblables. Épargne leurs propres adresses, les collègues et les prestataires, et pèse moins pour l'avis d'une plateforme qui ne demande rien.",
  },
  group: "sender_name",
  category: "impersonation",
  attack: ["T1656"],
  cases: [
    { weight: "strong", needs: ["name_is_vip"], sparedBy: ["sender_platform"] },
    { weight: "strong", needs: ["name_is_vip", "request"] },
    { weight: "notable", needs: ["name_is_vip"] },
  ],
};

export const TEAM: Rule[] = [
  {
    id: "policy_blocked",
    label: { en: "The message holds something that is blocked", fr: "Le message contient un élément bloqué" },
    description: {
      en:
        "A sender, relay, link, address or file is in the policy's block section or on a block list, behind a gateway and in an archive or an attached message too. Spares the recipients' own addresses.",
      fr:
        "Un expéditeur, un relais, un lien, une adresse ou un fichier figure dans la section block de la politique ou sur une liste de blocage, même derrière une passerelle, dans une archive ou un message joint. Épargne les adresses des destinataires.",
    },
    attack: ["T1566"],
    cases: [{ weight: "decisive", needs: [["blocked", "attached_blocked"]] }],
  },
  {
    id: "policy_simulation",
    label: { en: "The message is a known phishing exercise", fr: "Le message est un exercice d'hameçonnage connu" },
    description: {
      en:
        "The receiver saw the DKIM domain or the address of one of the policy's simulations. The score stays, and nothing is offered for blocking. A header alone is no proof, and what is blocked is no exercise.",
      fr:
        "Le serveur de réception a vu le domaine DKIM ou l'adresse d'une des simulations de la politique. Le score reste, et rien n'est proposé au blocage. Un en-tête seul ne prouve rien, et ce qui est bloqué n'est pas un exercice.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["simulation"] }],
    sparedBy: ["blocked", "attached_blocked"],
  },
  {
    id: "policy_allowed",
    label: { en: "The policy allows this sender", fr: "La politique autorise cet expéditeur" },
    description: {
      en:
        "The sender is authenticated and in the policy's allow section, so wording, names and links give no points. Files, new bank details and what it forwards still do.",
      fr:
        "L'expéditeur est authentifié et figure dans la section allow de la politique : le texte, les noms et les liens ne comptent pas. Les fichiers, un changement de RIB et ce qu'il transfère comptent encore.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["sender_allowed"] }],
  },
  {
    id: "policy_rule_failed",
    label: {
      en: "A rule of the policy could not be applied",
      fr: "Une règle de la politique n'a pas pu être appliquée",
    },
    description: {
      en: "Its condition failed on this message, or cost too much. It gave no points, and the other rules ran.",
      fr:
        "Sa condition a échoué sur ce message, ou coûtait trop. Elle n'a rien donné, et les autres ont été appliquées.",
    },
    attack: [],
    cases: [{ weight: "context", needs: ["rule_failed"] }],
  },
];
