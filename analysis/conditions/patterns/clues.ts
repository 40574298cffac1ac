/** Most texts lack the words that a pattern needs, and the runtime's engine sees that fastest. */
import type { AST } from "@eslint-community/regexpp";

const MAX_CLUES = 16;
const MAX_CLUE_LENGTH = 8;

export interface Clues {
  /** Matches wherever the pattern does. It is a choice of short words, so it cannot backtrack far. */
  search: RegExp;
  count: number;
}

export function escapeCode(code: number): string {
  return `\\u${code.toString(16).padStart(4, "0")}`;
}

export function findClues({ alternatives }: AST.Pattern): Clues | null {
  const words = neededByAny(alternatives);
  if (!words.length) return null;
  const search = new RegExp(words.map((codes) => codes.map(escapeCode).join("")).join("|"), "i");
  return { search, count: words.length };
}

/** Words of which every match holds one, as character codes. Empty when none is known. */
type Words = number[][];

function neededByAny(alternatives: AST.Alternative[]): Words {
  const each = alternatives.map(({ elements }) => neededByAll(elements)), words = each.flat();
  return each.every(({ length }) => length > 0) && words.length <= MAX_CLUES ? words : [];
}

function neededByAll(elements: AST.Element[]): Words {
  let best: Words = [], word: number[] = [];
  for (const element of elements) {
    word = element.type === "Character" ? [...word, element.value].slice(-MAX_CLUE_LENGTH) : [];
    const words = word.length ? [word] : neededWithin(element);
    if (shortest(words) > shortest(best)) best = words;
  }
  return best;
}

function neededWithin(element: AST.Element): Words {
  if (element.type === "Group" || element.type === "CapturingGroup") return neededByAny(element.alternatives);
  return element.type === "Quantifier" && element.min > 0 ? neededByAll([element.element]) : [];
}

function shortest(words: Words): number {
  return words.length && Math.min(...words.map(({ length }) => length));
}
