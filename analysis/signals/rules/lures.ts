/** Wording that sends the reader to a link. It scores only when nothing vouches for that link. */
import type { Label } from "../../language/mod.ts";
import { brandsInProse, brandsOwning, type Context, plainProse } from "../context/mod.ts";
import { type Hits, rule } from "../rule.ts";
import { lureEvidence } from "./shared.ts";

/** A brand's own mail is short and names it early. */
const CLAIM_LENGTH = 600;
const MIN_DIGEST_LINKS = 3;

function baited(context: Context, families: Label[]): Hits<"notable" | "strong"> {
  const { targets, sender, delivery, actions } = context;
  const quote = families.map((family) => context.lures[family]).find(Boolean);
  if (!quote || !targets.length || sender.brands.length) return [];
  // A newsletter links to many sites, and may well write about accounts.
  const isMailing = delivery.isBulk || delivery.isList || actions.length - targets.length >= MIN_DIGEST_LINKS;
  if (
    sender.standing === "named"
      ? isMailing && actions.length > targets.length
      : sender.standing === "person" && delivery.isRelayed
  ) return [];
  const isAdrift = sender.standing === "person" && targets.some(({ hosting }) => hosting);
  return [{
    weight: sender.standing === "masked" || isAdrift ? "strong" : "notable",
    evidence: lureEvidence(quote, targets),
  }];
}

/** Brands that the text speaks for, though the message does not come from them. */
export function claimedBrands({ message, wording, fromDomain }: Context): ReturnType<typeof brandsInProse> {
  const text = `${message.subject.slice(0, 200)}\n${plainProse(wording).slice(0, CLAIM_LENGTH)}`;
  return brandsInProse(text).filter((brand) => !brandsOwning(fromDomain).includes(brand));
}

