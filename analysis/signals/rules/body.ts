/** What the HTML does, and what it hides. */
import { isAligned } from "../../common/mod.ts";
import { SURVEY_PROVIDERS } from "../../policy/mod.ts";
import { findBrands, isListed, mixesScripts } from "../context/mod.ts";
import { rule } from "../rule.ts";

const MAX_HEADING_LENGTH = 300;
const MIN_SALTED_WORDS = 3;
/** A preheader is a line or two. */
const MIN_HIDDEN_PROSE = 400;
const MAX_THIN_TEXT = 50;
const MIN_LARGE_IMAGE_WIDTH = 300;

const MATHEMATICAL_WORD = /[\u{1d400}-\u{1d7cb}]{3}/u;
const SALTED_WORD =
  /\p{Script=Latin}[\u00ad\u200b-\u200f\u2060-\u2064\ufeff\u034f\u180e\u{e0000}-\u{e007f}]+\p{Script=Latin}/u;

function headingWords({ from, subject }: { from: { name: string | null }; subject: string }): string[] {
  const text = `${from.name ?? ""} ${subject.slice(0, MAX_HEADING_LENGTH)}`;
  return /[^ -~]/.test(text) ? text.split(/[^\p{L}\p{M}\p{Cf}]+/u) : [];
}

function letterCount(text: string): number {
  return text.slice(0, 20_000).replace(/[^\p{L}\p{N}]+/gu, "").length;
}

