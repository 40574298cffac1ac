/** Scams that need no link: they ask for a ransom, a call, a fee or a command. */
import { FOREIGN_LINK, UNVOUCHED_LINK } from "../../observe/mod.ts";
import { SPEAKS_FOR_OTHERS, TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const SCAMS: Rule[] = [
  {
    id: "lure_extortion",
    label: { en: "The message is blackmail", fr: "Le message est un chantage" },
    description: {
      en:
        "A threat and a demand; worse with a wallet address, or from a free or forged mailbox. Spares established senders, and weighs less in newsletters.",
      fr:
        "Une menace et une exigence ; pire avec une adresse de portefeuille, ou depuis une boîte gratuite ou usurpée. Épargne les expéditeurs établis, et pèse moins dans une lettre d'information.",
    },
    group: "lure",
    category: "extortion",
    attack: ["T1657"],
    cases: [
      { weight: "strong", needs: ["asks_extortion"], sparedBy: [...VOUCHED, "mailing", "request_unsure"] },
      {
        weight: "decisive",
        needs: ["asks_extortion", ["gives_wallet", "sender_free_mailbox", "sender_forged"]],
        sparedBy: ["sender_brand", "mailing"],
      },
    ],
  },
  {
    id: "lure_run_command",
    label: { en: "The reader is told to run a command", fr: "Le lecteur est invité à lancer une commande" },
    description: {
      en:
        "Instructions to paste or run a command; worse from a false sender or with a foreign link. Spares colleagues and established senders, and weighs less in a discussion.",
      fr:
        "Des instructions pour coller ou lancer une commande ; pire d'un faux expéditeur ou avec un lien tiers. Épargne les collègues et les expéditeurs établis, et pèse moins dans une discussion.",
    },
    group: "lure",
    category: "malware",
    attack: ["T1204.004"],
    cases: [
      { weight: "strong", needs: ["asks_run_command"] },
      { weight: "decisive", needs: ["asks_run_command", ["sender_false", ...FOREIGN_LINK]] },
    ],
    sparedBy: [...VOUCHED, ...TALK, "in_thread"],
  },
  {
    id: "platform_abuse",
    label: {
      en: "A real platform carries a scammer's phone number",
      fr: "Une vraie plateforme relaie le numéro d'un escroc",
    },
    description: {
      en:
        "A genuine invoice, signature or sharing notice whose user-written text says to call to cancel a charge, in another brand's name or through a mailing alias. Spares ordinary invoices.",
      fr:
        "Un vrai avis de facture, de signature ou de partage dont le texte libre dit d'appeler pour annuler un débit, au nom d'une autre marque ou via un alias de diffusion. Épargne les factures ordinaires.",
    },
    group: "lure",
    category: "callback",
    attack: ["T1566.003", "T1566.004"],
    cases: [
      {
        weight: "strong",
        needs: [["asks_callback", "asks_tech_support"], ["sender_platform", "sender_brand"], "gives_phone", [
          "text_names_brand",
          "through_alias",
          "asks_urgency",
          "name_unrelated",
        ]],
      },
      {
        weight: "decisive",
        needs: [
          ["asks_callback", "asks_tech_support"],
          ["sender_platform", "sender_brand"],
          "gives_phone",
          "text_names_brand",
          ["through_alias", "asks_urgency"],
        ],
      },
    ],
  },
  {
    id: "lure_callback",
    label: {
      en: "A false charge or alert asks for a phone call",
      fr: "Un faux débit ou une fausse alerte demande d'appeler",
    },
    description: {
      en:
        "A charge and a number to call about it from a doubtful sender, or a claim that a device is infected; worse from a free mailbox. Spares real receipts and established senders.",
      fr:
        "Un débit et un numéro à appeler, d'un expéditeur douteux, ou l'annonce qu'un appareil est infecté ; pire depuis une boîte gratuite. Épargne les vrais reçus et les expéditeurs établis.",
    },
    group: "lure",
    category: "callback",
    attack: ["T1566.004"],
    cases: [
      {
        weight: "strong",
        needs: [
          "asks_callback",
          ["sender_disguised", "sender_forges_brand", "sender_free_mailbox", "name_holds_brand"],
          "gives_phone",
        ],
      },
      { weight: "notable", needs: ["asks_callback", ["sender_doubtful", "domain_extends_name"], "gives_phone"] },
      { weight: "strong", needs: ["asks_tech_support", ["gives_phone", ...UNVOUCHED_LINK]] },
      { weight: "decisive", needs: [["asks_callback", "asks_tech_support"], "sender_free_mailbox", "gives_phone"] },
    ],
    sparedBy: [...VOUCHED, ...TALK, "invites_check"],
  },
  {
    id: "lure_advance_fee",
    label: { en: "A stranger offers a fortune", fr: "Un inconnu propose une fortune" },
    description: {
      en:
        "An inheritance, a loan or a valuable gift. Spares colleagues and established senders whose replies stay with them, and weighs less in an article or a thread.",
      fr:
        "Un héritage, un prêt ou un cadeau de valeur. Épargne les collègues et les expéditeurs établis qui gardent leurs réponses, et pèse moins dans un article ou un fil.",
    },
    group: "lure",
    category: "scam",
    attack: ["T1657"],
    cases: [
      { weight: "strong", needs: ["asks_advance_fee"], sparedBy: VOUCHED },
      { weight: "strong", needs: ["asks_advance_fee", "reply_to_free_mailbox"], sparedBy: SPEAKS_FOR_OTHERS },
    ],
    sparedBy: [...TALK, "in_thread"],
  },
  {
    id: "lure_access_grant",
    label: { en: "The reader is asked to hand over access", fr: "Le lecteur est invité à céder un accès" },
    description: {
      en:
        "A request to enter someone else's device code on a real sign-in page, or to give a wallet's recovery phrase. Spares the services themselves and colleagues.",
      fr:
        "Une demande de saisir le code d'appareil d'un tiers sur une vraie page de connexion, ou de donner la phrase de récupération d'un portefeuille. Épargne les services eux-mêmes et les collègues.",
    },
    group: "lure",
    category: "credential_phishing",
    attack: ["T1528", "T1598"],
    cases: [
      { weight: "strong", needs: ["asks_device_code", "link_device_page"], sparedBy: ["sender_brand"] },
      {
        weight: "strong",
        needs: ["asks_device_code", ["sender_false", "sender_doubtful", "domain_extends_name", "sender_free_mailbox"]],
        sparedBy: TALK,
      },
      { weight: "strong", needs: ["asks_wallet_phrase"], sparedBy: ["sender_established", ...TALK] },
      {
        weight: "decisive",
        needs: ["asks_wallet_phrase", UNVOUCHED_LINK, ["sender_false", "sender_doubtful", "sender_free_mailbox"]],
      },
    ],
    sparedBy: ["sender_colleague"],
  },
  {
    id: "lure_reward",
    label: { en: "A prize or easy money is promised", fr: "Un gain ou de l'argent facile est promis" },
    description: {
      en:
        "An easy job, sure returns, or a prize; worse from a doubtful sender or a free mailbox. Spares established senders, and weighs less in a mailing.",
      fr:
        "Un travail facile, des gains garantis ou un lot ; pire d'un expéditeur douteux ou d'une boîte gratuite. Épargne les expéditeurs établis, et pèse moins dans un envoi en nombre.",
    },
    group: "lure",
    category: "scam",
    attack: ["T1657"],
    cases: [
      { weight: "strong", needs: [["asks_job_offer", "asks_investment"]] },
      {
        weight: "strong",
        needs: ["asks_prize", ["sender_false", "sender_doubtful", ...FOREIGN_LINK, "reply_to_free_mailbox"]],
      },
      {
        weight: "decisive",
        needs: [["asks_job_offer", "asks_investment"], [
          "sender_free_mailbox",
          "sender_false",
          "sender_doubtful",
          "domain_extends_name",
        ]],
      },
      { weight: "decisive", needs: ["asks_prize", UNVOUCHED_LINK, ["sender_false", "domain_abused_suffix"]] },
    ],
    sparedBy: [...VOUCHED, ...TALK],
  },
];
