/** Wording that sends the reader to a link. It scores only when nothing vouches for that link. */
import { FOREIGN_LINK, type Need, UNVOUCHED_LINK } from "../../observe/mod.ts";
import { SPEAKS_FOR_OTHERS, TALK, VOUCHED } from "../excuses.ts";
import type { Case, Rule } from "../rule.ts";

/** The cases in which it is the sender, more than the link, that tells against a request. */
function fromSuspectSender(request: Need): Case[] {
  return [
    {
      weight: "strong",
      needs: [request, UNVOUCHED_LINK, ["sender_disguised", "name_holds_brand", "sender_free_mailbox"]],
      sparedBy: [...SPEAKS_FOR_OTHERS, "domain_is_brand"],
    },
    {
      weight: "strong",
      needs: [request, ["lure_link_stranger", "lure_link_tracked"], "sender_forged"],
      sparedBy: ["relayed"],
    },
    { weight: "strong", needs: [request, "link_shared_file", "sender_disguised"], sparedBy: SPEAKS_FOR_OTHERS },
    { weight: "notable", needs: [request, UNVOUCHED_LINK, "sender_doubtful"], sparedBy: [...VOUCHED, "invites_check"] },
  ];
}

export const LURES: Rule[] = [
  {
    id: "lure_credentials",
    label: {
      en: "An account alert leads to an unrelated site",
      fr: "Une alerte de compte mène à un site sans rapport",
    },
    description: {
      en:
        "A threat to an account or a request to sign in, with a link to a third party that no list knows, or to the site of a doubtful sender. Spares real resets and alerts. No rank excuses it, since any account can be taken over.",
      fr:
        "Une menace sur un compte ou une demande de connexion, avec un lien vers un tiers inconnu des listes, ou vers le site d'un expéditeur douteux. Épargne les vraies réinitialisations et alertes. Aucun rang ne l'excuse, car tout compte peut être piraté.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1598.003", "T1566.002"],
    cases: [
      { weight: "strong", needs: ["asks_credentials", "link_doubtful"], sparedBy: ["mailing"] },
      { weight: "notable", needs: ["asks_credentials", "lure_link_stranger"], sparedBy: ["mailing"] },
      ...fromSuspectSender("asks_credentials"),
      // Nobody sends others to sign in on a foreign site, unless a document waits there.
      {
        weight: "strong",
        needs: ["asks_credentials", "lure_link_stranger"],
        sparedBy: ["mailing", "asks_shared_document"],
      },
      { weight: "strong", needs: ["asks_credentials", "lure_link_shows_known_site"], sparedBy: VOUCHED },
      {
        weight: "notable",
        needs: ["asks_credentials", ["lure_link_second", "link_shared_file"]],
        sparedBy: [...VOUCHED, "mailing"],
      },
    ],
    sparedBy: TALK,
  },
  {
    id: "lure_shared_document",
    label: {
      en: "A shared document or message leads to an unrelated site",
      fr: "Un document ou message partagé mène à un site sans rapport",
    },
    description: {
      en:
        "A shared file, voicemail, fax or signature request, with a link to a third party that no list knows, or to the site of a doubtful sender. Spares the real service and a firm's own portal.",
      fr:
        "Un fichier partagé, un message vocal, un fax ou une demande de signature, avec un lien vers un tiers inconnu des listes, ou vers le site d'un expéditeur douteux. Épargne le vrai service et le portail d'une entreprise.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1566.002"],
    cases: [
      { weight: "strong", needs: ["asks_shared_document", "link_doubtful"], sparedBy: ["mailing", "sender_brand"] },
      {
        weight: "notable",
        needs: ["asks_shared_document", "lure_link_stranger"],
        sparedBy: ["mailing", "sender_brand"],
      },
      ...fromSuspectSender("asks_shared_document"),
    ],
    sparedBy: TALK,
  },
  {
    id: "lure_fee",
    label: {
      en: "A fee or a refund leads to an unrelated site",
      fr: "Des frais ou un remboursement mènent à un site sans rapport",
    },
    description: {
      en:
        "A small fee, toll, fine or refund, with a link to a third party that no list knows, or to the site of a doubtful sender. Spares real carriers, shops and agencies.",
      fr:
        "De petits frais, un péage, une amende ou un remboursement, avec un lien vers un tiers inconnu des listes, ou vers le site d'un expéditeur douteux. Épargne les vrais transporteurs, boutiques et administrations.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1598.003", "T1657"],
    cases: [
      { weight: "strong", needs: [["asks_fee", "asks_refund"], "link_doubtful"], sparedBy: ["mailing", ...VOUCHED] },
      {
        weight: "notable",
        needs: [["asks_fee", "asks_refund"], "lure_link_stranger"],
        sparedBy: ["mailing", ...VOUCHED],
      },
      ...fromSuspectSender(["asks_fee", "asks_refund"]),
    ],
    sparedBy: TALK,
  },
  {
    id: "lure_official_notice",
    label: {
      en: "A workplace or legal notice leads to an unrelated site",
      fr: "Un avis interne ou juridique mène à un site sans rapport",
    },
    description: {
      en:
        "A salary, benefits or policy notice, or a legal threat, with a link to a third party that no list knows, or to the site of a doubtful sender. Spares colleagues and HR platforms.",
      fr:
        "Un avis de salaire, d'avantages ou de règlement, ou une menace juridique, avec un lien vers un tiers inconnu des listes, ou vers le site d'un expéditeur douteux. Épargne les collègues et les plateformes RH.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1566.002"],
    cases: [
      {
        weight: "strong",
        needs: [["asks_workplace_notice", "asks_legal_threat"], "link_doubtful"],
        sparedBy: ["mailing"],
      },
      {
        weight: "notable",
        needs: [["asks_workplace_notice", "asks_legal_threat"], "lure_link_stranger"],
        sparedBy: ["mailing"],
      },
      {
        weight: "strong",
        needs: ["asks_workplace_notice", UNVOUCHED_LINK, [
          "sender_disguised",
          "name_holds_brand",
          "sender_free_mailbox",
        ]],
      },
      {
        weight: "strong",
        needs: ["asks_workplace_notice", ["lure_link_stranger", "lure_link_tracked"], "sender_forged"],
        sparedBy: ["relayed"],
      },
      {
        weight: "strong",
        needs: ["asks_legal_threat", ["sender_false", "sender_free_mailbox", "reply_to_free_mailbox"]],
      },
      { weight: "notable", needs: [["asks_workplace_notice", "asks_legal_threat"], UNVOUCHED_LINK, "sender_doubtful"] },
    ],
    sparedBy: [...VOUCHED, ...TALK],
  },
  {
    id: "lure_scan_code",
    label: {
      en: "A doubtful sender asks the reader to scan a code",
      fr: "Un expéditeur douteux demande de scanner un code",
    },
    description: {
      en:
        "A request to scan a code, which takes the reader to a phone and past link filters, from a doubtful sender or a free mailbox. Spares tickets from a firm's own domain.",
      fr:
        "Une demande de scanner un code, qui fait passer sur un téléphone, hors des filtres de liens, d'un expéditeur douteux ou d'une boîte gratuite. Épargne les billets venus du domaine d'une entreprise.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1566.002", "T1598.003"],
    cases: [
      { weight: "strong", needs: ["asks_scan_code", "sender_false"] },
      { weight: "notable", needs: ["asks_scan_code", ["sender_doubtful", "sender_free_mailbox"]] },
    ],
    sparedBy: [...VOUCHED, ...TALK],
  },
  {
    id: "link_brand_mismatch",
    label: { en: "A message in a borrowed name leads elsewhere", fr: "Un message sous un nom emprunté mène ailleurs" },
    description: {
      en:
        "The sender's name or domain is a brand's and is false, and the main link leads to a third party, whatever the text says. Spares links to the brand.",
      fr:
        "Le nom ou le domaine de l'expéditeur est celui d'une marque et est faux, et le lien principal mène à un tiers, quel que soit le texte. Épargne les liens vers la marque.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1566.002", "T1656"],
    cases: [{ weight: "strong", needs: [FOREIGN_LINK, ["name_is_brand", "sender_forges_brand"]] }],
    sparedBy: [...SPEAKS_FOR_OTHERS, ...TALK, "relayed"],
  },
  {
    id: "text_brand_impersonation",
    label: {
      en: "The text speaks for a brand that neither sent it nor is linked",
      fr: "Le texte parle au nom d'une marque qui n'est ni l'expéditeur ni la destination",
    },
    description: {
      en:
        "A lure names a known brand or service, while the sender and the link belong to someone else. Spares established senders, and a firm that links to itself under its own name.",
      fr:
        "Un leurre nomme une marque ou un service connu, alors que l'expéditeur et le lien sont à quelqu'un d'autre. Épargne les expéditeurs établis, et une entreprise qui mène chez elle sous son propre nom.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656"],
    cases: [
      {
        weight: "strong",
        needs: ["text_names_brand", "lure", [
          "name_is_role",
          "name_unrelated",
          "sender_false",
          "sender_free_mailbox",
          "lure_link_open",
        ]],
      },
      {
        weight: "strong",
        needs: ["text_names_brand", "asks_credentials", UNVOUCHED_LINK, ["name_is_role", "name_unrelated"]],
      },
    ],
    sparedBy: [...VOUCHED, ...TALK, "sender_names_itself"],
  },
  {
    id: "urgency_language",
    label: { en: "The text presses for haste", fr: "Le texte pousse à agir vite" },
    description: {
      en: "A last warning or a threat of loss, beside a doubtful request. Spares sales, and established senders.",
      fr:
        "Un dernier avertissement ou une menace de perte, à côté d'une demande douteuse. Épargne les soldes et les expéditeurs établis.",
    },
    attack: ["T1566"],
    cases: [{ weight: "weak", needs: ["asks_urgency", ["lure", "sender_doubtful"], "request"] }],
    sparedBy: VOUCHED,
  },
];
