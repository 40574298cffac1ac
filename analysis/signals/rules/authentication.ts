import { baseDomain } from "../../common/mod.ts";
import type { Context } from "../context/mod.ts";
import { rule } from "../rule.ts";

function dmarcFailure({ auth, delivery, fromDomain }: Context): string | null {
  const { dmarc } = auth.summary;
  if (!delivery.isUnproven || auth.compauth?.reason === "130") return null;
  if (dmarc.result === "fail") {
    return `dmarc=fail header.from=${dmarc.header_from ?? fromDomain}${dmarc.policy ? ` p=${dmarc.policy}` : ""}`;
  }
  return auth.compauth?.result === "fail" ? `compauth=fail reason=${auth.compauth.reason ?? "?"}` : null;
}

function isEnforced({ auth }: Context): boolean {
  return /^(?:quarantine|reject)$/.test(auth.summary.dmarc.policy ?? "") ||
    /^0[01]0$/.test(auth.compauth?.reason ?? "");
}

/** Relays break SPF and signatures by design. */
function isUnexplained({ delivery }: Context): boolean {
  return delivery.isUnproven && !delivery.isRelayed;
}

export const AUTHENTICATION_RULES = [
  rule({
    id: "own_domain_spoof",
    label: {
      en: "The message uses the recipient's own domain, and comes from outside",
      fr: "Le message utilise le domaine du destinataire, et vient de l'extérieur",
    },
    description: {
      en:
        "From is at the recipient's or a protected domain, and the receiver's checks failed. Spares internal mail, free mailboxes and one's own post back from a list.",
      fr:
        "From est au domaine du destinataire ou à un domaine protégé, et les contrôles ont échoué. Épargne le courrier interne, les boîtes gratuites et son propre envoi revenu d'une liste.",
    },
    weights: ["strong", "decisive"],
    group: "authentication",
    attack: ["T1672", "T1656"],
    detect(context) {
      const { auth, sender, delivery, fromDomain, hasLure } = context;
      const isOwn = delivery.ownDomains.includes(baseDomain(fromDomain ?? "")) ||
        /^(?:010|601)$/.test(auth.compauth?.reason ?? "");
      const failure = dmarcFailure(context) ?? (hasLure ? `spf=${auth.summary.spf.result}` : null);
      if (!isOwn || !sender.isSpoofed || !failure) return [];
      return [{ weight: isEnforced(context) ? "decisive" : "strong", evidence: `${fromDomain}: ${failure}` }];
    },
  }),
  rule({
    id: "dmarc_fail_enforced",
    label: {
      en: "DMARC failed, and the sender's domain asks to refuse such mail",
      fr: "DMARC a échoué, et le domaine expéditeur demande de refuser un tel message",
    },
    description: {
      en:
        "A DMARC failure under a quarantine or reject policy. Spares mail that a trusted relay saw pass, and lists and forwards that the receiver authenticated.",
      fr:
        "Un échec DMARC sous une politique quarantine ou reject. Épargne un message qu'un relais de confiance a vu réussir, et les listes et transferts authentifiés.",
    },
    weights: ["strong"],
    group: "authentication",
    attack: ["T1672"],
    detect: (context) => [isEnforced(context) && isUnexplained(context) && dmarcFailure(context)],
  }),
  rule({
    id: "dmarc_fail",
    label: { en: "DMARC failed", fr: "DMARC a échoué" },
    description: {
      en:
        "A DMARC failure under a policy that is none or unknown, or after a relay; worse for a known brand's domain. A missing record or a DNS error is no failure.",
      fr:
        "Un échec DMARC sous une politique none ou inconnue, ou après un relais ; pire pour le domaine d'une marque connue. Un enregistrement absent ou une erreur DNS n'est pas un échec.",
    },
    weights: ["notable", "weak", "strong"],
    group: "authentication",
    attack: ["T1672"],
    detect(context) {
      const evidence = dmarcFailure(context);
      if (!evidence) return [];
      const { delivery, sender, hasLure } = context;
      if (delivery.isRelayed && !hasLure) return [{ weight: "weak", evidence }];
      return [{ weight: sender.isSpoofed && sender.usesBrandDomain ? "strong" : "notable", evidence }];
    },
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
    detect(context) {
      const { auth, delivery } = context, { result, domain } = auth.summary.spf;
      if (!isUnexplained(context) || auth.spfHeloOnly || auth.gateway || delivery.forwardedBy) return [];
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
    detect(context) {
      const { dkimPassed, gateway, summary: { dkim } } = context.auth;
      const hasFailed = dkim.result === "fail" && !dkimPassed && !gateway;
      return [isUnexplained(context) && hasFailed && `dkim=fail header.d=${dkim.domain ?? "?"}`];
    },
  }),
  rule({
    id: "sender_unauthenticated",
    label: { en: "Nothing proves the sender's domain", fr: "Rien ne prouve le domaine de l'expéditeur" },
    description: {
      en:
        "The receiver ran its checks and none passed for the From domain. Spares internal mail, bounces and relayed mail.",
      fr:
        "Le serveur de réception a fait ses contrôles et aucun n'a réussi pour le domaine From. Épargne le courrier interne, les rejets et le courrier relayé.",
    },
    weights: ["weak"],
    group: "authentication",
    attack: ["T1672"],
    detect(context) {
      const { spf, dkim, dmarc } = context.auth.summary;
      const results = Object.entries({ spf, dkim, dmarc }).filter(([, { result }]) => result);
      const isChecked = !results.some(([, { result }]) => result === "temperror");
      const evidence = `${context.fromDomain ?? "?"}: ${
        results.map(([name, { result }]) => `${name}=${result}`).join(" ")
      }`;
      return [isUnexplained(context) && isChecked && !context.delivery.isBounce && evidence];
    },
  }),
  rule({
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
    weights: ["weak"],
    group: "authentication",
    attack: ["T1672"],
    detect: ({ auth: { authenticated, summary: { verified } } }) => [
      authenticated && verified?.dmarc.result === "fail" && `dmarc=fail: ${verified.dmarc.reason}`,
    ],
  }),
  rule({
    id: "auth_results_conflict",
    label: {
      en: "A forged header claims that authentication passed",
      fr: "Un en-tête contrefait prétend que l'authentification a réussi",
    },
    description: {
      en:
        "A header from the sender's side claims a pass in the receiver's name, while the receiver recorded a failure. Spares ARC copies and relayed mail.",
      fr:
        "Un en-tête venu de l'expéditeur annonce un succès au nom du serveur de réception, qui a consigné un échec. Épargne les copies ARC et le courrier relayé.",
    },
    weights: ["strong"],
    attack: ["T1672", "T1036"],
    detect: ({ auth, delivery }) => delivery.isRelayed ? [] : auth.conflictingClaims,
  }),
];
