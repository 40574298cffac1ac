import type { Limit } from "../../../common/mod.ts";

/** Kept in memory while the file is read. */
export const OBJECT_VALUES: Limit = {
  amount: 1_000_000,
  name: { en: "1 million values in PDF objects", fr: "1 million de valeurs dans des objets PDF" },
};

/** Operators and their operands. A page of text has about 2,000. */
export const CONTENT_VALUES: Limit = {
  amount: 2_000_000,
  name: { en: "2 million values in PDF pages", fr: "2 millions de valeurs dans des pages PDF" },
};

export const STREAMS: Limit = {
  amount: 10_000,
  honest: 10_000,
  name: { en: "10,000 PDF streams", fr: "10 000 flux PDF" },
};

/** Of pages and scripts. */
export const PDF_TEXT: Limit = {
  amount: 2_000_000,
  name: { en: "2 million characters of PDF text", fr: "2 millions de caractères de texte PDF" },
};

export const MAPPED_CODES: Limit = {
  amount: 1_000_000,
  name: { en: "1 million characters in PDF fonts", fr: "1 million de caractères dans des polices PDF" },
};

export const LINK_CHARACTERS: Limit = {
  amount: 1_000_000,
  honest: 1_000_000,
  name: { en: "1 million characters of PDF links", fr: "1 million de caractères de liens PDF" },
};

/** One for each string, and one for each round of deriving a file's key. */
export const KEY_ROUNDS: Limit = {
  amount: 20_000,
  honest: 40_000,
  name: { en: "20,000 rounds of PDF decryption", fr: "20 000 tours de déchiffrement PDF" },
};
