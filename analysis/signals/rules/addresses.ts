import { domainOf, isAligned } from "../../common/mod.ts";
import { DISPOSABLE_MAIL, SENDING_PLATFORMS } from "../../policy/mod.ts";
import { brandsOwning, type Context, isFreeMail, isListed, labelOf } from "../context/mod.ts";
import { rule } from "../rule.ts";

/** Reply addresses that are neither the author's nor a recipient's. A list redirects replies by design. */
function divertedReplies({ message, delivery, hasLure }: Context): string[] {
  if (delivery.isList && (delivery.isRelayed || !hasLure)) return [];
  return message.replyTo.flatMap(({ address }) => address?.toLowerCase() ?? [])
    .filter((address) => address !== message.from.address?.toLowerCase() && !delivery.recipients.includes(address));
}

export function freeMailReplies(context: Context): string[] {
  return divertedReplies(context).filter((address) => isFreeMail(domainOf(address)));
}

export function foreignReplies(context: Context): string[] {
  const { sender, fromDomain } = context;
  if (sender.isPlatform || sender.brands.length) return [];
  return divertedReplies(context).filter((address) => {
    const domain = domainOf(address);
    return domain && labelOf(domain) !== labelOf(fromDomain ?? "") && !isListed(domain, SENDING_PLATFORMS) &&
      !context.delivery.ownDomains.some((own) => isAligned(own, domain)) &&
      (isFreeMail(domain) || !brandsOwning(domain).length);
  });
}

export const ADDRESS_RULES = [
  rule({
    id: "reply_to_freemail",
    label: { en: "Replies go to a free mailbox", fr: "Les réponses partent vers une boîte gratuite" },
    description: {
      en:
        "Reply-To is a free mailbox other than the sender's; worse with a lure. Contact forms, marketplaces and the like weigh little.",
      fr:
        "Reply-To est une boîte gratuite autre que celle de l'expéditeur ; pire avec un leurre. Les formulaires de contact, places de marché et semblables pèsent peu.",
    },
    weights: ["notable", "weak", "strong"],
    group: "reply",
    attack: ["T1656", "T1585.002"],
    detect(context) {
      const { sender, hasLure, moneyLure } = context;
      const isRelay = sender.isPlatform || sender.isColleague || sender.brands.length > 0;
      const weight = isRelay ? "weak" : hasLure || moneyLure || context.lures.availability ? "strong" : "notable";
      return freeMailReplies(context).map((evidence) => ({ weight, evidence }));
    },
  }),
  rule({
    id: "sender_disposable",
    label: { en: "A throwaway mailbox is used", fr: "Une boîte jetable est utilisée" },
    description: {
      en: "From or Reply-To is at a throwaway mailbox service. Spares privacy relays.",
      fr: "From ou Reply-To est chez un service de boîtes jetables. Épargne les relais de confidentialité.",
    },
    weights: ["notable"],
    group: "reply",
    attack: ["T1585.002"],
    detect: ({ message }) =>
      [message.from, ...message.replyTo].map(({ address }) => isListed(domainOf(address), DISPOSABLE_MAIL) && address),
  }),
  rule({
    id: "reply_to_mismatch",
    label: { en: "Replies go to another domain", fr: "Les réponses partent vers un autre domaine" },
    description: {
      en:
        "Reply-To is outside the From domain; worse with a request for money or data. Spares lists, help desks, platforms and recipients.",
      fr:
        "Reply-To est hors du domaine From ; pire avec une demande d'argent ou de données. Épargne les listes, les services d'assistance, les plateformes et les destinataires.",
    },
    weights: ["weak", "notable"],
    group: "reply",
    attack: ["T1656"],
    detect: (context) =>
      foreignReplies(context).map((evidence) => ({ weight: context.moneyLure ? "notable" : "weak", evidence })),
  }),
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
    id: "from_malformed",
    label: { en: "The sender has no usable address", fr: "L'expéditeur n'a pas d'adresse utilisable" },
    description: {
      en:
        "Mail from outside has no From address with a domain, or has one only inside an encoded word. Spares bounces, drafts and local mail.",
      fr:
        "Un message externe n'a pas d'adresse From avec un domaine, ou n'en a que dans un mot encodé. Épargne les rejets, les brouillons et le courrier local.",
    },
    weights: ["notable"],
    attack: ["T1672"],
    detect: ({ message, fromDomain, route, delivery, hasLure }) => [
      !fromDomain?.includes(".") && route.entry !== null && (hasLure || !delivery.isBounce) &&
      `From: ${message.headers.first("from") ?? "∅"}`,
    ],
  }),
  rule({
    id: "recipients_hidden",
    label: { en: "A lure was sent to hidden recipients", fr: "Un leurre a été envoyé à des destinataires cachés" },
    description: {
      en:
        "To is empty, undisclosed or the sender's own address, and the text is a lure. Spares announcements and lists.",
      fr: "To est vide, masqué ou égal à l'expéditeur, et le texte est un leurre. Épargne les annonces et les listes.",
    },
    weights: ["weak"],
    attack: ["T1566"],
    detect: ({ message: { to, from, headers }, hasLure, delivery }) => [
      hasLure && !delivery.isList && to.every(({ address }) => !address || address === from.address) &&
      `To: ${headers.first("to") ?? "∅"}`,
    ],
  }),
  rule({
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
    weights: ["weak"],
    attack: ["T1566"],
    detect({ message: { subject }, delivery, hasLure, sender }) {
      if (!hasLure || sender.standing === "named") return [];
      const start = subject.slice(0, 300).toLowerCase();
      return [[...delivery.recipients, ...delivery.ownDomains].some((own) => start.includes(own)) && subject];
    },
  }),
];
