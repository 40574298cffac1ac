import { isAligned } from "../../common/domains.ts";
import { rule } from "../rule.ts";

export const LINK_RULES = [
  rule({
    id: "link_deceptive",
    label: { en: "A link shows one site and leads to another", fr: "Un lien affiche un site et mène à un autre" },
    description: {
      en:
        "The text of a link is an address on another domain than its destination. Spares gateways, click trackers and the sender's own domain.",
      fr:
        "Le texte d'un lien est une adresse d'un autre domaine que sa destination. Épargne les passerelles, le suivi de clics et le domaine de l'expéditeur.",
    },
    weights: ["strong"],
    group: "destination",
    attack: ["T1566.002", "T1036"],
    detect: ({ links, auth, fromDomain }) =>
      links.map(({ link, opaque, shownHosts, landingHost }) =>
        link.flags.includes("deceptive") && !opaque && !(auth.authenticated && isAligned(landingHost, fromDomain)) &&
        `${shownHosts[0]} → ${landingHost}`
      ),
  }),
  rule({
    id: "link_userinfo",
    label: { en: "A link hides its host behind an @", fr: "Un lien cache son hôte derrière un @" },
    description: {
      en:
        "A web link has a user name before its host, which readers take for the destination. Spares an @ in the path or the query.",
      fr:
        "Un lien web porte un nom d'utilisateur avant son hôte, que le lecteur prend pour la destination. Épargne un @ dans le chemin ou la requête.",
    },
    weights: ["strong"],
    group: "destination",
    attack: ["T1566.002", "T1036"],
    detect: ({ links }) => links.map(({ link }) => link.flags.includes("userinfo") && link.url),
  }),
  rule({
    id: "link_ip_host",
    label: { en: "A link leads to a bare IP address", fr: "Un lien mène à une adresse IP nue" },
    description: {
      en: "A link to an IP address; worse when the address is disguised as a number.",
      fr: "Un lien vers une adresse IP ; pire quand l'adresse est déguisée en nombre.",
    },
    weights: ["notable", "strong"],
    group: "destination",
    attack: ["T1566.002"],
    detect: ({ links }) =>
      links.map(({ link, raw, disguisedIp }) =>
        link.flags.includes("ip") && { weight: disguisedIp ? "strong" : "notable", evidence: raw }
      ),
  }),
  rule({
    id: "html_form",
    label: {
      en: "The message holds a form that posts elsewhere",
      fr: "Le message contient un formulaire envoyé ailleurs",
    },
    description: {
      en: "A form in the body posts outside the sender's domain.",
      fr: "Un formulaire du corps est envoyé hors du domaine de l'expéditeur.",
    },
    weights: ["notable"],
    group: "form",
    attack: ["T1598.003"],
    detect: ({ links }) =>
      links.map(({ link }) => link.flags.includes("form") && link.flags.includes("external") && link.url),
  }),
  rule({
    id: "link_shortener",
    label: { en: "A shortener hides where a link leads", fr: "Un raccourcisseur masque la destination d'un lien" },
    description: {
      en: "A link on a shortener that anyone can use.",
      fr: "Un lien sur un raccourcisseur ouvert à tous.",
    },
    weights: ["weak"],
    group: "hosting",
    attack: ["T1566.002"],
    detect: ({ links }) => links.map(({ link }) => link.flags.includes("shortener") && link.url),
  }),
  rule({
    id: "link_suspicious_tld",
    label: { en: "A heavily abused domain suffix is used", fr: "Une extension de domaine très abusée est utilisée" },
    description: {
      en: "A link under a suffix where much of the use is abuse.",
      fr: "Un lien sous une extension dont une grande part de l'usage est abusive.",
    },
    weights: ["weak"],
    attack: ["T1583.001"],
    detect: ({ links }) => links.map(({ link, landingHost }) => link.flags.includes("suspiciousTld") && landingHost),
  }),
];
