import { foldText } from "../../analysis/language/mod.ts";

const SHARED_WORDS = 4;

function wordsOf(text: string): string[] {
  return foldText(text).match(/[a-z\d]+/g) ?? [];
}

/** Whether a quote and a labelled sentence share four words in a row, or the whole of the shorter one. */
export function overlaps(quote: string, sentence: string): boolean {
  const [shorter, longer] = [quote, sentence].map(wordsOf).sort((a, b) => a.length - b.length);
  const length = Math.min(SHARED_WORDS, shorter.length), text = ` ${longer.join(" ")} `;
  return shorter.some((_, at) =>
    at + length <= shorter.length && text.includes(` ${shorter.slice(at, at + length).join(" ")} `)
  );
}