export const LURE_RULES = [
  rule({
    id: "lure_credentials",
    label: {
      en: "An account alert leads to an unrelated site",
      fr: "Une alerte de compte mène à un site sans rapport",
    },
    description: {
      en:
        "A threat to an account or a request to sign in, with a link that nothing vouches for; worse when the sender's name is false or says nothing. Spares real resets and alerts.",
      fr:
        "Une menace sur un compte ou une demande de connexion, avec un lien que rien ne cautionne ; pire quand le nom de l'expéditeur est faux ou vide de sens. Épargne les vraies réinitialisations et alertes.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1598.003", "T1566.002"],
    detect: (context) => baited(context, ["credentials"]),
  }),
  rule({
    id: "lure_shared_document",
    label: {
      en: "A shared document or message leads to an unrelated site",
      fr: "Un document ou message partagé mène à un site sans rapport",
    },
    description: {
      en:
        "A shared file, voicemail, fax or signature request, with a link that nothing vouches for. Spares the real service and a colleague's real link.",
      fr:
        "Un fichier partagé, un message vocal, un fax ou une demande de signature, avec un lien que rien ne cautionne. Épargne le vrai service et le vrai lien d'un collègue.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1566.002"],
    detect: (context) => baited(context, ["shared_document"]),
  }),
  rule({
    id: "lure_fee",
    label: {
      en: "A fee or a refund leads to an unrelated site",
      fr: "Des frais ou un remboursement mènent à un site sans rapport",
    },
    description: {
      en:
        "A small fee, toll, fine or refund, with a link that nothing vouches for. Spares real carriers, shops and agencies.",
      fr:
        "De petits frais, un péage, une amende ou un remboursement, avec un lien que rien ne cautionne. Épargne les vrais transporteurs, boutiques et administrations.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1598.003", "T1657"],
    detect: (context) => baited(context, ["fee", "refund"]),
  }),
  rule({
    id: "lure_official_notice",
    label: {
      en: "A workplace or legal notice leads to an unrelated site",
      fr: "Un avis interne ou juridique mène à un site sans rapport",
    },
    description: {
      en:
        "A salary, benefits or policy notice, or a legal threat, with a link that nothing vouches for. Spares colleagues and HR platforms.",
      fr:
        "Un avis de salaire, d'avantages ou de règlement, ou une menace juridique, avec un lien que rien ne cautionne. Épargne les collègues et les plateformes RH.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1566.002"],
    detect: (context) => context.sender.isColleague ? [] : baited(context, ["workplace_notice", "legal_threat"]),
  }),
  rule({
    id: "lure_reward",
    label: { en: "A prize or easy money is promised", fr: "Un gain ou de l'argent facile est promis" },
    description: {
      en:
        "A prize, an easy job or sure returns, from a sender that does not write under its own domain's name. Spares a shop's own offers.",
      fr:
        "Un lot, un travail facile ou des gains garantis, d'un expéditeur qui n'écrit pas sous le nom de son domaine. Épargne les offres d'une boutique.",
    },
    weights: ["notable", "strong"],
    group: "lure",
    attack: ["T1657"],
    detect({ lures, sender, targets }) {
      const quote = lures.job_offer ?? lures.investment ?? lures.prize;
      if (!quote || (sender.standing === "named" && !targets.length) || sender.brands.length) return [];
      const isFaceless = sender.standing === "masked" || (sender.isFreeMail && quote !== lures.prize);
      return [{ weight: isFaceless ? "strong" : "notable", evidence: lureEvidence(quote, targets) }];
    },
  }),
  rule({
    id: "link_brand_mismatch",
    label: { en: "A message in a borrowed name leads elsewhere", fr: "Un message sous un nom emprunté mène ailleurs" },
    description: {
      en:
        "The sender's name or domain is a brand's and is false, and the main link is not that brand's, whatever the text says. Spares mail that also links to the brand.",
      fr:
        "Le nom ou le domaine de l'expéditeur est celui d'une marque et est faux, et le lien principal n'est pas à cette marque, quel que soit le texte. Épargne un message qui mène aussi à la marque.",
    },
    weights: ["strong"],
    group: "lure",
    attack: ["T1566.002", "T1656"],
    detect({ sender, targets, actions, fromDomain, delivery }) {
      const brand = sender.claimedBrand?.brand ??
        (sender.isSpoofed && sender.usesBrandDomain ? brandsOwning(fromDomain)[0] : null);
      if (!brand || sender.standing !== "masked" || actions.some(({ brands }) => brands.includes(brand))) return [];
      // A brand's unlisted mailing domain links to itself, or through a tracker.
      const isMailing = delivery.isBulk || brand.labels.some((label) => fromDomain?.includes(label));
      return targets.map(({ owner, host }) => (owner === "stranger" || !isMailing) && `${brand.name} → ${host}`);
    },
  }),
  rule({
    id: "text_brand_impersonation",
    label: {
      en: "The text speaks for a brand that neither sent it nor is linked",
      fr: "Le texte parle au nom d'une marque qui n'est ni l'expéditeur ni la destination",
    },
    description: {
      en:
        "A lure names a known brand or service, while the sender and the link belong to someone else. Spares a sender that writes under its own name, and real links to the brand.",
      fr:
        "Un leurre nomme une marque ou un service connu, alors que l'expéditeur et le lien sont à quelqu'un d'autre. Épargne un expéditeur qui écrit sous son propre nom, et les vrais liens vers la marque.",
    },
    weights: ["strong"],
    group: "sender_name",
    attack: ["T1656"],
    detect(context) {
      const { linkLure, sender, targets, actions } = context;
      if (!linkLure || sender.brands.length || sender.isColleague || sender.isPlatform) return [];
      // A firm that writes under its own name may well mention another.
      if (sender.standing === "named") {
        return [];
      }
      if (
        sender.standing === "person" && !context.lures.credentials && targets.every(({ owner }) => owner === "sender")
      ) return [];
      const isLinked = (brand: unknown) => actions.some(({ brands }) => brands.some((owner) => owner === brand));
      return claimedBrands(context).filter((brand) => sender.standing === "masked" || !isLinked(brand)).slice(0, 1)
        .map(({ name }) => `${name} → ${targets[0].host}`);
    },
  }),
  rule({
    id: "urgency_language",
    label: { en: "The text presses for haste", fr: "Le texte pousse à agir vite" },
    description: {
      en:
        "A deadline or a threat beside a lure. Spares senders that write under their own name, such as shops with sales.",
      fr:
        "Une échéance ou une menace à côté d'un leurre. Épargne les expéditeurs qui écrivent sous leur nom, comme une boutique en soldes.",
    },
    weights: ["weak"],
    attack: ["T1566"],
    detect: ({ lures, sender, hasLure }) => [sender.standing !== "named" && hasLure && lures.urgency],
  }),
];
