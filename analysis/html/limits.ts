import type { Limit } from "../common/mod.ts";

/** Tags, comments, references, handlers, classes and the pieces of CSS, in bodies and files. */
export const TOKENS: Limit = {
  amount: 2_000_000,
  name: { en: "2 million pieces of HTML and CSS", fr: "2 millions d'éléments HTML et CSS" },
};

/** What is kept, such as a rule or a picture, costs more than what is only read. */
export const KEPT_COST = 20;
