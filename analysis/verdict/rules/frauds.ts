/** Business fraud: someone poses as a supplier, a manager or an employee, and asks for money. */
import { FOREIGN_LINK, MONEY_ASK } from "../../observe/mod.ts";
import { SPEAKS_FOR_OTHERS, TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const FRAUDS: Rule[] = [
  {
    id: "lure_payment_change",
    label: {
      en: "The message redirects a payment or asks for gift cards",
      fr: "Le message détourne un paiement ou demande des cartes cadeaux",
    },
    description: {
      en:
        "New bank details, a payroll change or a gift-card purchase; worse from a doubtful sender, or with secrecy or diverted replies. Spares colleagues and invoices that only print an IBAN, and weighs less when it invites a check.",
      fr:
        "De nouvelles coordonnées bancaires, un changement de RIB ou un achat de cartes cadeaux ; pire d'un expéditeur douteux, dans le secret ou avec des réponses détournées. Épargne les collègues et les factures qui portent seulement un IBAN, et pèse moins s'il invite à vérifier.",
    },
    group: "lure",
    category: "payment_fraud",
    attack: ["T1657", "T1656"],
    cases: [
      // A real supplier's mailbox can be taken over, so no rank excuses new bank details.
      { weight: "strong", needs: ["asks_payment_change"], sparedBy: ["sender_colleague", "sender_brand"] },
      { weight: "strong", needs: ["asks_gift_card"], sparedBy: VOUCHED },
      {
        weight: "decisive",
        needs: [["asks_payment_change", "asks_gift_card"], [
          "sender_false",
          "sender_doubtful",
          "domain_extends_name",
          "asks_secrecy",
          "name_claims_recipient",
        ]],
        sparedBy: SPEAKS_FOR_OTHERS,
      },
      {
        weight: "decisive",
        needs: [["asks_payment_change", "asks_gift_card"], "reply_to_free_mailbox"],
        sparedBy: ["sender_platform"],
      },
      {
        weight: "decisive",
        needs: ["asks_gift_card", "sender_free_mailbox", ["sender_has_title", "asks_availability"]],
      },
    ],
    sparedBy: [...TALK, "invites_check"],
  },
  {
    id: "lure_payment_request",
    label: {
      en: "A doubtful sender asks for money or confidential data",
      fr: "Un expéditeur douteux demande de l'argent ou des données confidentielles",
    },
    description: {
      en:
        "A request to pay, or to send invoices, codes or identity papers, with a false thread, diverted replies, a failed check, or secrecy. Spares ordinary reminders.",
      fr:
        "Une demande de payer, ou d'envoyer factures, codes ou pièces d'identité, avec un faux fil, des réponses détournées, un contrôle en échec ou le secret. Épargne les relances ordinaires.",
    },
    group: "lure",
    category: "payment_fraud",
    attack: ["T1657", "T1598"],
    cases: [
      {
        weight: "strong",
        needs: [["asks_payment_request", "asks_data_request"], [
          "sender_disguised",
          "own_domain_forged",
          "asks_secrecy",
          "reply_to_free_mailbox",
          "quotes_colleague_unthreaded",
        ]],
      },
      // A forwarder breaks the checks of an honest reminder too, but gives the money nowhere else to go.
      {
        weight: "strong",
        needs: [["asks_payment_request", "asks_data_request"], "sender_forged", [
          "gives_iban",
          "reply_to_stranger",
          ...FOREIGN_LINK,
        ]],
        sparedBy: ["relayed"],
      },
      {
        weight: "strong",
        needs: [["asks_payment_request", "asks_data_request"], "sender_free_mailbox", [
          "sender_has_title",
          "name_claims_recipient",
          "name_holds_brand",
        ]],
      },
      { weight: "strong", needs: ["asks_data_request", "sender_free_mailbox"] },
      {
        weight: "notable",
        needs: [["asks_payment_request", "asks_data_request"], [
          "domain_extends_name",
          "domain_other_suffix",
          "own_domain_unproven",
          "reply_unthreaded",
        ]],
        sparedBy: ["sender_established"],
      },
    ],
    sparedBy: [...SPEAKS_FOR_OTHERS, ...TALK, "invites_check"],
  },
  {
    id: "lure_executive_pretext",
    label: {
      en: "An outsider opens a conversation as a manager would",
      fr: "Un tiers engage la conversation comme le ferait un dirigeant",
    },
    description: {
      en:
        "Asks whether the reader is available, or for a discreet favour, from a free mailbox or a doubtful sender. Spares colleagues, and weighs less in a thread.",
      fr:
        "Demande si le lecteur est disponible, ou un service discret, depuis une boîte gratuite ou un expéditeur douteux. Épargne les collègues, et pèse moins dans un fil.",
    },
    group: "lure",
    category: "payment_fraud",
    attack: ["T1656", "T1598"],
    cases: [
      { weight: "strong", needs: [["asks_availability", "asks_secrecy"], ["sender_false", "reply_to_free_mailbox"]] },
      {
        weight: "strong",
        needs: ["asks_availability", ["sender_free_mailbox", "name_unrelated"], [
          "sender_has_title",
          "name_claims_recipient",
        ]],
      },
      { weight: "strong", needs: ["asks_secrecy", ["sender_free_mailbox", "sender_has_title", "domain_compound"]] },
      { weight: "notable", needs: ["asks_availability", "sender_free_mailbox"] },
    ],
    sparedBy: [...VOUCHED, ...TALK, "in_thread", "invites_check"],
  },
  {
    id: "secrecy_language",
    label: { en: "The sender discourages any check", fr: "L'expéditeur décourage toute vérification" },
    description: {
      en:
        "A request for money or a favour comes with secrecy, or with a reason not to call; worse from a free mailbox. Spares legal footers.",
      fr:
        "Une demande d'argent ou de service s'accompagne du secret, ou d'une raison de ne pas appeler ; pire depuis une boîte gratuite. Épargne les mentions légales.",
    },
    category: "payment_fraud",
    attack: ["T1656"],
    cases: [
      { weight: "notable", needs: ["asks_secrecy", MONEY_ASK] },
      { weight: "strong", needs: ["asks_secrecy", MONEY_ASK, ["sender_free_mailbox", "sender_false"]] },
    ],
    sparedBy: [...SPEAKS_FOR_OTHERS, ...TALK],
  },
  {
    id: "fake_reply",
    label: { en: "The message poses as a reply", fr: "Le message se fait passer pour une réponse" },
    description: {
      en:
        "A request comes under a subject that starts with Re:, but no header ties it to a thread; worse when it asks for money and quotes a colleague. Spares Outlook threads and ticket systems.",
      fr:
        "Une demande arrive sous un objet en Re:, mais aucun en-tête ne la rattache à un fil ; pire si elle porte sur de l'argent et cite un collègue. Épargne les fils Outlook et les outils d'assistance.",
    },
    category: "impersonation",
    attack: ["T1656", "T1036"],
    cases: [
      { weight: "weak", needs: ["reply_unthreaded", [...MONEY_ASK, "lure"]] },
      { weight: "strong", needs: ["quotes_colleague_unthreaded", MONEY_ASK] },
    ],
    sparedBy: [...VOUCHED, "mailing"],
  },
];
