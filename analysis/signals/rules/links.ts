/** Links that disguise where they lead. */
import { domainToUnicode } from "node:url";
import { baseDomain, isAligned, isPublicIp } from "../../common/mod.ts";
import type { LinkFacts } from "../../links/mod.ts";
import { TENANT_HOSTS } from "../../policy/mod.ts";
import { foldText } from "../../language/mod.ts";
import {
  type Action,
  BRAND_IMITATIONS,
  brandsOwning,
  type Context,
  isBrandDomain,
  isClickable,
  isListed,
  labelOf,
  mixesScripts,
} from "../context/mod.ts";
import { rule } from "../rule.ts";
import { weighImitation } from "./shared.ts";

/** The hosts that a link shows and does not lead to. */
function falseHosts({ shownHosts, host, destinationHost, brands }: Action): string[] {
  return shownHosts.filter((shown) =>
    !isAligned(shown, host) && !brandsOwning(shown).some((brand) => brands.includes(brand)) &&
    !(isAligned(shown, destinationHost) && brands.length > 0)
  );
}

function showsOtherBrand({ sender }: Context, shown: string): boolean {
  return brandsOwning(shown).some((brand) => !sender.brands.includes(brand));
}

/** A brand's or the recipient's name in the subdomains of a stranger's host. */
function borrowedName({ delivery, linkLure }: Context, { host, hosting }: Action): string | undefined {
  const subdomains = host.slice(0, -baseDomain(host).length - 1);
  if (!linkLure && !subdomains.includes(".")) return;
  const labels = subdomains.split(".").filter(Boolean).slice(0, 8);
  for (let start = 0; start < labels.length; start++) {
    for (let end = start + 2; end <= labels.length; end++) {
      const inner = labels.slice(start, end).join(".");
      if (isBrandDomain(inner) || (linkLure && delivery.ownDomains.includes(inner))) return inner;
    }
  }
  if (!linkLure || hosting) return;
  return labels.map((label) => BRAND_IMITATIONS.find(label)?.of).find((of) => of && !of.isCommonWord)?.name;
}

function isPublicHost(host: string): boolean {
  if (/^[\d.]+$|:/.test(host)) return isPublicIp(host);
  return host.includes(".") && !/\.(?:local|lan|corp|internal|intranet|localhost|home)$/.test(host);
}

function userInfo({ url, landing }: LinkFacts): URL | undefined {
  return [landing, url].find(({ username, password }) => username || password);
}

