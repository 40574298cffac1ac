/** Why part of a PDF was not read, when no limit of the budget says it. */
export const SKIPS = {
  padding: {
    en: "the rest of a PDF that unpacks to far more than its size",
    fr: "la suite d'un PDF qui, décompressé, dépasse de loin sa taille",
  },
  tangle: {
    en: "PDF data too deeply nested or entangled to read",
    fr: "des données PDF trop imbriquées ou enchevêtrées pour être lues",
  },
  damage: { en: "damaged PDF data", fr: "des données PDF endommagées" },
  filter: { en: "PDF data in an unsupported encoding", fr: "des données PDF dans un codage non pris en charge" },
  font: {
    en: "text in a font that does not name its characters",
    fr: "du texte dans une police qui ne nomme pas ses caractères",
  },
  xfa: { en: "an XFA form and its scripts", fr: "un formulaire XFA et ses scripts" },
  password: { en: "content protected by a password", fr: "un contenu protégé par mot de passe" },
};

/** What no program that writes PDF files does. */
export const EXCESSES = new Set<keyof typeof SKIPS>(["padding", "tangle"]);