export const BODY_RULES = [
  rule({
    id: "html_credential_form",
    label: {
      en: "The message asks for a password or a card in a form",
      fr: "Le message demande un mot de passe ou une carte dans un formulaire",
    },
    description: {
      en: "The body holds a password or card field. Spares surveys, and markup shown as text.",
      fr:
        "Le corps contient un champ de mot de passe ou de carte. Épargne les sondages et le balisage affiché en texte.",
    },
    weights: ["decisive"],
    group: "form",
    attack: ["T1598.003", "T1056.003"],
    detect: ({ pages }) =>
      pages.flatMap(({ forms }) => forms).map(({ hasPassword, hasCard, action }) =>
        (hasPassword || hasCard) && `<input ${hasPassword ? "password" : "card"}>${action ? ` → ${action}` : ""}`
      ),
  }),
  rule({
    id: "html_active_content",
    label: {
      en: "The body holds a script, a frame or a redirect",
      fr: "Le corps contient un script, un cadre ou une redirection",
    },
    description: {
      en: "The HTML body has a script, frame, object or meta refresh. Spares JSON-LD, AMP parts and escaped samples.",
      fr:
        "Le corps HTML contient un script, un cadre, un objet ou un meta refresh. Épargne JSON-LD, les parties AMP et les exemples échappés.",
    },
    weights: ["notable"],
    group: "form",
    attack: ["T1059.007"],
    detect: ({ pages }) =>
      pages.flatMap(({ active }) => active).map(({ kind, name, url }) =>
        kind !== "handler" && `<${name}> ${url ?? ""}`.trim()
      ),
  }),
  rule({
    id: "html_form",
    label: {
      en: "The message holds a form that posts elsewhere",
      fr: "Le message contient un formulaire envoyé ailleurs",
    },
    description: {
      en: "A form in the body posts outside the sender's domain. Spares known survey providers.",
      fr: "Un formulaire du corps est envoyé hors du domaine de l'expéditeur. Épargne les services de sondage connus.",
    },
    weights: ["notable"],
    group: "form",
    attack: ["T1598.003"],
    detect: ({ links, fromDomain, delivery }) =>
      links.map(({ link, landing, landingHost }) =>
        link.flags.includes("form") && !isAligned(landingHost, fromDomain) &&
        (delivery.isUnproven || !isListed(landingHost, SURVEY_PROVIDERS)) && landing.href
      ),
  }),
  rule({
    id: "text_mixed_script",
    label: {
      en: "Letters of another alphabet pass for Latin ones",
      fr: "Des lettres d'un autre alphabet passent pour latines",
    },
    description: {
      en:
        "A word of the name or subject mixes Latin with Cyrillic or Greek, or uses mathematical letters; worse for a brand or with a lure. Spares whole words in another script, and units.",
      fr:
        "Un mot du nom ou de l'objet mêle latin et cyrillique ou grec, ou emploie des lettres mathématiques ; pire pour une marque ou avec un leurre. Épargne les mots entiers d'une autre écriture, et les unités.",
    },
    weights: ["notable", "strong"],
    group: "obfuscation",
    attack: ["T1027", "T1036"],
    detect: ({ message, hasLure }) =>
      headingWords(message).filter((word) => mixesScripts(word) || MATHEMATICAL_WORD.test(word))
        .map((word) => ({ weight: hasLure || findBrands(word).length ? "strong" : "notable", evidence: word })),
  }),
  rule({
    id: "text_invisible_chars",
    label: { en: "Invisible characters break up words", fr: "Des caractères invisibles coupent des mots" },
    description: {
      en:
        "Invisible characters sit inside words of the name or subject, or three lure words are disguised; worse with a lure. Spares preheader padding, emoji and joining scripts.",
      fr:
        "Des caractères invisibles sont glissés dans des mots du nom ou de l'objet, ou trois mots de leurre sont déguisés ; pire avec un leurre. Épargne le remplissage d'aperçu, les émojis et les écritures liées.",
    },
    weights: ["notable", "strong"],
    group: "obfuscation",
    attack: ["T1027"],
    detect({ message, lures, hasLure }) {
      const saltedWords = Object.values(lures).join(" ").split(" ").filter((word) =>
        SALTED_WORD.test(word) || mixesScripts(word)
      );
      const inHeading = headingWords(message).filter((word) => SALTED_WORD.test(word));
      return [...inHeading, ...saltedWords.length >= MIN_SALTED_WORDS ? saltedWords : []]
        .map((evidence) => ({ weight: hasLure ? "strong" : "notable", evidence }));
    },
  }),
  rule({
    id: "html_hidden_text",
    label: { en: "Hidden text misleads filters", fr: "Du texte caché trompe les filtres" },
    description: {
      en:
        "Hidden elements split visible words, or hidden prose outweighs the visible text of an unknown sender; worse with a lure. Spares preheaders and responsive copies.",
      fr:
        "Des éléments cachés coupent des mots visibles, ou la prose cachée dépasse le texte visible d'un expéditeur inconnu ; pire avec un leurre. Épargne les aperçus et les copies adaptatives.",
    },
    weights: ["notable", "strong"],
    group: "obfuscation",
    attack: ["T1027", "T1564"],
    detect: ({ pages, sender, hasLure }) =>
      pages.map(({ hiddenSplits, hiddenText, text }) => {
        const isPadded = sender.standing !== "named" && hiddenText.length > text.length &&
          letterCount(hiddenText) > Math.max(hasLure ? 100 : MIN_HIDDEN_PROSE, letterCount(text));
        const isSalted = hiddenSplits >= (hasLure ? 1 : 2);
        return (isSalted || isPadded) &&
          { weight: hasLure ? "strong" : "notable", evidence: `« ${hiddenText.slice(0, 150)} »` };
      }),
  }),
  rule({
    id: "body_image_only",
    label: { en: "The message is one linked picture", fr: "Le message n'est qu'une image cliquable" },
    description: {
      en:
        "Almost no text, and a large picture linked to a site that nothing vouches for. Spares shops' mailings and photos without links.",
      fr:
        "Presque aucun texte, et une grande image liée à un site que rien ne cautionne. Épargne les envois de boutiques et les photos sans lien.",
    },
    weights: ["notable"],
    group: "thin",
    attack: ["T1027", "T1566.002"],
    detect({ pages, targets, delivery, sender }) {
      if (!targets.length || (delivery.isBulk && sender.standing === "named")) return [];
      return pages.filter(({ text }) => text.length < 4 * MAX_THIN_TEXT && letterCount(text) < MAX_THIN_TEXT)
        .flatMap(({ images }) =>
          images.filter(({ hidden, width }) => !hidden && (width ?? Infinity) >= MIN_LARGE_IMAGE_WIDTH)
        )
        .slice(0, 10).map((image) => targets.find(({ raw }) => raw === image.link)?.landing.href);
    },
  }),
];
