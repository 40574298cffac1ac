import type { Limit } from "../../../common/mod.ts";

/** What the directory of a zipped document lists, and the relationships that give its parts a role. */
export const PART_NAMES: Limit = {
  amount: 100_000,
  honest: 100_000,
  name: { en: "100,000 part names in documents", fr: "100 000 noms de parties dans les documents" },
};

/** Words and runs of RTF, and the pieces, fields and strings of the binary formats. */
export const TOKENS: Limit = {
  amount: 4_000_000,
  honest: 4_000_000,
  name: {
    en: "4 million tokens of RTF and legacy Office",
    fr: "4 millions d'éléments RTF et des anciens formats Office",
  },
};
