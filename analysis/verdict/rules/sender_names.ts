/** Display names that claim more than the address shows. */
import { LINK_ASK, MONEY_ASK } from "../../observe/mod.ts";
import { SPEAKS_FOR_OTHERS, TALK, VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const SENDER_NAMES: Rule[] = [
  {
    id: "from_brand_impersonation",
    label: {
      en: "The sender uses a brand's name without its domain",
      fr: "L'expéditeur prend le nom d'une marque sans en avoir le domaine",
    },
    description: {
      en:
        "The display name is a known brand or public service on a domain that is not its own; or a request comes under a well-known site's name. Spares surnames, ordinary words and a brand's other established domains.",
      fr:
        "Le nom affiché est une marque ou un service public connu, sur un domaine qui n'est pas le sien ; ou une demande arrive sous le nom d'un site connu. Épargne les patronymes, les mots courants et les autres domaines établis d'une marque.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656"],
    cases: [
      { weight: "strong", needs: ["name_is_brand"], sparedBy: ["domain_bears_brand"] },
      { weight: "strong", needs: [["name_holds_brand", "name_is_site"], "request"], sparedBy: ["domain_is_brand"] },
    ],
    sparedBy: [...SPEAKS_FOR_OTHERS, "relayed"],
  },
  {
    id: "from_name_other_address",
    label: { en: "The sender's name shows another address", fr: "Le nom de l'expéditeur affiche une autre adresse" },
    description: {
      en:
        "The display name holds an address at another domain than the real one. Spares platforms and alias services, and weighs less on a list.",
      fr:
        "Le nom affiché contient une adresse d'un autre domaine que la vraie. Épargne les plateformes et services d'alias, et pèse moins sur une liste.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656", "T1036"],
    cases: [{ weight: "strong", needs: ["name_other_address"] }],
    sparedBy: [...SPEAKS_FOR_OTHERS, "sender_vendor", "mailing"],
  },
  {
    id: "from_name_recipient_org",
    label: {
      en: "An outsider writes in the name of the recipient's organisation",
      fr: "Un tiers écrit au nom de l'organisation du destinataire",
    },
    description: {
      en:
        "The display name or the signature of a request puts an outside sender in the recipient's organisation. Spares HR and ticketing platforms, and weighs little for a vendor that links to itself.",
      fr:
        "Le nom affiché ou la signature d'une demande place un expéditeur externe dans l'organisation du destinataire. Épargne les plateformes RH et d'assistance, et pèse peu pour un prestataire qui mène chez lui.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656"],
    cases: [
      { weight: "strong", needs: [["name_claims_recipient", "signature_claims_recipient"], ["lure", ...MONEY_ASK]] },
      {
        weight: "strong",
        needs: [["name_claims_recipient", "signature_claims_recipient"], "sender_free_mailbox", "request"],
      },
      { weight: "weak", needs: ["name_claims_recipient", "request"] },
    ],
    sparedBy: [...SPEAKS_FOR_OTHERS, "sender_vendor", ...TALK],
  },
  {
    id: "from_freemail_official",
    label: {
      "en": "A department or a manager writes from a free mailbox",
      "fr": "Un service ou un dirigeant écrit depuis une boîte gratuite",
    },
    description: {
      en:
        "A request comes from a free mailbox whose name or address is that of a department or a manager. Spares private people and sole traders.",
      fr:
        "Une demande vient d'une boîte gratuite dont le nom ou l'adresse est celui d'un service ou d'un dirigeant. Épargne les particuliers et les indépendants.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1585.002", "T1656"],
    cases: [{ weight: "strong", needs: ["sender_free_official", "request"] }],
    sparedBy: [...TALK, "in_thread"],
  },
  {
    id: "from_name_anonymous_role",
    label: {
      en: "The sender poses as a department or a system, without saying whose",
      fr: "L'expéditeur se présente comme un service ou un système, sans dire lequel",
    },
    description: {
      en:
        "A lure comes from an outside name such as Mail Administrator; worse when its link is on a host open to anyone. Spares a help desk that links to itself.",
      fr:
        "Un leurre vient d'un nom externe tel que Support messagerie ; pire si son lien est chez un hôte ouvert à tous. Épargne un service d'assistance qui mène chez lui.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656"],
    cases: [
      { weight: "notable", needs: ["name_is_role", "lure"] },
      { weight: "strong", needs: ["name_is_role", LINK_ASK, "lure_link_open"] },
    ],
    sparedBy: [...SPEAKS_FOR_OTHERS, "sender_vendor", ...TALK, "sender_names_itself"],
  },
  {
    id: "from_name_unrelated",
    label: {
      "en": "The sender's name has nothing to do with the address",
      "fr": "Le nom de l'expéditeur est sans rapport avec son adresse",
    },
    description: {
      en:
        "A lure comes under a name of which the address bears no trace, as from a mailbox that was taken over. Spares established senders, and firms that link to themselves.",
      fr:
        "Un leurre arrive sous un nom dont l'adresse ne porte aucune trace, comme depuis une boîte piratée. Épargne les expéditeurs établis, et les entreprises qui mènent chez elles.",
    },
    group: "sender_name",
    category: "impersonation",
    attack: ["T1656", "T1586.002"],
    cases: [{ weight: "strong", needs: ["name_unrelated", "lure"] }],
    sparedBy: [...VOUCHED, "sender_platform", ...TALK, "mailing", "sender_names_itself"],
  },
];
