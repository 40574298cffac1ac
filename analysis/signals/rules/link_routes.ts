/** Links that borrow someone else's reputation, or carry the victim's address. */
import { Buffer } from "node:buffer";
import { judgeName } from "../../attachments/mod.ts";
import { ABUSED_TLDS, SHORTENERS } from "../../policy/mod.ts";
import type { Action } from "../context/mod.ts";
import { rule } from "../rule.ts";

const MAX_CHECKED_RECIPIENTS = 10;
/** Scripts are mostly read, not run, at the end of a link; `.com` is mostly a domain. */
const HARMLESS_IN_PATH = /^(?:com|js|img|inf|one|url|website|theme|ps1|vb|application)$/;

function spellings(address: string): string[] {
  const bytes = Buffer.from(address);
  return [address, address.replace("@", "%40"), bytes.toString("base64url").slice(0, -1), bytes.toString("hex")]
    .map((text) => text.toLowerCase());
}

function isDownload({ landing: { pathname } }: Action): boolean {
  const extension = /\.([\w-]{2,17})$/.exec(pathname.slice(-18))?.[1];
  return !!extension && !HARMLESS_IN_PATH.test(extension) && judgeName(`file.${extension}`).dangerous;
}

export const LINK_ROUTE_RULES = [
  rule({
    id: "link_hosted_page",
    label: {
      en: "A link leads to a page that anyone can publish",
      fr: "Un lien mène à une page que n'importe qui peut publier",
    },
    description: {
      en:
        "A link to free hosting, a form builder, a tunnel, IPFS or a page in object storage; far worse with a lure or a borrowed name. Spares images, and the platform's own notices.",
      fr:
        "Un lien vers un hébergement gratuit, un créateur de formulaires, un tunnel, IPFS ou une page en stockage objet ; bien pire avec un leurre ou un nom emprunté. Épargne les images et les avis de la plateforme elle-même.",
    },
    weights: ["weak", "notable", "strong"],
    group: "hosting",
    attack: ["T1583.006", "T1566.002"],
    detect({ targets, sender, linkLure, lures }) {
      const isVouched = sender.brands.length > 0 || sender.isColleague || sender.isPlatform;
      const isBait = !!sender.claimedBrand || sender.isSpoofed ||
        (!!linkLure && (sender.standing !== "named" || !!lures.credentials));
      return targets.map(({ hosting, host }) =>
        hosting && !(isVouched && !linkLure) &&
        { weight: isBait && !isVouched ? "strong" : hosting === "ipfs" ? "notable" : "weak", evidence: host }
      );
    },
  }),
  rule({
    id: "link_open_redirect",
    label: { en: "A link bounces off a trusted site", fr: "Un lien rebondit sur un site de confiance" },
    description: {
      en:
        "A link passes through a public redirector to a third domain; worse for a chain or with a lure. Spares gateways, and the redirector's own notices.",
      fr:
        "Un lien passe par un redirecteur public vers un domaine tiers ; pire pour une chaîne ou avec un leurre. Épargne les passerelles et les avis du redirecteur lui-même.",
    },
    weights: ["notable", "strong"],
    group: "hosting",
    attack: ["T1566.002", "T1036"],
    detect({ actions, sender, linkLure, message }) {
      // Google's calendar wraps every link in the invitations that it sends for its users.
      if (sender.brands.length || /@google\.com$/.test(message.sender.address ?? "") && !linkLure) return [];
      return actions.map(({ chain, owner, host, destinationDomain, destinationHost, landingDomain }) => {
        const redirectors = chain.filter(({ kind }) => kind === "redirector");
        const isHinted = !!linkLure && sender.standing !== "named" && destinationDomain !== landingDomain;
        if (!isHinted && (!redirectors.length || (owner !== "stranger" && sender.standing !== "masked"))) return null;
        const evidence = [...redirectors.map((step) => step.host), host, ...isHinted ? [destinationHost] : []].join(
          " → ",
        );
        return {
          weight: redirectors.length > 1 || (linkLure && sender.standing !== "named") ? "strong" : "notable",
          evidence,
        };
      });
    },
  }),
  rule({
    id: "link_shortener",
    label: { en: "A shortener hides where a link leads", fr: "Un raccourcisseur masque la destination d'un lien" },
    description: {
      en: "A link on a shortener that anyone can use; worse with a lure. Spares a brand's own short domain.",
      fr: "Un lien sur un raccourcisseur ouvert à tous ; pire avec un leurre. Épargne le domaine court d'une marque.",
    },
    weights: ["weak", "notable"],
    group: "hosting",
    attack: ["T1566.002"],
    detect: ({ actions, linkLure, sender }) =>
      actions.map(({ host, landing, owner }) =>
        SHORTENERS.has(host.replace(/^www\./, "")) && owner !== "sender" &&
        { weight: linkLure && sender.standing !== "named" ? "notable" : "weak", evidence: landing.href }
      ),
  }),
  rule({
    id: "link_recipient_embedded",
    label: { en: "A link carries the recipient's address", fr: "Un lien transporte l'adresse du destinataire" },
    description: {
      en:
        "The recipient's address, plain or encoded, is in the fragment or path of a stranger's link, to fill in a fake sign-in page. Spares unsubscribe links, trackers and gateways.",
      fr:
        "L'adresse du destinataire, en clair ou encodée, est dans le fragment ou le chemin d'un lien tiers, pour préremplir une fausse page de connexion. Épargne les désinscriptions, traceurs et passerelles.",
    },
    weights: ["notable"],
    attack: ["T1598.003"],
    detect({ targets, delivery, linkLure, sender }) {
      if (!targets.length) return [];
      const wanted = delivery.recipients.filter((address) => address.length > 6).slice(0, MAX_CHECKED_RECIPIENTS)
        .flatMap(spellings);
      const readsQuery = linkLure && sender.standing !== "named";
      return targets.map(({ landing, opaque }) => {
        const text = (landing.pathname + landing.hash + (readsQuery ? landing.search : "")).toLowerCase();
        return !opaque && wanted.some((spelling) => text.includes(spelling)) && landing.href;
      });
    },
  }),
  rule({
    id: "link_dangerous_download",
    label: { en: "A link downloads a program", fr: "Un lien télécharge un programme" },
    description: {
      en:
        "A link's path ends in the extension of a program or a disk image; worse when it poses as a document or comes with a lure. Spares a vendor's own downloads.",
      fr:
        "Le chemin d'un lien se termine par l'extension d'un programme ou d'une image disque ; pire s'il imite un document ou accompagne un leurre. Épargne les téléchargements d'un éditeur.",
    },
    weights: ["notable", "strong"],
    attack: ["T1204.001"],
    detect: ({ actions, sender, lures }) =>
      actions.filter((action) => isDownload(action) && !(sender.standing === "named" && action.owner !== "stranger"))
        .map(({ landing, link }) => {
          const posesAsDocument = judgeName(landing.pathname.slice(-100)).doubleExtension ||
            link.displayed_texts.some((text) => judgeName(text).kind === "document");
          const isBait = posesAsDocument || Object.keys(lures).length > 0;
          return { weight: isBait ? "strong" : "notable", evidence: landing.href };
        }),
  }),
  rule({
    id: "link_suspicious_tld",
    label: { en: "A heavily abused domain suffix is used", fr: "Une extension de domaine très abusée est utilisée" },
    description: {
      en:
        "The sender or a link is under a suffix where much of the use is abuse. Spares file names such as archive.zip.",
      fr:
        "L'expéditeur ou un lien est sous une extension dont une grande part de l'usage est abusive. Épargne les noms de fichier tels que archive.zip.",
    },
    weights: ["weak"],
    attack: ["T1583.001"],
    detect: ({ actions, fromDomain }) =>
      [fromDomain ?? "", ...actions.filter(({ brands }) => !brands.length).map(({ host }) => host)]
        .filter((host) => host.includes(".") && ABUSED_TLDS.has(host.slice(host.lastIndexOf(".") + 1))),
  }),
];
