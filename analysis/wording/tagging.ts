import { UNKNOWN } from "../common/lexicon.ts";
import { CONCEPT_COUNT, conceptId, LEXICON, type Term, TERMS } from "./terms.ts";
import type { Words } from "./words.ts";

/** By concept, the indexes of the words where it starts, in rising order. */
export type Tags = (number[] | undefined)[];

/** The terms that start with one word. */
interface Start {
  single: Term[];
  longer: Term[];
  /** "Your" and "you" start hundreds of terms, so `longer` is indexed when the word is first met. */
  bySecond: Map<number, Term[]> | null;
}

const ADVICE = conceptId("advice");
/** How far, in words, advice or a disclaimer silences its own sentence. */
const ADVICE_REACH = 40;

/** By word id. */
const STARTS: (Start | null)[] = LEXICON.words.map(() => null);
for (const term of TERMS) {
  for (const id of term.places[0]) {
    const start = STARTS[id] ??= { single: [], longer: [], bySecond: null };
    (term.places.length === 1 ? start.single : start.longer).push(term);
  }
}

function indexBySecond(terms: Term[]): Map<number, Term[]> {
  const index = new Map<number, Term[]>();
  for (const term of terms) for (const id of term.places[1]) if (!index.get(id)?.push(term)) index.set(id, [term]);
  return index;
}

export function startsTerm(id: number): boolean {
  return STARTS[id] !== null;
}

/** Finds every concept, except in sentences that give security advice or a legal disclaimer. */
export function tagWords({ ids, sentences }: Words): Tags {
  const tags: Tags = new Array(CONCEPT_COUNT);
  const tag = (at: number, terms: Term[]) => {
    for (const { concept, places } of terms) {
      let matched = 2;
      while (matched < places.length && at + matched < ids.length && places[matched].has(ids[at + matched])) matched++;
      if (matched < places.length) continue;
      const found = tags[concept] ??= [];
      if (found.at(-1) !== at) found.push(at);
    }
  };
  for (let at = 0; at < ids.length; at++) {
    const start = STARTS[ids[at]];
    if (!start) continue;
    tag(at, start.single);
    if (!start.longer.length || at + 1 === ids.length || ids[at + 1] === UNKNOWN) continue;
    const terms = (start.bySecond ??= indexBySecond(start.longer)).get(ids[at + 1]);
    if (terms) tag(at, terms);
  }
  const advice = tags[ADVICE];
  if (!advice) return tags;
  const silenced = new Uint8Array(ids.length);
  for (const at of advice) {
    for (let near = Math.max(0, at - ADVICE_REACH); near <= Math.min(ids.length - 1, at + ADVICE_REACH); near++) {
      if (sentences[near] === sentences[at]) silenced[near] = 1;
    }
  }
  return tags.map((places) => places?.filter((at) => !silenced[at]));
}
