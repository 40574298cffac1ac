/** The work done on the links of one upload. */
import { Buffer } from "node:buffer";
import type { Limit } from "../common/mod.ts";

/** Repeats included. A finder stops one past it, so that the inventory can tell that some were left out. */
export const MENTIONS: Limit = {
  amount: 100_000,
  name: { en: "100,000 mentions of a link", fr: "100 000 mentions de liens" },
};

/** Those inside redirects included. */
export const URLS: Limit = { amount: 20_000, name: { en: "20,000 distinct URLs", fr: "20 000 URL distinctes" } };

/** Read or kept, at each step of a redirect. */
export const URL_CHARACTERS: Limit = {
  amount: 16_000_000,
  name: { en: "16 million characters of URLs", fr: "16 millions de caractères d'URL" },
};

/** Outside ASCII, a character takes many times as long to parse and grows up to ninefold. */
export function parsingCost(text: string): number {
  return text.length + 8 * (Buffer.byteLength(text) - text.length);
}
