import type { Tags } from "./tagging.ts";
import { conceptId } from "./terms.ts";

interface Condition {
  concept: number;
  before: number;
  after: number;
  isWanted: boolean;
  inSentence: boolean;
}

export interface Pattern {
  anchor: number;
  conditions: Condition[];
}

/**
 * Reads `anchor other:5 next>3 !earlier<2`: the anchor concept, with `other` within five words on either side, `next`
 * in the three words after it, and no `earlier` in the two words before it. `other=5` also stays in the sentence.
 */
export function compilePattern(source: string): Pattern {
  const [anchor, ...rest] = source.trim().split(" ");
  const conditions = rest.map((part) => {
    const [, not, concept, side, reach] = /^(!?)(\w+)([:<>=])(\d+)$/.exec(part)!;
    return {
      concept: conceptId(concept),
      before: side === ">" ? -1 : +reach,
      after: side === "<" ? -1 : +reach,
      isWanted: !not,
      inSentence: side === "=",
    };
  });
  return { anchor: conceptId(anchor), conditions };
}

function firstFrom(places: number[], from: number): number {
  let low = 0;
  let high = places.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (places[middle] < from) low = middle + 1;
    else high = middle;
  }
  return low < places.length ? places[low] : Infinity;
}

/** The index of the first anchor word whose surroundings meet every condition. */
export function findPattern(
  { anchor, conditions }: Pattern,
  { tags, sentences }: { tags: Tags; sentences: number[] },
): number | undefined {
  return tags[anchor]?.find((at) =>
    conditions.every(({ concept, before, after, isWanted, inSentence }) => {
      const places = tags[concept];
      if (!places) return !isWanted;
      let from = at - before;
      while (inSentence && sentences[from] !== sentences[at]) from++;
      const found = firstFrom(places, from);
      return (found <= at + after && (!inSentence || sentences[found] === sentences[at])) === isWanted;
    })
  );
}
