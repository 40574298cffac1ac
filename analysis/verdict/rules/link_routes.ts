/** Links that borrow someone else's reputation, or carry the victim's address. */
import { LINK_ASK } from "../../observe/mod.ts";
import { TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const LINK_ROUTES: Rule[] = [
  {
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
    group: "hosting",
    attack: ["T1583.006", "T1566.002"],
    cases: [
      { weight: "weak", needs: ["link_hosted"], sparedBy: VOUCHED },
      { weight: "notable", needs: ["link_on_ipfs"] },
      {
        weight: "strong",
        needs: ["lure_link_hosted", [...LINK_ASK, "name_is_brand", "sender_forged"]],
        sparedBy: ["sender_brand", ...TALK],
      },
      { weight: "strong", needs: ["lure_link_form", "asks_credentials"], sparedBy: ["sender_brand", ...TALK] },
    ],
  },
  {
    id: "link_open_redirect",
    label: { en: "A link bounces off a trusted site", fr: "Un lien rebondit sur un site de confiance" },
    description: {
      en:
        "A link passes through a public redirector to a third domain; worse for a chain or with a lure. Spares gateways, and the redirector's own notices.",
      fr:
        "Un lien passe par un redirecteur public vers un domaine tiers ; pire pour une chaîne ou avec un leurre. Épargne les passerelles et les avis du redirecteur lui-même.",
    },
    group: "hosting",
    attack: ["T1566.002", "T1036"],
    cases: [
      { weight: "notable", needs: ["link_redirected"], sparedBy: ["sender_established", "mailing"] },
      { weight: "strong", needs: ["link_redirected_twice"] },
      { weight: "strong", needs: ["lure_link_redirected", LINK_ASK], sparedBy: TALK },
    ],
    sparedBy: ["sender_brand"],
  },
  {
    id: "link_shortener",
    label: { en: "A shortener hides where a link leads", fr: "Un raccourcisseur masque la destination d'un lien" },
    description: {
      en: "A link on a shortener that anyone can use; worse with a lure. Spares a brand's own short domain.",
      fr: "Un lien sur un raccourcisseur ouvert à tous ; pire avec un leurre. Épargne le domaine court d'une marque.",
    },
    group: "hosting",
    attack: ["T1566.002"],
    cases: [
      { weight: "weak", needs: ["link_shortened"], sparedBy: VOUCHED },
      { weight: "strong", needs: ["lure_link_shortened", LINK_ASK], sparedBy: ["sender_brand", ...TALK] },
    ],
  },
  {
    id: "link_recipient_embedded",
    label: { en: "A link carries the recipient's address", fr: "Un lien transporte l'adresse du destinataire" },
    description: {
      en:
        "The recipient's address, plain or encoded, is in the main link, which is a third party's, to fill in a fake sign-in page. Spares unsubscribe links, trackers and gateways.",
      fr:
        "L'adresse du destinataire, en clair ou encodée, est dans le lien principal, qui est à un tiers, pour préremplir une fausse page de connexion. Épargne les désinscriptions, traceurs et passerelles.",
    },
    category: "credential_phishing",
    attack: ["T1598.003"],
    cases: [{ weight: "notable", needs: ["lure_link_personal"] }],
    sparedBy: ["sender_established", ...TALK],
  },
  {
    id: "link_dangerous_download",
    label: { en: "A link downloads a program", fr: "Un lien télécharge un programme" },
    description: {
      en:
        "A link's path ends in the extension of a program or a disk image; worse when it poses as a document or comes with a lure. Spares a vendor's own downloads.",
      fr:
        "Le chemin d'un lien se termine par l'extension d'un programme ou d'une image disque ; pire s'il imite un document ou accompagne un leurre. Épargne les téléchargements d'un éditeur.",
    },
    category: "malware",
    attack: ["T1204.001"],
    cases: [
      { weight: "notable", needs: ["link_download"] },
      { weight: "strong", needs: ["link_download_disguised"] },
      {
        weight: "strong",
        needs: ["link_download", [...LINK_ASK, "asks_tech_support", "asks_payment_request"]],
        sparedBy: TALK,
      },
      { weight: "strong", needs: ["link_own_download", "lure"], sparedBy: [...VOUCHED, ...TALK] },
    ],
  },
  {
    id: "link_suspicious_tld",
    label: { en: "A heavily abused domain suffix is used", fr: "Une extension de domaine très abusée est utilisée" },
    description: {
      en:
        "The sender or a link is under a suffix where much of the use is abuse. Spares established sites, and file names such as archive.zip.",
      fr:
        "L'expéditeur ou un lien est sous une extension dont une grande part de l'usage est abusive. Épargne les sites établis, et les noms de fichier tels que archive.zip.",
    },
    attack: ["T1583.001"],
    cases: [{ weight: "weak", needs: [["domain_abused_suffix", "link_abused_suffix"]] }],
  },
];