export const LINK_RULES = [
  rule({
    id: "link_deceptive",
    label: { en: "A link shows one site and leads to another", fr: "Un lien affiche un site et mène à un autre" },
    description: {
      en:
        "The text of a link is an address on another domain than its destination. Spares gateways, click trackers, and a sender that counts clicks on its own domain.",
      fr:
        "Le texte d'un lien est une adresse d'un autre domaine que sa destination. Épargne les passerelles, le suivi de clics, et un expéditeur qui compte les clics sur son domaine.",
    },
    weights: ["strong"],
    group: "destination",
    attack: ["T1566.002", "T1036"],
    detect(context) {
      const { actions, sender, fromDomain, hasLure } = context;
      const isHonest = sender.standing === "named";
      return actions.flatMap((action) =>
        falseHosts(action).filter((shown) => {
          if (action.owner === "stranger") {
            // A gateway that no list knows, or the sender's own site behind such a tracker.
            return hasLure || !(action.wrappedHosts.includes(shown) || (isHonest && isAligned(shown, fromDomain)));
          }
          const isKnown = sender.brands.length > 0 || sender.isPlatform || sender.isColleague;
          return showsOtherBrand(context, shown) && !isKnown &&
            (sender.standing === "masked" || !!context.lures.credentials);
        }).map((shown) => `${shown} → ${action.host}`)
      );
    },
  }),
  rule({
    id: "link_lookalike_domain",
    label: { en: "A link's host imitates a known name", fr: "L'hôte d'un lien imite un nom connu" },
    description: {
      en:
        "The host imitates a brand or the recipient's domain, or carries it in its subdomains. Spares tenants of known platforms, CDN aliases and a brand in the path.",
      fr:
        "L'hôte imite une marque ou le domaine du destinataire, ou le porte dans ses sous-domaines. Épargne les locataires de plateformes connues, les alias de CDN et une marque dans le chemin.",
    },
    weights: ["strong", "weak", "notable", "decisive"],
    group: "destination",
    attack: ["T1583.001", "T1566.002"],
    detect: (context) =>
      context.actions.filter(({ owner, host }) =>
        (owner === "stranger" || owner === "sender") && !isListed(host, TENANT_HOSTS)
      )
        .map((action) => {
          if (action.brands.length) return null;
          const borrowed = borrowedName(context, action);
          if (borrowed) return `${action.host} ≈ ${borrowed}`;
          // The sender's own look-alike is paid as from_lookalike_domain.
          if (
            isAligned(action.host, context.fromDomain) ||
            (action.hosting && (!context.linkLure || context.sender.standing === "named"))
          ) return null;
          return weighImitation(context, action.host);
        }),
  }),
  rule({
    id: "link_userinfo",
    label: { en: "A link hides its host behind an @", fr: "Un lien cache son hôte derrière un @" },
    description: {
      en:
        "A web link has a user name before its host; worse when it looks like a domain. Spares an @ in the path, and weighs little for user:password in plain text.",
      fr:
        "Un lien web porte un nom d'utilisateur avant son hôte ; pire s'il ressemble à un domaine. Épargne un @ dans le chemin, et pèse peu pour user:password en texte brut.",
    },
    weights: ["strong", "weak", "decisive"],
    group: "destination",
    attack: ["T1566.002", "T1036"],
    detect: ({ links }) =>
      links.filter(isClickable).map((link) => {
        const url = userInfo(link);
        if (!url) return null;
        if (/\.[a-z]{2,}(?:$|[^a-z])/i.test(url.username.slice(0, 300))) {
          return { weight: "decisive", evidence: url.href };
        }
        return { weight: link.link.sources.includes("href") ? "strong" : "weak", evidence: url.href };
      }),
  }),
  rule({
    id: "link_dangerous_scheme",
    label: {
      en: "A link runs code or opens a remote share",
      fr: "Un lien exécute du code ou ouvre un partage distant",
    },
    description: {
      en:
        "A link uses javascript:, data:, a Windows handler such as search-ms:, or file: on a public host. Spares mailto:, tel:, meeting schemes and intranet shares.",
      fr:
        "Un lien utilise javascript:, data:, un gestionnaire Windows tel que search-ms:, ou file: vers un hôte public. Épargne mailto:, tel:, les liens de réunion et les partages internes.",
    },
    weights: ["strong"],
    group: "destination",
    attack: ["T1204.001", "T1187"],
    detect: ({ links }) =>
      links.map((link) => {
        const isShare = /^(?:file|smb):$/.test(link.destination.protocol);
        return link.dangerousScheme && (isShare ? isPublicHost(link.destinationHost) : isClickable(link)) &&
          link.destination.href;
      }),
  }),
  rule({
    id: "link_idn_mixed",
    label: { en: "A link's host mixes alphabets", fr: "L'hôte d'un lien mélange les alphabets" },
    description: {
      en:
        "An internationalised label mixes scripts, or passes entirely for ASCII. Spares accented Latin names and a script under its own suffix.",
      fr:
        "Un label internationalisé mélange les écritures, ou passe entièrement pour de l'ASCII. Épargne les noms latins accentués et une écriture sous sa propre extension.",
    },
    weights: ["strong"],
    group: "destination",
    attack: ["T1583.001", "T1036"],
    detect: ({ actions }) =>
      actions.filter(({ host }) => host.includes("xn--")).map(({ host }) => {
        const label = domainToUnicode(labelOf(host));
        const passesForAscii = !/\p{Script=Latin}/u.test(label) && /^[a-z\d-]+$/.test(foldText(label)) &&
          !/\.(?:xn--[^.]+|ru|su|ua|by|bg|rs|mk|kz|gr|am)$/.test(host);
        return (passesForAscii || domainToUnicode(host).split(".").some(mixesScripts)) &&
          `${host} (${domainToUnicode(host)})`;
      }),
  }),
  rule({
    id: "link_ip_host",
    label: { en: "A link leads to a bare IP address", fr: "Un lien mène à une adresse IP nue" },
    description: {
      en:
        "A link to a public IP address; worse with a lure, or when the address is disguised as a number. Spares private addresses.",
      fr:
        "Un lien vers une adresse IP publique ; pire avec un leurre, ou quand l'adresse est déguisée en nombre. Épargne les adresses privées.",
    },
    weights: ["notable", "strong"],
    group: "destination",
    attack: ["T1566.002"],
    detect: ({ actions, linkLure }) =>
      actions.map(({ link, raw, landing, host, disguisedIp }) =>
        link.flags.includes("ip") && /^[\d.]+$|:/.test(host) &&
        isPublicIp(host) &&
        { weight: disguisedIp || linkLure ? "strong" : "notable", evidence: disguisedIp ? raw : landing.href }
      ),
  }),
  rule({
    id: "link_text_unverifiable",
    label: {
      en: "A tracker hides whether a link leads where it says",
      fr: "Un traceur empêche de vérifier la destination affichée d'un lien",
    },
    description: {
      en:
        "The text shows a domain other than the sender's, behind a tracker that cannot be read offline. No points for authenticated bulk mail.",
      fr:
        "Le texte affiche un autre domaine que celui de l'expéditeur, derrière un traceur illisible hors ligne. Aucun point pour un envoi en nombre authentifié.",
    },
    weights: ["weak", "context"],
    group: "destination",
    attack: ["T1566.002"],
    detect: ({ actions, fromDomain, delivery }) =>
      actions.filter(({ opaque }) => opaque?.kind === "tracker").flatMap((action) =>
        falseHosts(action).filter((shown) => !isAligned(shown, fromDomain)).map((shown) => ({
          weight: delivery.isBulk && !delivery.isUnproven ? "context" as const : "weak" as const,
          evidence: `${shown} → ${action.host}`,
        }))
      ),
  }),
  rule({
    id: "link_odd_port",
    label: { en: "A link uses an unusual port", fr: "Un lien utilise un port inhabituel" },
    description: {
      en: "A link to a public host on a port that is not the default. Spares intranet hosts and the recipient's own.",
      fr: "Un lien vers un hôte public sur un port non standard. Épargne les hôtes internes et ceux du destinataire.",
    },
    weights: ["weak"],
    attack: ["T1571"],
    detect: ({ actions }) =>
      actions.map(({ landing, host, owner }) =>
        !!landing.port && owner !== "recipient" && isPublicHost(host) && landing.host
      ),
  }),
];
