/** What the HTML does, and what it hides. */
import { VOUCHED } from "../excuses.ts";
import type { Rule } from "../rule.ts";

export const BODY: Rule[] = [
  {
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
    group: "form",
    category: "credential_phishing",
    attack: ["T1598.003", "T1056.003"],
    cases: [{ weight: "decisive", needs: ["form_asks_secret"] }],
  },
  {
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
    group: "form",
    attack: ["T1059.007"],
    cases: [{ weight: "notable", needs: ["body_active"] }],
    sparedBy: ["mailing"],
  },
  {
    id: "html_form",
    label: {
      en: "The message holds a form that posts elsewhere",
      fr: "Le message contient un formulaire envoyé ailleurs",
    },
    description: {
      en: "A form in the body posts outside the sender's domain. Spares known survey providers.",
      fr: "Un formulaire du corps est envoyé hors du domaine de l'expéditeur. Épargne les services de sondage connus.",
    },
    group: "form",
    attack: ["T1598.003"],
    cases: [{ weight: "notable", needs: ["form_posts_elsewhere"] }],
    sparedBy: ["mailing"],
  },
  {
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
    group: "obfuscation",
    attack: ["T1027", "T1036"],
    cases: [
      { weight: "notable", needs: ["heading_mixes_alphabets"] },
      { weight: "strong", needs: ["heading_disguises_brand"] },
      { weight: "strong", needs: ["heading_mixes_alphabets", "request"] },
    ],
  },
  {
    id: "text_invisible_chars",
    label: { en: "Invisible characters break up words", fr: "Des caractères invisibles coupent des mots" },
    description: {
      en:
        "Invisible characters sit inside words of the name or subject, or three lure words are disguised; worse with a lure. Spares preheader padding, emoji and joining scripts.",
      fr:
        "Des caractères invisibles sont glissés dans des mots du nom ou de l'objet, ou trois mots de leurre sont déguisés ; pire avec un leurre. Épargne le remplissage d'aperçu, les émojis et les écritures liées.",
    },
    group: "obfuscation",
    attack: ["T1027"],
    cases: [
      { weight: "notable", needs: ["words_salted"], sparedBy: ["mailing"] },
      { weight: "strong", needs: ["words_salted", "request"], sparedBy: VOUCHED },
    ],
  },
  {
    id: "html_hidden_text",
    label: { en: "Hidden text misleads filters", fr: "Du texte caché trompe les filtres" },
    description: {
      en:
        "Hidden elements split visible words, or hidden prose outweighs the visible text of an unknown sender; worse with a lure. Spares preheaders and responsive copies.",
      fr:
        "Des éléments cachés coupent des mots visibles, ou la prose cachée dépasse le texte visible d'un expéditeur inconnu ; pire avec un leurre. Épargne les aperçus et les copies adaptatives.",
    },
    group: "obfuscation",
    attack: ["T1027", "T1564"],
    cases: [
      { weight: "notable", needs: ["hidden_text_splits_words"], sparedBy: ["mailing"] },
      { weight: "notable", needs: ["hidden_text_outweighs"], sparedBy: [...VOUCHED, "mailing"] },
      { weight: "strong", needs: ["hidden_text_splits_words", "request"] },
      { weight: "strong", needs: ["hidden_text_outweighs", "lure"], sparedBy: VOUCHED },
    ],
  },
  {
    id: "body_image_only",
    label: { en: "The message is one linked picture", fr: "Le message n'est qu'une image cliquable" },
    description: {
      en:
        "Almost no text, and a large picture linked to a site that nothing vouches for. Spares shops' mailings and photos without links.",
      fr:
        "Presque aucun texte, et une grande image liée à un site que rien ne cautionne. Épargne les envois de boutiques et les photos sans lien.",
    },
    group: "thin",
    attack: ["T1027", "T1566.002"],
    cases: [{ weight: "notable", needs: ["body_is_linked_picture"] }],
    sparedBy: ["sender_established", "mailing"],
  },
];
