/** Bounds the decoding of headers. Each word in a charset that it does not know costs libmime two thrown errors. */
import type { Budget, Limit } from "../common/mod.ts";

export const ENCODED_WORDS: Limit = {
  amount: 20_000,
  honest: 20_000,
  name: { en: "20,000 encoded words in headers", fr: "20 000 mots encodés dans les en-têtes" },
};

/** Each captures what comes before the charset: of an encoded word (RFC 2047), and of a parameter (RFC 2231). */
const IN_WORD = /(=\?)[\w*-]+(?=\?[bq]\?)/, IN_PARAMETER = /(\*\s{0,9}=\s{0,9}"?)[^\s";'=]+(?=')/;
/** Never decoded: it must stay as the body spells it. */
const BOUNDARY = /boundary\s{0,9}=\s{0,9}(?:"[^"]{0,998}|[^\s;]{0,998})/;
const CHARSET = new RegExp(`${IN_WORD.source}|${IN_PARAMETER.source}|${BOUNDARY.source}`, "gi");

/** The header block, in which each word past the limit is labelled UTF-8. That keeps ASCII, but garbles UTF-16. */
export function limitEncodedWords(block: string, budget: Budget): string {
  return block.replace(CHARSET, (written, ofWord?: string, ofParameter?: string) => {
    const lead = ofWord ?? ofParameter;
    return lead && !budget.take(ENCODED_WORDS) ? `${lead}utf-8` : written;
  });
}
