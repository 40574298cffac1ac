/** Links that disguise where they lead. */
import { LINK_ASK } from "../../observe/mod.ts";
import { TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const LINK_DISGUISES: Rule[] = [
  {
    id: "link_deceptive",
    label: { en: "A link shows one site and leads to another", fr: "Un lien affiche un site et mène à un autre" },
    description: {
      en:
        "The text of a link is an address on another domain than its destination. Spares gateways, click trackers, and a sender that counts clicks on its own domain.",
      fr:
        "Le texte d'un lien est une adresse d'un autre domaine que sa destination. Épargne les passerelles, le suivi de clics, et un expéditeur qui compte les clics sur son domaine.",
    },
    group: "destination",
    category: "credential_phishing",
    attack: ["T1566.002", "T1036"],
    cases: [
      {
        weight: "strong",
        needs: ["link_shows_other_site"],
        sparedBy: ["sender_established", "mailing", "sender_names_itself", "sender_established_unchecked"],
      },
      {
        weight: "strong",
        needs: ["lure_link_shows_other_site", LINK_ASK],
        sparedBy: ["sender_established", "mailing", ...TALK],
      },
      { weight: "strong", needs: ["lure_link_shows_known_site", "asks_credentials"], sparedBy: [...VOUCHED, ...TALK] },
      { weight: "strong", needs: ["link_shows_brand"], sparedBy: [...VOUCHED, "mailing", "sender_names_itself"] },
    ],
  },
  {
    id: "link_lookalike_domain",
    label: { en: "A link's host imitates a known name", fr: "L'hôte d'un lien imite un nom connu" },
    description: {
      en:
        "The host imitates a brand, a well-known site or the recipient's domain, or carries it in its subdomains. Spares established hosts, tenants of known platforms and a brand in the path.",
      fr:
        "L'hôte imite une marque, un site connu ou le domaine du destinataire, ou le porte dans ses sous-domaines. Épargne les hôtes établis, les locataires de plateformes connues et une marque dans le chemin.",
    },
    group: "destination",
    category: "credential_phishing",
    attack: ["T1583.001", "T1566.002"],
    cases: [
      { weight: "strong", needs: [["link_confusable", "link_brand_in_subdomains"]] },
      {
        weight: "strong",
        needs: [["lure_link_imitates", "lure_link_borrows_name"], LINK_ASK],
        sparedBy: ["sender_brand", ...TALK],
      },
      { weight: "notable", needs: ["link_misspelt"], sparedBy: [...VOUCHED, ...TALK] },
      { weight: "decisive", needs: ["link_homoglyph"] },
    ],
  },
  {
    id: "link_userinfo",
    label: { en: "A link hides its host behind an @", fr: "Un lien cache son hôte derrière un @" },
    description: {
      en:
        "A web link has a user name before its host; worse when it looks like a domain. Spares an @ in the path, and weighs little for user:password in plain text.",
      fr:
        "Un lien web porte un nom d'utilisateur avant son hôte ; pire s'il ressemble à un domaine. Épargne un @ dans le chemin, et pèse peu pour user:password en texte brut.",
    },
    group: "destination",
    attack: ["T1566.002", "T1036"],
    cases: [
      { weight: "strong", needs: ["link_user_in_anchor"] },
      { weight: "weak", needs: ["link_user_in_text"] },
      { weight: "decisive", needs: ["link_user_in_anchor", "link_user_is_domain"] },
      { weight: "strong", needs: ["link_user_is_domain"], sparedBy: [...TALK, "in_thread"] },
    ],
  },
  {
    id: "link_dangerous_scheme",
    label: {
      en: "A link runs code or opens a remote share",
      fr: "Un lien exécute du code ou ouvre un partage distant",
    },
    description: {
      en:
        "A link uses javascript:, data:, a Windows handler such as search-ms:, or file: on a public host. Spares mailto:, tel:, meeting schemes, intranet shares and a share that plain text only names.",
      fr:
        "Un lien utilise javascript:, data:, un gestionnaire Windows tel que search-ms:, ou file: vers un hôte public. Épargne mailto:, tel:, les liens de réunion, les partages internes et ceux qu'un texte brut ne fait que citer.",
    },
    group: "destination",
    category: "malware",
    attack: ["T1204.001", "T1187"],
    cases: [
      { weight: "strong", needs: ["link_runs_code"] },
      { weight: "strong", needs: ["link_runs_script"], sparedBy: ["mailing", "long_text"] },
    ],
  },
  {
    id: "link_idn_mixed",
    label: { en: "A link's host mixes alphabets", fr: "L'hôte d'un lien mélange les alphabets" },
    description: {
      en:
        "An internationalised label mixes scripts, or passes entirely for ASCII. Spares accented Latin names and a script under its own suffix.",
      fr:
        "Un label internationalisé mélange les écritures, ou passe entièrement pour de l'ASCII. Épargne les noms latins accentués et une écriture sous sa propre extension.",
    },
    group: "destination",
    category: "credential_phishing",
    attack: ["T1583.001", "T1036"],
    cases: [{ weight: "strong", needs: ["link_mixed_alphabets"] }],
  },
  {
    id: "link_ip_host",
    label: { en: "A link leads to a bare IP address", fr: "Un lien mène à une adresse IP nue" },
    description: {
      en:
        "A link to a public IP address; worse with a lure, or when the address is disguised as a number. Spares private addresses.",
      fr:
        "Un lien vers une adresse IP publique ; pire avec un leurre, ou quand l'adresse est déguisée en nombre. Épargne les adresses privées.",
    },
    group: "destination",
    attack: ["T1566.002"],
    cases: [
      { weight: "notable", needs: ["link_ip"], sparedBy: ["mailing", "bounce"] },
      { weight: "strong", needs: ["link_ip_disguised"] },
      { weight: "strong", needs: ["link_ip", "lure_link_ip", LINK_ASK], sparedBy: TALK },
    ],
  },
  {
    id: "link_text_unverifiable",
    label: {
      en: "A tracker hides whether a link leads where it says",
      fr: "Un traceur empêche de vérifier la destination affichée d'un lien",
    },
    description: {
      en:
        "The text shows a domain other than the sender's, behind a tracker that cannot be read offline. Spares established senders.",
      fr:
        "Le texte affiche un autre domaine que celui de l'expéditeur, derrière un traceur illisible hors ligne. Épargne les expéditeurs établis.",
    },
    group: "destination",
    attack: ["T1566.002"],
    cases: [{ weight: "weak", needs: ["link_tracker_shows_other_site"] }],
    sparedBy: VOUCHED,
  },
  {
    id: "link_odd_port",
    label: { en: "A link uses an unusual port", fr: "Un lien utilise un port inhabituel" },
    description: {
      en:
        "A link to a public host on a port that is not the default. Spares intranet hosts, established sites and the organisation's own.",
      fr:
        "Un lien vers un hôte public sur un port non standard. Épargne les hôtes internes, les sites établis et ceux de l'organisation.",
    },
    attack: ["T1571"],
    cases: [{ weight: "weak", needs: ["link_odd_port"] }],
  },
];
