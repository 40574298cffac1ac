/** The skeleton of a text: its sentences, without what changes from one copy to the next. */
import { foldText } from "../../language/mod.ts";
import { BANNER, FOOTER } from "./boilerplate.ts";
import { isVariable, MIN_WORDS, skeletonOf, wordsIn } from "./words.ts";

/** Only the opening is read, which bounds the cost. */
const MAX_CHARACTERS = 6000;
const MAX_PROSE = 2000;
const MAX_SENTENCES = 8;
/** A line that is shorter, and ends no sentence, is a greeting, a button or a signature. */
const MIN_PROSE_LINE = 45;

/** What a link, a picture or an address leaves in plain text. */
const RESIDUE =
  /<(?:https?|mailto|tel):[^>]{0,4096}>?|\[(?:cid|image|https?):[^\]]{0,300}\]|(?:https?:\/\/|www\.)\S*[^\s.,;:!?]/gi;
const SENTENCE_END = /[.!?]["'»”)*]?(?:\s+|$)|[。！？]/;
const CLOSED = /[.!?。！？]["'»”)*]?$/;
const GOES_ON = /^\p{Ll}/u;
const GREETING = /^(?:\S{1,40} ){0,4}\p{Lu}\p{Ll}\S{0,40} ?!$/u;
const SALUTATION = /^(?:[^\s,]{1,40} ){0,3}[^\s,]{1,40},\s/;
const SUBJECT_MARKS = /^(?:\s*(?:\[[^\]]{0,40}\]|\*+[^*]{1,30}\*+|\p{L}{1,10} ?:)){1,8}/u;
const MAX_SUBJECT = 200;

/** The hashes of its words. */
export type Sentence = number[];

/** Joins the lines again, since each mail program wraps them its own way. */
function proseOf(text: string): string {
  const lines = text.slice(0, MAX_CHARACTERS).replace(RESIDUE, "").split("\n").map((line) => line.trim());
  let prose = "", isOpen = false;
  for (let at = 0; at < lines.length && prose.length < MAX_PROSE; at++) {
    const line = lines[at];
    const goesOn = line.length >= MIN_PROSE_LINE || GOES_ON.test(lines[at + 1] ?? "") || line.includes(". ");
    const isClosed: boolean = CLOSED.test(line.slice(-2)) && (isOpen || !GREETING.test(line));
    if (line && (isClosed || goesOn || (isOpen && GOES_ON.test(line)))) prose += `${line} `;
    else if (isOpen) prose += ". ";
    isOpen = goesOn && !isClosed && line !== "";
  }
  return prose || lines.join(". ");
}

export function readSentences(text: string): Sentence[] {
  const sentences: Sentence[] = [];
  for (const written of proseOf(text).split(SENTENCE_END, 4 * MAX_SENTENCES)) {
    const folded = foldText(written);
    if (BANNER.test(folded)) continue;
    if (FOOTER.test(folded)) {
      if (sentences.length) break;
      continue;
    }
    const words = skeletonOf(written.replace(SALUTATION, ""));
    if (words.length >= MIN_WORDS && sentences.push(words) === MAX_SENTENCES) break;
  }
  return sentences;
}

/** The words of a subject or a name, without the marks of forwards and gateways. */
export function readTitle(title: string): string[] {
  const tokens = title.slice(0, MAX_SUBJECT).replace(SUBJECT_MARKS, "").split(/\s+/);
  return wordsIn(tokens.filter((token) => !isVariable(token)).join(" "));
}
