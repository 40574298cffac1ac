/** The sender's domain, where replies go, and whom the message is addressed to. */
import { SPEAKS_FOR_OTHERS, TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const ADDRESSES: Rule[] = [
  {
    id: "from_lookalike_domain",
    label: { en: "The sender's domain imitates another", fr: "Le domaine de l'expéditeur en imite un autre" },
    description: {
      en:
        "From or Reply-To imitates a brand, a well-known site, the recipient's domain, a correspondent's, or the firm in the signature: by look-alike letters, one edit, or an added word. Spares established domains and short names.",
      fr:
        "From ou Reply-To imite une marque, un site connu, le domaine du destinataire, celui d'un correspondant ou la société de la signature : lettres semblables, une faute ou un mot ajouté. Épargne les domaines établis et les noms courts.",
    },
    group: "sender_domain",
    category: "impersonation",
    attack: ["T1583.001", "T1656"],
    cases: [
      { weight: "strong", needs: [["domain_confusable", "reply_to_lookalike"]] },
      {
        weight: "strong",
        needs: [["domain_misspelt", "domain_combined", "domain_misspells_signature"], "request"],
        sparedBy: TALK,
      },
      { weight: "notable", needs: ["domain_other_suffix", "request"], sparedBy: [...TALK, "domain_is_brand"] },
      { weight: "notable", needs: ["domain_misspelt"], sparedBy: TALK },
      { weight: "decisive", needs: ["domain_homoglyph"] },
    ],
    sparedBy: ["sender_colleague"],
  },
  {
    id: "from_domain_made_up",
    label: {
      "en": "The sender's domain looks made for the request",
      "fr": "Le domaine de l'expéditeur semble créé pour la demande",
    },
    description: {
      en:
        "A request comes from an unknown domain with a word such as secure, verify or billing in it. A firm's name plus any other word weighs little. Spares established domains.",
      fr:
        "Une demande vient d'un domaine inconnu qui contient un mot tel que sécurité, vérification ou facturation. Le nom d'une entreprise suivi d'un autre mot pèse peu. Épargne les domaines établis.",
    },
    group: "sender_domain",
    category: "impersonation",
    attack: ["T1583.001"],
    cases: [
      { weight: "strong", needs: [["domain_baited", "domain_single_purpose"], "request"] },
      { weight: "weak", needs: ["domain_extends_name", "request"] },
      { weight: "weak", needs: ["domain_compound", "lure_link_bare", "request"] },
    ],
    sparedBy: ["sender_colleague", ...TALK],
  },
  {
    id: "reply_to_freemail",
    label: { en: "Replies go to a free mailbox", fr: "Les réponses partent vers une boîte gratuite" },
    description: {
      en:
        "Reply-To is a free mailbox other than the sender's; worse with a request. Spares platforms and the organisation's own contact forms.",
      fr:
        "Reply-To est une boîte gratuite autre que celle de l'expéditeur ; pire avec une demande. Épargne les plateformes et les formulaires de contact de l'organisation.",
    },
    group: "reply",
    attack: ["T1656", "T1585.002"],
    cases: [
      { weight: "notable", needs: ["reply_to_free_mailbox"], sparedBy: ["sender_established", "mailing"] },
      { weight: "strong", needs: ["reply_to_free_mailbox", "request"], sparedBy: TALK },
    ],
    sparedBy: SPEAKS_FOR_OTHERS,
  },
  {
    id: "sender_disposable",
    label: { en: "A throwaway mailbox is used", fr: "Une boîte jetable est utilisée" },
    description: {
      en: "From or Reply-To is at a throwaway mailbox service. Spares privacy relays.",
      fr: "From ou Reply-To est chez un service de boîtes jetables. Épargne les relais de confidentialité.",
    },
    group: "reply",
    attack: ["T1585.002"],
    cases: [{ weight: "notable", needs: ["sender_disposable"] }],
  },
  {
    id: "reply_to_mismatch",
    label: { en: "Replies go to another domain", fr: "Les réponses partent vers un autre domaine" },
    description: {
      en:
        "Reply-To is at an unknown domain other than the sender's; worse with a lure. Spares established help desks, platforms and the organisation.",
      fr:
        "Reply-To est à un domaine inconnu autre que celui de l'expéditeur ; pire avec un leurre. Épargne les services d'assistance établis, les plateformes et l'organisation.",
    },
    group: "reply",
    attack: ["T1656"],
    cases: [
      { weight: "weak", needs: ["reply_to_stranger"], sparedBy: ["sender_established"] },
      {
        weight: "notable",
        needs: ["reply_to_stranger", ["lure", "asks_payment_change", "asks_secrecy"]],
        sparedBy: TALK,
      },
    ],
    sparedBy: SPEAKS_FOR_OTHERS,
  },
  {
    id: "from_multiple",
    label: { en: "The message names several senders", fr: "Le message désigne plusieurs expéditeurs" },
    description: {
      en:
        "Several From headers, or authors at different domains and no Sender: filters and mail clients may each pick another. Spares identical copies.",
      fr:
        "Plusieurs en-têtes From, ou des auteurs de domaines différents sans Sender : filtres et clients peuvent ne pas retenir le même. Épargne les copies identiques.",
    },
    category: "impersonation",
    attack: ["T1672"],
    cases: [{ weight: "strong", needs: ["from_several"] }],
  },
  {
    id: "from_malformed",
    label: { en: "The sender has no usable address", fr: "L'expéditeur n'a pas d'adresse utilisable" },
    description: {
      en:
        "Mail from outside has no From address with a domain, or has one only inside an encoded word. Spares drafts and local mail, and weighs less for a bounce.",
      fr:
        "Un message externe n'a pas d'adresse From avec un domaine, ou n'en a que dans un mot encodé. Épargne les brouillons et le courrier local, et pèse moins pour un rejet.",
    },
    attack: ["T1672"],
    cases: [{ weight: "notable", needs: ["from_unusable"] }],
    sparedBy: ["bounce"],
  },
  {
    id: "recipients_hidden",
    label: { en: "A lure was sent to hidden recipients", fr: "Un leurre a été envoyé à des destinataires cachés" },
    description: {
      en: "To is empty, undisclosed or the sender's own address, and the text is a lure. Spares announcements.",
      fr: "To est vide, masqué ou égal à l'expéditeur, et le texte est un leurre. Épargne les annonces.",
    },
    attack: ["T1566"],
    cases: [{ weight: "weak", needs: ["to_nobody", "lure"] }],
    sparedBy: VOUCHED,
  },
  {
    id: "subject_personalised",
    label: {
      en: "The subject of a lure quotes the recipient's address",
      fr: "L'objet d'un leurre cite l'adresse du destinataire",
    },
    description: {
      en:
        "A lure's subject holds the recipient's address or domain, as mailing kits fill it in. Spares real account notices.",
      fr:
        "L'objet d'un leurre contient l'adresse ou le domaine du destinataire, comme les kits d'envoi l'y insèrent. Épargne les vrais avis de compte.",
    },
    attack: ["T1566"],
    cases: [{ weight: "weak", needs: ["subject_names_recipient", "lure"] }],
    sparedBy: VOUCHED,
  },
];
