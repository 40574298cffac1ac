/** Bounds the decoding of headers. Each word in a charset that it does not know costs libmime two thrown errors. */
import type { Budget, Limit } from "../common/mod.ts";

export const ENCODED_WORDS: Limit = {
  amount: 20_000,
  honest: 20_000,
  name: { en: "20,000 encoded words in headers", fr: "20 000 mots encodés dans les en-têtes" },
};

/** How an encoded word starts (RFC 2047), and an encoded parameter's value (RFC 2231). */
const MARK = /=\?|\*\s*=/g;

/** The header block, in which a word past the limit has its mark spoilt, and so is read as it is written. */
export function limitEncodedWords(block: string, budget: Budget): string {
  const count = block.match(MARK)?.length ?? 0;
  let left = count && budget.takeUpTo(ENCODED_WORDS, count);
  return left === count ? block : block.replace(MARK, (mark) => left-- > 0 ? mark : `${mark[0]}_${mark.slice(1)}`);
}
