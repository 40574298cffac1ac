/** Scams that need no link: they ask for a ransom, a call, a fee or a command. */
import { findPhoneNumbers, findWallets } from "../../language/mod.ts";
import { rule } from "../rule.ts";
import { freeMailReplies } from "./addresses.ts";
import { claimedBrands } from "./lures.ts";
import { isVouched, lureEvidence, quoted } from "./shared.ts";

const DEVICE_PAGE = /\/(?:device(?:login|auth)?|link)\/?$/i;

export const SCAM_RULES = [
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
    detect({ lures, wording, sender, delivery }) {
      const wallets = lures.extortion ? findWallets(wording.all) : [];
      if (!lures.extortion || (sender.standing === "named" && (!wallets.length || delivery.isBulk))) return [];
      return [{
        weight: wallets.length ? "decisive" : "strong",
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
      const { lures, wording, delivery, message } = context;
      const quote = lures.callback ?? lures.tech_support;
      const phoneNumbers = quote ? findPhoneNumbers(wording.all) : [];
      if (!quote || !phoneNumbers.length || !isVouched(context)) return [];
      const isResent = delivery.forwardedBy !== null ||
        message.to.some(({ address }) => /\.onmicrosoft\.com$/i.test(address ?? ""));
      const marks = [isResent, claimedBrands(context).length > 0, context.sender.isPlatform && !!lures.urgency]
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
      const { lures, wording, sender } = context;
      const quote = lures.callback ?? lures.tech_support;
      if (!quote || sender.standing === "named") return [];
      const hasBrand = !!sender.claimedBrand || claimedBrands(context).length > 0;
      if (!hasBrand && sender.standing === "person" && !sender.isFreeMail) return [];
      return [
        { weight: hasBrand && !sender.claimedBrand ? "decisive" : "strong", evidence: quoted(quote) },
        findPhoneNumbers(wording.all)[0],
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
    detect({ lures, sender, actions, targets }) {
      if (sender.brands.length || sender.isColleague) return [];
      const pages = actions.filter(({ brands, landing }) => brands.length > 0 && DEVICE_PAGE.test(landing.pathname));
      const deviceCode = pages.length ? lures.device_code : sender.standing !== "named" && lures.device_code;
      return [
        deviceCode && lureEvidence(deviceCode, pages),
        (sender.standing !== "named" || targets.length > 0) && lures.wallet_phrase &&
        lureEvidence(lures.wallet_phrase, targets),
      ];
    },
  }),
];
