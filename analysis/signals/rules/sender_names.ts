import { baseDomain, domainOf, isAligned } from "../../common/mod.ts";
import { findEmails } from "../../links/mod.ts";
import { PRIVACY_RELAYS } from "../../policy/mod.ts";
import {
  brandsOwning,
  type Context,
  findBrands,
  isGenericWord,
  isListed,
  isOneEdit,
  joinedRuns,
  labelOf,
  namesLabel,
  plainProse,
  ROLE_WORDS,
  skeleton,
  TITLE_WORDS,
  wordsOf,
} from "../context/mod.ts";
import { rule } from "../rule.ts";
import { mailboxOf, weighImitation } from "./shared.ts";

/** A line this short can be a signature. */
const MAX_SIGNATURE_LINE = 80;

/** A line such as "Finance Director, Harbour Works", from someone who is not there. */
function signatureClaim({ wording, delivery }: Context): string | undefined {
  const labels = delivery.ownDomains.map(labelOf);
  const lines = plainProse(wording).split("\n").filter((line) => line.trim());
  return lines.map((line, index) => line.length > MAX_SIGNATURE_LINE || index === 0 ? "" : line).find(
    (line, index, short) => {
      const near = wordsOf(`${short[index - 1] ?? ""} ${line}`);
      return labels.some((label) => namesLabel(wordsOf(line), label)) &&
        near.some((word) => ROLE_WORDS.has(word) || TITLE_WORDS.has(word));
    },
  );
}

/** The organisation's name in the signature, when the domain spells it slightly wrong. */
function misspeltName({ fromDomain, sender, message, wording }: Context): string | null {
  const label = labelOf(fromDomain ?? "").replaceAll("-", "");
  if (sender.isFreeMail || sender.brands.length || label.length < 8) return null;
  const words = wordsOf(`${message.from.name ?? ""}\n${plainProse(wording)}`);
  const runs = [...joinedRuns(words, 4)].filter(({ text }) => Math.abs(text.length - label.length) < 2);
  if (runs.some(({ text }) => text === label)) return null;
  // A plural or a dropped article is how honest firms shorten their names.
  const isInner = (text: string) => text[0] === label[0] && text.at(-1) === label.at(-1);
  const found = runs.find(({ text, start, end }) =>
    skeleton(text) === skeleton(label) ||
    (isInner(text) && isOneEdit(text, label) && words.slice(start, end).every((word) => word.length > 1))
  );
  return found ? words.slice(found.start, found.end).join(" ") : null;
}

