import type { Facts } from "../../facts.ts";
import { rule } from "../rule.ts";

/** Nobody that the receiver trusts saw the From domain authenticated. */
function isUnproven({ auth }: Facts): boolean {
  return auth.recorded && !auth.authenticated && !auth.earlierPass && !auth.internal;
}

function dmarcFailure(facts: Facts): string | null {
  const { dmarc } = facts.auth.summary;
  if (!isUnproven(facts) || dmarc.result !== "fail") return null;
  return `dmarc=fail header.from=${dmarc.header_from ?? facts.fromDomain}${dmarc.policy ? ` p=${dmarc.policy}` : ""}`;
}

export const AUTHENTICATION_RULES = [
  rule({
    id: "dmarc_fail_enforced",
    label: {
      en: "DMARC failed, and the sender's domain asks to refuse such mail",
      fr: "DMARC a échoué, et le domaine expéditeur demande de refuser un tel message",
    },
    description: {
      en:
        "The receiver recorded a DMARC failure under a quarantine or reject policy. Spares mail that a trusted relay saw pass.",
      fr:
        "Le serveur de réception a consigné un échec DMARC sous une politique quarantine ou reject. Épargne un message qu'un relais de confiance a vu réussir.",
    },
    weights: ["strong"],
    group: "authentication",
    attack: ["T1672"],
    detect: (facts) => [/^(quarantine|reject)$/.test(facts.auth.summary.dmarc.policy ?? "") && dmarcFailure(facts)],
  }),
  rule({
    id: "dmarc_fail",
    label: { en: "DMARC failed", fr: "DMARC a échoué" },
    description: {
      en:
        "The receiver recorded a DMARC failure under a policy that is none or unknown. A missing record or a DNS error is no failure.",
      fr:
        "Le serveur de réception a consigné un échec DMARC sous une politique none ou inconnue. Un enregistrement absent ou une erreur DNS n'est pas un échec.",
    },
    weights: ["notable"],
    group: "authentication",
    attack: ["T1672"],
    detect: (facts) => [dmarcFailure(facts)],
  }),
  rule({
    id: "spf_fail",
    label: { en: "The sending server is not authorised by SPF", fr: "Le serveur émetteur n'est pas autorisé par SPF" },
    description: {
      en:
        "SPF failed and nothing else proves the From domain. Spares forwarded mail and results about the greeting alone.",
      fr:
        "SPF a échoué et rien d'autre ne prouve le domaine From. Épargne les transferts et les résultats qui ne portent que sur le HELO.",
    },
    weights: ["notable", "weak"],
    group: "authentication",
    attack: ["T1672"],
    detect(facts) {
      const { result, domain } = facts.auth.summary.spf;
      if (!isUnproven(facts) || facts.auth.spfHeloOnly) return [];
      const evidence = `spf=${result} smtp.mailfrom=${domain ?? "?"}`;
      return [result === "fail" && evidence, result === "softfail" && { weight: "weak", evidence }];
    },
  }),
  rule({
    id: "dkim_fail",
    label: { en: "The DKIM signature is invalid", fr: "La signature DKIM est invalide" },
    description: {
      en: "A signature failed and none passed. Spares lists and gateways, which alter mail.",
      fr:
        "Une signature a échoué et aucune n'a réussi. Épargne les listes et les passerelles, qui modifient les messages.",
    },
    weights: ["weak"],
    group: "authentication",
    attack: ["T1672"],
    detect(facts) {
      const { result, domain } = facts.auth.summary.dkim;
      return [
        isUnproven(facts) && !facts.auth.dkimPassed && result === "fail" && `dkim=fail header.d=${domain ?? "?"}`,
      ];
    },
  }),
];
