/** What the receiver's checks say of the From domain. */
import { FOREIGN_LINK } from "../../observe/mod.ts";
import { TALK } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const AUTHENTICATION: Rule[] = [
  {
    id: "own_domain_spoof",
    label: {
      en: "The message uses the recipient's own domain, and comes from outside",
      fr: "Le message utilise le domaine du destinataire, et vient de l'extérieur",
    },
    description: {
      en:
        "From is at the recipient's or a protected domain, and the receiver's checks failed, or nothing shows a colleague behind a request that leads outside. Spares internal mail and free mailboxes, and weighs less for one's own post back from a list.",
      fr:
        "From est au domaine du destinataire ou à un domaine protégé, et les contrôles ont échoué, ou rien ne montre un collègue derrière une demande qui mène dehors. Épargne le courrier interne et les boîtes gratuites, et pèse moins pour son propre envoi revenu d'une liste.",
    },
    group: "authentication",
    category: "impersonation",
    attack: ["T1672", "T1656"],
    cases: [
      { weight: "strong", needs: ["own_domain_forged"], sparedBy: ["relayed"] },
      {
        weight: "decisive",
        needs: ["own_domain_forged", "dmarc_failed_enforced", ["request", ...FOREIGN_LINK]],
        sparedBy: ["relayed"],
      },
      // Many receivers record nothing for mail that staff send from home.
      {
        weight: "strong",
        needs: ["own_domain_unproven", "request", ["reply_to_stranger", "reply_to_free_mailbox", ...FOREIGN_LINK]],
        sparedBy: TALK,
      },
    ],
  },
  {
    id: "dmarc_fail_enforced",
    label: {
      en: "DMARC failed, and the sender's domain asks to refuse such mail",
      fr: "DMARC a échoué, et le domaine expéditeur demande de refuser un tel message",
    },
    description: {
      en:
        "A DMARC failure under a quarantine or reject policy. Spares mail that a trusted relay saw pass, and weighs less after a list or a forward.",
      fr:
        "Un échec DMARC sous une politique quarantine ou reject. Épargne un message qu'un relais de confiance a vu réussir, et pèse moins après une liste ou un transfert.",
    },
    group: "authentication",
    category: "impersonation",
    attack: ["T1672"],
    cases: [{ weight: "strong", needs: ["dmarc_failed_enforced"] }],
    sparedBy: ["relayed"],
  },
  {
    id: "dmarc_fail",
    label: { en: "DMARC failed", fr: "DMARC a échoué" },
    description: {
      en:
        "A DMARC failure under a policy that is none or unknown; worse for a known brand's domain or with a request that leads elsewhere, and less after a relay. A missing record or a DNS error is no failure.",
      fr:
        "Un échec DMARC sous une politique none ou inconnue ; pire pour le domaine d'une marque connue ou avec une demande qui mène ailleurs, et moindre après un relais. Un enregistrement absent ou une erreur DNS n'est pas un échec.",
    },
    group: "authentication",
    category: "impersonation",
    attack: ["T1672"],
    cases: [
      { weight: "notable", needs: ["dmarc_failed"] },
      { weight: "strong", needs: ["dmarc_failed", "sender_forges_brand"] },
      {
        weight: "strong",
        needs: ["dmarc_failed", "request", [...FOREIGN_LINK, "reply_to_free_mailbox", "reply_to_stranger"]],
        sparedBy: TALK,
      },
    ],
    sparedBy: ["relayed"],
  },
  {
    id: "spf_fail",
    label: { en: "The sending server is not authorised by SPF", fr: "Le serveur émetteur n'est pas autorisé par SPF" },
    description: {
      en:
        "SPF failed and nothing else proves the From domain. Spares results about the greeting alone, and weighs less for forwarded mail.",
      fr:
        "SPF a échoué et rien d'autre ne prouve le domaine From. Épargne les résultats qui ne portent que sur le HELO, et pèse moins pour un transfert.",
    },
    group: "authentication",
    attack: ["T1672"],
    cases: [
      { weight: "notable", needs: ["spf_failed"], sparedBy: ["through_forwarder", "relayed"] },
      { weight: "weak", needs: ["spf_failed_softly"] },
    ],
  },
  {
    id: "dkim_fail",
    label: { en: "The DKIM signature is invalid", fr: "La signature DKIM est invalide" },
    description: {
      en: "A signature failed and none passed. Spares gateways, which alter mail.",
      fr: "Une signature a échoué et aucune n'a réussi. Épargne les passerelles, qui modifient les messages.",
    },
    group: "authentication",
    attack: ["T1672"],
    cases: [{ weight: "weak", needs: ["dkim_failed"] }],
  },
  {
    id: "sender_unauthenticated",
    label: { en: "Nothing proves the sender's domain", fr: "Rien ne prouve le domaine de l'expéditeur" },
    description: {
      en: "The receiver ran its checks and none passed for the From domain. Spares internal mail and bounces.",
      fr:
        "Le serveur de réception a fait ses contrôles et aucun n'a réussi pour le domaine From. Épargne le courrier interne et les rejets.",
    },
    group: "authentication",
    attack: ["T1672"],
    cases: [{ weight: "weak", needs: ["sender_unproven"] }],
  },
  {
    id: "verified_dmarc_conflict",
    label: {
      en: "DMARC fails today, though the receiver recorded a pass",
      fr: "DMARC échoue aujourd'hui, alors que le serveur de réception a consigné un succès",
    },
    description: {
      en:
        "With verify=true, our own check contradicts the recorded pass. It is weak, since keys rotate and exports alter mail.",
      fr:
        "Avec verify=true, notre contrôle contredit le succès consigné. C'est faible, car les clés changent et les exports modifient les messages.",
    },
    group: "authentication",
    attack: ["T1672"],
    cases: [{ weight: "weak", needs: ["dmarc_fails_today"] }],
  },
  {
    id: "auth_results_conflict",
    label: {
      en: "A forged header claims that authentication passed",
      fr: "Un en-tête contrefait prétend que l'authentification a réussi",
    },
    description: {
      en:
        "A header from the sender's side claims a pass in the receiver's name, while the receiver recorded a failure. Spares ARC copies, and weighs less after a relay.",
      fr:
        "Un en-tête venu de l'expéditeur annonce un succès au nom du serveur de réception, qui a consigné un échec. Épargne les copies ARC, et pèse moins après un relais.",
    },
    category: "impersonation",
    attack: ["T1672", "T1036"],
    cases: [{ weight: "strong", needs: ["results_counterfeit"] }],
    sparedBy: ["relayed"],
  },
];