export const SENDER_NAME_RULES = [
  rule({
    id: "from_brand_impersonation",
    label: {
      en: "The sender uses a brand's name without its domain",
      fr: "L'expéditeur prend le nom d'une marque sans en avoir le domaine",
    },
    description: {
      en:
        "The display name is a known brand or public service, alone or with words such as Support, on a domain that is not its own. Spares surnames, ordinary words and partners under their own name.",
      fr:
        "Le nom affiché est une marque ou un service public connu, seul ou avec des mots comme Support, sur un domaine qui n'est pas le sien. Épargne les patronymes, les mots courants et les partenaires sous leur propre nom.",
    },
    weights: ["strong", "notable"],
    group: "sender_name",
    attack: ["T1656"],
    detect(context) {
      const { sender, message, fromDomain, hasLure, targets, actions } = context;
      if (!fromDomain || sender.isColleague) return [];
      const claim = sender.claimedBrand ??
        (hasLure && sender.standing !== "named"
          ? findBrands(message.from.name ?? "").find(({ brand, isAmbiguous }) =>
            !isAmbiguous && !brandsOwning(fromDomain).includes(brand)
          )
          : null);
      if (!claim) return [];
      const evidence = `${claim.brand.name} ≠ ${mailboxOf(message.from)}`;
      if ((hasLure && sender.standing !== "named") || targets.some(({ owner }) => owner === "stranger")) {
        return [evidence];
      }
      if (claim.isAmbiguous && !targets.length && sender.nameWords.length === 1) return [];
      // No list has every regional or mailing domain of a brand, nor every agency that writes for it.
      const isPlausible = sender.standing === "named" || claim.brand.labels.some((label) =>
        labelOf(fromDomain).startsWith(label)
      ) ||
        (!sender.isFreeMail && actions.length > 0 && actions.every(({ owner }) => owner !== "stranger") &&
          actions.some(({ brands }) => brands.includes(claim.brand)));
      return [isPlausible ? { weight: "notable", evidence } : evidence];
    },
  }),
  rule({
    id: "from_lookalike_domain",
    label: { en: "The sender's domain imitates another", fr: "Le domaine de l'expéditeur en imite un autre" },
    description: {
      en:
        "From or Reply-To imitates a brand, the recipient's domain, a correspondent's, or the firm in the signature: by look-alike letters, one edit, or an added word. Spares short names and real distinct domains.",
      fr:
        "From ou Reply-To imite une marque, le domaine du destinataire, celui d'un correspondant ou la société de la signature : lettres semblables, une faute ou un mot ajouté. Épargne les noms courts et les vrais domaines distincts.",
    },
    weights: ["strong", "weak", "notable", "decisive"],
    group: "sender_domain",
    attack: ["T1583.001", "T1656"],
    detect(context) {
      const { message, fromDomain, moneyLure, sender } = context;
      const replyDomains = message.replyTo.slice(0, 5).map(({ address }) => domainOf(address) ?? "")
        .filter((domain) => domain && !isAligned(domain, fromDomain));
      const fromLabel = labelOf(fromDomain ?? "");
      const signed = moneyLure && !sender.isColleague && misspeltName(context);
      return [
        ...[fromDomain ?? "", ...replyDomains].map((domain) => weighImitation(context, domain)),
        ...replyDomains.map((domain) =>
          !sender.isFreeMail && fromLabel.length > 5 && labelOf(domain) !== fromLabel &&
          (skeleton(labelOf(domain)) === skeleton(fromLabel) || isOneEdit(labelOf(domain), fromLabel)) &&
          `${domain} ≈ ${fromDomain}`
        ),
        signed && `${fromDomain} ≈ ${signed}`,
      ];
    },
  }),
  rule({
    id: "from_name_other_address",
    label: { en: "The sender's name shows another address", fr: "Le nom de l'expéditeur affiche une autre adresse" },
    description: {
      en:
        "The display name holds an address at another domain than the real one. Spares lists, platforms and alias services that write for that address.",
      fr:
        "Le nom affiché contient une adresse d'un autre domaine que la vraie. Épargne les listes, plateformes et services d'alias qui écrivent pour cette adresse.",
    },
    weights: ["strong"],
    group: "sender_name",
    attack: ["T1656", "T1036"],
    detect({ message: { from, replyTo }, fromDomain, sender, delivery, hasLure }) {
      if (!fromDomain || !from.name?.includes("@")) return [];
      if (sender.isPlatform || sender.brands.length || sender.isColleague || isListed(fromDomain, PRIVACY_RELAYS)) {
        return [];
      }
      const isOnBehalf = (shown: string) =>
        delivery.isList || replyTo.some(({ address }) => address?.toLowerCase() === shown);
      return findEmails(from.name)
        .map((shown) => !isAligned(domainOf(shown), fromDomain) && (hasLure || !isOnBehalf(shown)) && mailboxOf(from));
    },
  }),
  rule({
    id: "from_name_recipient_org",
    label: {
      en: "An outsider writes in the name of the recipient's organisation",
      fr: "Un tiers écrit au nom de l'organisation du destinataire",
    },
    description: {
      en:
        "The display name, or the signature of a lure, puts an outside sender in the recipient's organisation. Spares HR and ticketing platforms.",
      fr:
        "Le nom affiché, ou la signature d'un leurre, place un expéditeur externe dans l'organisation du destinataire. Épargne les plateformes RH et d'assistance.",
    },
    weights: ["notable", "strong"],
    group: "sender_name",
    attack: ["T1656"],
    detect(context) {
      const { sender, delivery, message, fromDomain, hasLure } = context;
      const isInside = delivery.ownDomains.some((domain) => labelOf(domain) === labelOf(fromDomain ?? ""));
      if (isInside || sender.isPlatform || sender.brands.length || sender.isColleague || delivery.isRelayed) return [];
      const isAsking = hasLure || (sender.standing !== "named" && !!context.lures.availability);
      const isInName = delivery.ownDomains.some((domain) => namesLabel(sender.nameWords, labelOf(domain))) &&
        sender.nameWords.some((word) =>
          ROLE_WORDS.has(word) || TITLE_WORDS.has(word) || (isAsking && !isGenericWord(word))
        );
      if (isInName) return [{ weight: isAsking ? "strong" : "notable", evidence: mailboxOf(message.from) }];
      const signature = isAsking && sender.standing !== "named" && signatureClaim(context);
      return [signature && { weight: "strong", evidence: `${signature} ≠ ${baseDomain(fromDomain ?? "?")}` }];
    },
  }),
  rule({
    id: "from_name_anonymous_role",
    label: {
      en: "The sender poses as a department or a system, without saying whose",
      fr: "L'expéditeur se présente comme un service ou un système, sans dire lequel",
    },
    description: {
      en:
        "A lure comes from an outside name such as Mail Administrator, and never names its own domain; worse from a free mailbox or with a link to a third party.",
      fr:
        "Un leurre vient d'un nom externe tel que Support messagerie, et ne nomme jamais son propre domaine ; pire depuis une boîte gratuite ou avec un lien vers un tiers.",
    },
    weights: ["notable", "strong"],
    group: "sender_name",
    attack: ["T1656"],
    detect({ sender, hasLure, targets, message }) {
      if (!hasLure || !sender.isRoleOnly || sender.standing !== "masked") return [];
      const isAdrift = sender.isFreeMail || targets.some(({ owner }) => owner === "stranger");
      return [{ weight: isAdrift ? "strong" : "notable", evidence: mailboxOf(message.from) }];
    },
  }),
];
