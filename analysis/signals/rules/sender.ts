import { domainOf, isAligned } from "../../common/domains.ts";
import { rule } from "../rule.ts";

export const SENDER_RULES = [
  rule({
    id: "from_multiple",
    label: { en: "The message names several senders", fr: "Le message désigne plusieurs expéditeurs" },
    description: {
      en:
        "Several From headers, or authors at different domains and no Sender: filters and mail clients may each pick another. Spares identical copies.",
      fr:
        "Plusieurs en-têtes From, ou des auteurs de domaines différents sans Sender : filtres et clients peuvent ne pas retenir le même. Épargne les copies identiques.",
    },
    weights: ["strong"],
    attack: ["T1672"],
    detect({ message: { authors, headers, sender }, fromDomain }) {
      const addresses = [...new Set(authors.flatMap(({ address }) => address?.toLowerCase() ?? []))];
      const isAmbiguous = headers.all("from").length > 1 ||
        (!sender.address && addresses.some((address) => !isAligned(domainOf(address), fromDomain)));
      return addresses.length > 1 && isAmbiguous ? addresses : [];
    },
  }),
  rule({
    id: "reply_to_mismatch",
    label: { en: "Replies go to another domain", fr: "Les réponses partent vers un autre domaine" },
    description: {
      en: "Reply-To is outside the From domain. Spares lists, and a Reply-To that is one of the recipients.",
      fr: "Reply-To est hors du domaine From. Épargne les listes, et un Reply-To qui est l'un des destinataires.",
    },
    weights: ["weak"],
    group: "reply",
    attack: ["T1656"],
    detect: ({ message: { replyTo, to, headers }, fromDomain }) =>
      replyTo.map(({ address }) =>
        !headers.has("list-id") && !isAligned(domainOf(address), fromDomain) &&
        !to.some((recipient) => recipient.address === address) && address
      ),
  }),
];
