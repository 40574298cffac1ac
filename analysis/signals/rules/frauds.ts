/** Business fraud: someone poses as a supplier, a manager or an employee, and asks for money. */
import { domainOf, isAligned } from "../../common/mod.ts";
import { type Context, plainProse, TITLE_WORDS, wordsOf } from "../context/mod.ts";
import { rule } from "../rule.ts";
import { foreignReplies, freeMailReplies } from "./addresses.ts";
import { isVouched, quoted } from "./shared.ts";

/** An Outlook Thread-Index of one message is 22 bytes; each reply adds 5. */
const FIRST_THREAD_INDEX_LENGTH = 32;

function isFakeReply({ wording, message: { headers } }: Context): boolean {
  const quotesThread = wording.isReplySubject || (wording.isForwardSubject && wording.hasQuotedHeaders);
  return quotesThread && !headers.has("in-reply-to") && !headers.has("references") &&
    (headers.first("thread-index") ?? "").length <= FIRST_THREAD_INDEX_LENGTH;
}

/** Something other than the wording says that the sender may not be who the reader thinks. */
function isDoubtful(context: Context): boolean {
  const { sender, fromDomain, imitation } = context;
  if (sender.isColleague) return freeMailReplies(context).length > 0;
  const likeness = imitation(fromDomain ?? "")?.likeness;
  return sender.isSpoofed || !!sender.claimedBrand || !!likeness || isFakeReply(context) ||
    foreignReplies(context).length > 0;
}

function claimsAuthority({ message, wording }: Context): boolean {
  return wordsOf(`${message.from.name ?? ""} ${message.from.address ?? ""} ${plainProse(wording)}`).some((word) =>
    TITLE_WORDS.has(word.replace(/\d+/g, ""))
  );
}

export const FRAUD_RULES = [
  rule({
    id: "lure_payment_change",
    label: {
      en: "The message redirects a payment or asks for gift cards",
      fr: "Le message détourne un paiement ou demande des cartes cadeaux",
    },
    description: {
      en:
        "New bank details, a payroll change or a gift-card purchase; worse from a free mailbox, a doubtful sender or with secrecy. Spares invoices that only print an IBAN.",
      fr:
        "De nouvelles coordonnées bancaires, un changement de RIB ou un achat de cartes cadeaux ; pire depuis une boîte gratuite, un expéditeur douteux ou dans le secret. Épargne les factures qui portent seulement un IBAN.",
    },
    weights: ["notable", "strong", "decisive"],
    group: "lure",
    attack: ["T1657", "T1656"],
    detect(context) {
      const { lures, sender, delivery } = context;
      const quote = lures.payment_change ?? lures.gift_card;
      if (!quote || isVouched(context) || (sender.standing === "named" && delivery.isBulk)) return [];
      if (lures.gift_card && !sender.isColleague && sender.standing !== "named") {
        const isPretext = !!(lures.secrecy ?? lures.availability) || sender.isFreeMail || claimsAuthority(context);
        return [{ weight: isPretext ? "decisive" : "strong", evidence: quoted(lures.gift_card) }];
      }
      const isPressed = !sender.isColleague && !!lures.urgency;
      const isStrong = isDoubtful(context) || !!lures.secrecy || sender.isFreeMail || sender.standing === "masked" ||
        isPressed;
      return [{ weight: isStrong ? "strong" : "notable", evidence: quoted(quote) }];
    },
  }),
  rule({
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
    weights: ["strong", "notable"],
    group: "lure",
    attack: ["T1657", "T1598"],
    detect(context) {
      const { lures, sender } = context;
      const quote = lures.payment_request ?? lures.data_request;
      if (!quote || isVouched(context)) return [];
      const isOutOfPlace = isFakeReply(context) ||
        (sender.isFreeMail && (claimsAuthority(context) || sender.standing === "masked"));
      if (
        isOutOfPlace || (lures.secrecy && !sender.isColleague) || (isDoubtful(context) && sender.standing !== "named")
      ) return [quoted(quote)];
      return [isDoubtful(context) && { weight: "notable", evidence: quoted(quote) }];
    },
  }),
  rule({
    id: "lure_executive_pretext",
    label: {
      en: "An outsider opens a conversation as a manager would",
      fr: "Un tiers engage la conversation comme le ferait un dirigeant",
    },
    description: {
      en:
        "Asks whether the reader is available, or for a discreet favour, from a free mailbox or a doubtful sender; worse with a title or secrecy. Spares colleagues and friends.",
      fr:
        "Demande si le lecteur est disponible, ou un service discret, depuis une boîte gratuite ou un expéditeur douteux ; pire avec un titre ou le secret. Épargne les collègues et les amis.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1656", "T1598"],
    detect(context) {
      const { lures, sender, delivery, message } = context;
      const isStart = !message.headers.has("in-reply-to");
      const quote = lures.availability ?? lures.secrecy;
      if (!quote || !isStart || !delivery.ownDomains.length || !(sender.isFreeMail || isDoubtful(context))) return [];
      return [{
        weight: (lures.availability && lures.secrecy) || claimsAuthority(context) ? "strong" : "notable",
        evidence: quoted(quote),
      }];
    },
  }),
  rule({
    id: "secrecy_language",
    label: { en: "The sender discourages any check", fr: "L'expéditeur décourage toute vérification" },
    description: {
      en:
        "A request for money or a favour comes with secrecy, or with a reason not to call; worse from a free mailbox. Spares legal footers.",
      fr:
        "Une demande d'argent ou de service s'accompagne du secret, ou d'une raison de ne pas appeler ; pire depuis une boîte gratuite. Épargne les mentions légales.",
    },
    weights: ["notable", "strong"],
    attack: ["T1656"],
    detect: ({ lures, moneyLure, sender }) => [
      lures.secrecy && moneyLure && !sender.isColleague && !sender.brands.length &&
      { weight: sender.isFreeMail ? "strong" : "notable", evidence: quoted(lures.secrecy) },
    ],
  }),
  rule({
    id: "fake_reply",
    label: { en: "The message poses as a reply", fr: "Le message se fait passer pour une réponse" },
    description: {
      en:
        "The subject starts with Re: but no header ties it to a thread; worse when it asks for money or quotes a colleague. Spares forwards, Outlook threads and ticket systems.",
      fr:
        "L'objet commence par Re: mais aucun en-tête ne le rattache à un fil ; pire s'il demande de l'argent ou cite un collègue. Épargne les transferts, les fils Outlook et les outils d'assistance.",
    },
    weights: ["weak", "notable", "strong"],
    attack: ["T1656", "T1036"],
    detect(context) {
      const { message, wording, delivery, moneyLure, hasLure, sender } = context;
      if (
        !isFakeReply(context) || isVouched(context) || sender.isColleague ||
        /\[?#\d|\[[\w -]*\d{3}/.test(message.subject.slice(0, 200))
      ) return [];
      const colleague = wording.quotedFrom.find((address) =>
        delivery.ownDomains.some((own) => isAligned(own, domainOf(address)))
      );
      const isAsking = !!moneyLure || hasLure;
      if (!wording.isReplySubject && !(colleague && isAsking)) return [];
      const evidence = colleague && isAsking ? `${message.subject} (${colleague})` : message.subject;
      return [{ weight: isAsking ? (colleague ? "strong" : "notable") : "weak", evidence }];
    },
  }),
];
