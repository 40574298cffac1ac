/** Cuts a text into the sentences that the model reads. */

/** Text with no punctuation is cut at a space before this. */
const MAX_PASSAGE_LENGTH = 320;
/** Mail programs wrap plain text at 60 to 80 characters. */
const MIN_WRAPPED_LENGTH = 56;

const LINK = /<(?:https?|mailto):[^\s>]{1,4096}>|(?:https?:\/\/|www\.)[^\s>]{0,4095}[^\s>.,;:!?)]/gi;
const LINK_SIGN = /:\/\/|www\.|<mailto:/i;
const PADDING = /[\s\p{Default_Ignorable_Code_Point}\u2800]{2,4096}/gu;
const MAY_BE_PADDED = /[^ -~\xa1-\xac\xae-\xff]| {2}/;
const SENTENCE_END = /[.!?…]["'»”)]? (?![\d!?])|[。！？]/g;
const CLOSED = /[.!?:…]$/;
const GOES_ON = /^\p{Ll}/u;

/** A double space is kept between letters that are spaced apart, where it alone parts the words. */
function shrinkPadding(run: string, at: number, line: string): string {
  if (/[^\S\ufeff]|\u2800/.test(run)) return line[at - 2] === " " && line[at + run.length + 1] === " " ? "  " : " ";
  return String.fromCodePoint(run.codePointAt(0)!);
}

/** A link's path is not prose, and padding must not push the words of a sentence apart. */
function tidy(line: string): string {
  if (LINK_SIGN.test(line)) line = line.replace(LINK, (link) => link[0] === "<" ? "" : "…").replace(/ ([.,])/g, "$1");
  // Each pass shrinks a run four-thousandfold.
  for (let pass = 0; pass < 2 && MAY_BE_PADDED.test(line); pass++) line = line.replace(PADDING, shrinkPadding);
  return line.trim();
}

function* paragraphsOf(text: string, { isWrapped }: { isWrapped: boolean }): Generator<string> {
  let paragraph = "", previous = "";
  for (const written of text.split("\n")) {
    const line = written && tidy(written);
    const isFull = isWrapped && previous.length >= MIN_WRAPPED_LENGTH;
    if (line && previous && !CLOSED.test(previous.slice(-1)) && (isFull || GOES_ON.test(line))) paragraph += ` ${line}`;
    else {
      if (paragraph) yield paragraph;
      paragraph = line;
    }
    previous = line;
  }
  if (paragraph) yield paragraph;
}

function addSentence(passages: string[], sentence: string): void {
  let start = 0;
  while (sentence.length - start > MAX_PASSAGE_LENGTH) {
    const window = sentence.slice(start, start + MAX_PASSAGE_LENGTH), space = window.lastIndexOf(" ");
    const length = space > MAX_PASSAGE_LENGTH / 2 ? space + 1 : MAX_PASSAGE_LENGTH;
    passages.push(window.slice(0, length).trimEnd());
    start += length;
  }
  if (start < sentence.length) passages.push(sentence.slice(start));
}

/** `isWrapped` says that a line may end in mid-sentence because it was full, as in plain text and PDFs. */
export function passagesOf(text: string, layout: { isWrapped: boolean }): string[] {
  const passages: string[] = [];
  for (const paragraph of paragraphsOf(text, layout)) {
    let start = 0;
    SENTENCE_END.lastIndex = 0;
    while (SENTENCE_END.test(paragraph)) {
      addSentence(passages, paragraph.slice(start, SENTENCE_END.lastIndex).trimEnd());
      start = SENTENCE_END.lastIndex;
    }
    addSentence(passages, paragraph.slice(start));
  }
  return passages;
}
