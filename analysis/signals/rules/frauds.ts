/** Wording that needs no link: it asks for a transfer, a call, a reply or a command. */
import { domainOf, isAligned } from "../../common/domains.ts";
import type { Context } from "../context/mod.ts";
import { plainProse } from "../context/sender.ts";
import { TITLE_WORDS, wordsOf } from "../context/words.ts";
import { rule } from "../rule.ts";
import { foreignReplies, freeMailReplies } from "./addresses.ts";
import { claimedBrands } from "./lures.ts";
import { lureEvidence } from "./shared.ts";

/** An Outlook Thread-Index of one message is 22 bytes; each reply adds 5. */
const FIRST_THREAD_INDEX_LENGTH = 32;

const DEVICE_PAGE = /\/(?:device(?:login|auth)?|link)\/?$/i;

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

function isVouched({ sender }: Context): boolean {
  return sender.brands.length > 0 || sender.isPlatform;
}

const quoted = (quote: string) => lureEvidence(quote, []);

export const FRAUD_RULES = [
  rule({
    id: "lure_extortion",
    label: { en: "The message is blackmail", fr: "Le message est un chantage" },
    description: {
      en: "A threat and a demand; worse with a wallet address. Spares exchange notices, donation footers and articles.",
      fr:
        "Une menace et une exigence ; pire avec une adresse de portefeuille. Épargne les avis de plateformes d'échange, les appels aux dons et les articles.",
    },
    weights: ["strong", "decisive"],
    group: "lure",
    attack: ["T1657"],
    detect({ lures, wording: { wallets }, sender, delivery, hints }) {
      if (!lures.extortion || (sender.standing === "named" && (!wallets.length || delivery.isBulk))) return [];
      return [{
        weight: wallets.length || hints().has("wallet") ? "decisive" : "strong",
        evidence: quoted(lures.extortion),
      }, ...wallets];
    },
  }),
  rule({
    id: "lure_run_command",
    label: { en: "The reader is told to run a command", fr: "Le lecteur est invité à lancer une commande" },
    description: {
      en:
        "Instructions to paste a command into the Run box or a terminal. Spares colleagues, lists, and vendors that write under their own name.",
      fr:
        "Des instructions pour coller une commande dans Exécuter ou un terminal. Épargne les collègues, les listes, et les éditeurs qui écrivent sous leur nom.",
    },
    weights: ["strong", "notable", "decisive"],
    group: "lure",
    attack: ["T1204.004"],
    detect(context) {
      const { lures, sender, delivery } = context;
      if (!lures.run_command || sender.isColleague || delivery.isRelayed || isVouched(context)) return [];
      const weight = ({ named: "notable", person: "strong", masked: "decisive" } as const)[sender.standing];
      return [{ weight, evidence: quoted(lures.run_command) }];
    },
  }),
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
      const { lures, wording: { urgency }, sender, delivery } = context;
      const quote = lures.payment_change ?? lures.gift_card;
      if (!quote || isVouched(context) || (sender.standing === "named" && delivery.isBulk)) return [];
      const isPressed = !sender.isColleague && (urgency.length > 0 || !!lures.payment_request);
      // An honest change of bank details asks to be checked by phone.
      const isExplicit = !!context.wording.lures.payment_change || context.hints().has("former") ||
        (context.hints().has("accountNumber") && context.hints().has("bank") && !context.message.files.length);
      const isUnchecked = isExplicit && !sender.isColleague && !context.hints().has("call");
      if (lures.gift_card && !sender.isColleague && sender.standing !== "named" && context.wording.lures.gift_card) {
        const isPretext = !!(lures.secrecy ?? lures.availability) || context.hints().has("code") ||
          claimsAuthority(context);
        return [{ weight: isPretext ? "decisive" : "strong", evidence: quoted(lures.gift_card) }];
      }
      const isStrong = isUnchecked || isDoubtful(context) || !!lures.secrecy ||
        (sender.isFreeMail && (isExplicit || context.hints().has("salary") || !!lures.gift_card)) ||
        (isExplicit && (sender.standing === "masked" || isPressed));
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
    weights: ["strong", "decisive"],
    group: "lure",
    attack: ["T1566.003", "T1566.004"],
    detect(context) {
      const { lures, wording: { phoneNumbers, urgency }, delivery, message } = context;
      const quote = lures.callback ?? lures.tech_support;
      if (!quote || !phoneNumbers.length || !isVouched(context)) return [];
      const isResent = delivery.forwardedBy !== null ||
        message.to.some(({ address }) => /\.onmicrosoft\.com$/i.test(address ?? ""));
      const marks = [isResent, claimedBrands(context).length > 0, context.sender.isPlatform && urgency.length > 0]
        .filter(Boolean);
      return marks.length
        ? [{ weight: marks.length > 1 ? "decisive" : "strong", evidence: quoted(quote) }, phoneNumbers[0]]
        : [];
    },
  }),
  rule({
    id: "lure_callback",
    label: {
      en: "A false charge or alert asks for a phone call",
      fr: "Un faux débit ou une fausse alerte demande d'appeler",
    },
    description: {
      en:
        "A charge, renewal or infection, and a number to call to undo it, from a sender that is not the business named; worse from a free mailbox. Spares real receipts.",
      fr:
        "Un débit, un renouvellement ou une infection, et un numéro à appeler pour l'annuler, d'un expéditeur qui n'est pas l'entreprise nommée ; pire depuis une boîte gratuite. Épargne les vrais reçus.",
    },
    weights: ["strong", "decisive"],
    group: "lure",
    attack: ["T1566.004"],
    detect(context) {
      const { lures, wording: { phoneNumbers }, sender } = context;
      const quote = lures.callback ?? lures.tech_support;
      if (!quote || sender.standing === "named") return [];
      const hasBrand = !!sender.claimedBrand || claimedBrands(context).length > 0;
      const isExplicit = !!(context.wording.lures.callback ?? context.wording.lures.tech_support);
      if (
        !hasBrand &&
        (sender.standing === "person"
          ? !(sender.isFreeMail && isExplicit)
          : !isExplicit && !context.hints().has("call"))
      ) return [];
      return [
        { weight: hasBrand && !sender.claimedBrand ? "decisive" : "strong", evidence: quoted(quote) },
        phoneNumbers[0],
      ];
    },
  }),
  rule({
    id: "lure_advance_fee",
    label: { en: "A stranger offers a fortune", fr: "Un inconnu propose une fortune" },
    description: {
      en: "An inheritance, a lottery or funds to move. Spares senders that write under their own domain's name.",
      fr:
        "Un héritage, une loterie ou des fonds à transférer. Épargne les expéditeurs qui écrivent sous le nom de leur domaine.",
    },
    weights: ["strong"],
    group: "lure",
    attack: ["T1657"],
    detect(context) {
      const { lures, sender } = context;
      const isDiverted = freeMailReplies(context).length > 0;
      if (!lures.advance_fee || (sender.standing === "named" && !isDiverted)) return [];
      return [quoted(lures.advance_fee)];
    },
  }),
  rule({
    id: "lure_access_grant",
    label: { en: "The reader is asked to hand over access", fr: "Le lecteur est invité à céder un accès" },
    description: {
      en:
        "A request to enter someone else's device code on a real sign-in page, or to give a wallet's recovery phrase. Spares the services themselves and colleagues.",
      fr:
        "Une demande de saisir le code d'appareil d'un tiers sur une vraie page de connexion, ou de donner la phrase de récupération d'un portefeuille. Épargne les services eux-mêmes et les collègues.",
    },
    weights: ["strong"],
    group: "lure",
    attack: ["T1528", "T1598"],
    detect({ lures, sender, actions, targets, hints }) {
      if (sender.brands.length || sender.isColleague) return [];
      const pages = actions.filter(({ brands, landing }) => brands.length > 0 && DEVICE_PAGE.test(landing.pathname));
      const deviceCode = pages.length
        ? lures.device_code ?? hints().lures.device_code
        : sender.standing !== "named" && lures.device_code;
      return [
        deviceCode && lureEvidence(deviceCode, pages),
        (sender.standing !== "named" || targets.length > 0) && lures.wallet_phrase &&
        lureEvidence(lures.wallet_phrase, targets),
      ];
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
      const quote = lures.availability ?? context.wording.lures.secrecy;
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
